module {
  func.func @main(%arg0: tensor<i32> loc("n"), %arg1: tensor<2x4xf32> loc("x")) -> tensor<2x4xf32> {
    %c = stablehlo.constant dense<0> : tensor<i32> loc("arith.constant")
    %0:4 = "stablehlo.while"(%c, %c, %arg1, %arg0) ({
    ^bb0(%iterArg: tensor<i32>, %iterArg_0: tensor<i32>, %iterArg_1: tensor<2x4xf32>, %iterArg_2: tensor<i32>):
      %1 = func.call @subgraph_3(%iterArg, %iterArg_0, %iterArg_1, %iterArg_2) : (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %1 : tensor<i1>
    }, {
    ^bb0(%iterArg: tensor<i32>, %iterArg_0: tensor<i32>, %iterArg_1: tensor<2x4xf32>, %iterArg_2: tensor<i32>):
      %1:4 = func.call @subgraph_4(%iterArg, %iterArg_0, %iterArg_1, %iterArg_2) : (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>) -> (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>)
      stablehlo.return %1#0, %1#1, %1#2, %1#3 : tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>
    }) : (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>) -> (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>) loc(fused["while", "while1", "Identity", "while2"])
    return %0#2 : tensor<2x4xf32>
  }
  func.func private @subgraph_3(%arg0: tensor<i32> loc("while_cond_arg0"), %arg1: tensor<i32> loc("while_cond_arg1"), %arg2: tensor<2x4xf32> loc("while_cond_arg2"), %arg3: tensor<i32> loc("while_cond_arg3")) -> tensor<i1> {
    %0 = stablehlo.compare LT, %arg1, %arg3 : (tensor<i32>, tensor<i32>) -> tensor<i1> loc("while/Less")
    return %0 : tensor<i1>
  }
  func.func private @subgraph_1(%arg0: tensor<i32> loc("while/while_cond_arg0"), %arg1: tensor<i32> loc("while/while_cond_arg1"), %arg2: tensor<2x4xf32> loc("while/while_cond_arg2"), %arg3: tensor<i32> loc("while/while_cond_arg3"), %arg4: tensor<2x4xf32> loc("while/while_cond_arg4")) -> tensor<i1> {
    %0 = stablehlo.compare LT, %arg1, %arg3 : (tensor<i32>, tensor<i32>) -> tensor<i1> loc("while/while/Less")
    return %0 : tensor<i1>
  }
  func.func private @subgraph_2(%arg0: tensor<i32> loc("while/while_body_arg0"), %arg1: tensor<i32> loc("while/while_body_arg1"), %arg2: tensor<2x4xf32> loc("while/while_body_arg2"), %arg3: tensor<i32> loc("while/while_body_arg3"), %arg4: tensor<2x4xf32> loc("while/while_body_arg4")) -> (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>, tensor<2x4xf32>) {
    %c = stablehlo.constant dense<1> : tensor<i32> loc("arith.constant1")
    %0 = stablehlo.add %arg1, %c : tensor<i32> loc("while/while/add")
    %cst = stablehlo.constant dense<5.000000e-01> : tensor<f32> loc("while/while/mul/y")
    %1 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x4xf32>
    %2 = stablehlo.multiply %arg2, %1 : tensor<2x4xf32>
    %cst_0 = stablehlo.constant dense<-3.40282347E+38> : tensor<f32>
    %cst_1 = stablehlo.constant dense<3.40282347E+38> : tensor<f32>
    %3 = stablehlo.clamp %cst_0, %2, %cst_1 : (tensor<f32>, tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32> loc("while/while/mul")
    %4 = stablehlo.add %3, %arg4 : tensor<2x4xf32>
    %5 = stablehlo.clamp %cst_0, %4, %cst_1 : (tensor<f32>, tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32> loc("while/while/add_1")
    %6 = stablehlo.add %arg0, %c : tensor<i32> loc("while/while/add_2")
    return %6, %0, %5, %arg3, %arg4 : tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>, tensor<2x4xf32>
  }
  func.func private @subgraph_4(%arg0: tensor<i32> loc("while_body_arg0"), %arg1: tensor<i32> loc("while_body_arg1"), %arg2: tensor<2x4xf32> loc("while_body_arg2"), %arg3: tensor<i32> loc("while_body_arg3")) -> (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>) {
    %c = stablehlo.constant dense<1> : tensor<i32> loc("arith.constant3")
    %0 = stablehlo.add %arg1, %c : tensor<i32> loc("while/add")
    %c_0 = stablehlo.constant dense<0> : tensor<i32> loc("arith.constant2")
    %1:5 = "stablehlo.while"(%c_0, %c_0, %arg2, %arg1, %arg2) ({
    ^bb0(%iterArg: tensor<i32>, %iterArg_1: tensor<i32>, %iterArg_2: tensor<2x4xf32>, %iterArg_3: tensor<i32>, %iterArg_4: tensor<2x4xf32>):
      %3 = func.call @subgraph_1(%iterArg, %iterArg_1, %iterArg_2, %iterArg_3, %iterArg_4) : (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>, tensor<2x4xf32>) -> tensor<i1>
      stablehlo.return %3 : tensor<i1>
    }, {
    ^bb0(%iterArg: tensor<i32>, %iterArg_1: tensor<i32>, %iterArg_2: tensor<2x4xf32>, %iterArg_3: tensor<i32>, %iterArg_4: tensor<2x4xf32>):
      %3:5 = func.call @subgraph_2(%iterArg, %iterArg_1, %iterArg_2, %iterArg_3, %iterArg_4) : (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>, tensor<2x4xf32>) -> (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>, tensor<2x4xf32>)
      stablehlo.return %3#0, %3#1, %3#2, %3#3, %3#4 : tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>, tensor<2x4xf32>
    }) : (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>, tensor<2x4xf32>) -> (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>, tensor<2x4xf32>) loc(fused["while/while", "while/while1", "while/while2", "while/while3", "while/while4"])
    %2 = stablehlo.add %arg0, %c : tensor<i32> loc("while/add_1")
    return %2, %0, %1#2, %arg3 : tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>
  }
}
