module {
  func.func @main(%arg0: tensor<2x4xf32> loc("serving_default_x:0"), %arg1: tensor<i32> loc("count"), %arg2: tensor<2x4xf32> loc("acc")) -> (tensor<2x4xf32>, tensor<i32>, tensor<i32>, tensor<2x4xf32>) {
    %c = stablehlo.constant dense<1> : tensor<i32> loc("Const")
    %0 = stablehlo.add %arg1, %c : tensor<i32> loc("AssignAddVariableOp_11")
    %1 = stablehlo.add %arg2, %arg0 : tensor<2x4xf32>
    %cst = stablehlo.constant dense<-3.40282347E+38> : tensor<f32>
    %cst_0 = stablehlo.constant dense<3.40282347E+38> : tensor<f32>
    %2 = stablehlo.clamp %cst, %1, %cst_0 : (tensor<f32>, tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32> loc("AssignAddVariableOp1")
    return %2, %0, %0, %2 : tensor<2x4xf32>, tensor<i32>, tensor<i32>, tensor<2x4xf32>
  }
  func.func @init() -> (tensor<i32>, tensor<2x4xf32>) {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<2x4xf32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0:2 = call @subgraph_1(%cst, %c) : (tensor<2x4xf32>, tensor<i32>) -> (tensor<2x4xf32>, tensor<i32>)
    return %0#1, %0#0 : tensor<i32>, tensor<2x4xf32>
  }
  func.func private @subgraph_1(%arg0: tensor<2x4xf32> loc("acc"), %arg1: tensor<i32> loc("count")) -> (tensor<2x4xf32>, tensor<i32>) {
    %cst = stablehlo.constant dense<[[0.415137261, -1.35749042, 0.787883698, -0.875520169], [0.706879556, 0.746150553, 1.44545662, -0.332295716]]> : tensor<2x4xf32> loc("acc1")
    %c = stablehlo.constant dense<0> : tensor<i32> loc("count1")
    return %cst, %c : tensor<2x4xf32>, tensor<i32>
  }
}
