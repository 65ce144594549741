// + IF bool[] f32[2] -> f32[2] IfOptions then_subgraph_index=1 else_subgraph_index=2 | NEG f32[?] -> f32[?] | ABS f32[?] -> f32[?]
module {
  func.func @main(%arg0: tensor<i1>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
    %0 = "stablehlo.not"(%arg0) : (tensor<i1>) -> tensor<i1>
    %1 = stablehlo.convert %0 : (tensor<i1>) -> tensor<i32>
    %2 = "stablehlo.case"(%1) ({
      %3 = func.call @subgraph_1(%arg1) : (tensor<2xf32>) -> tensor<2xf32>
      stablehlo.return %3 : tensor<2xf32>
    }, {
      %3 = func.call @subgraph_2(%arg1) : (tensor<2xf32>) -> tensor<2xf32>
      stablehlo.return %3 : tensor<2xf32>
    }) : (tensor<i32>) -> tensor<2xf32>
    return %2 : tensor<2xf32>
  }
  func.func private @subgraph_1(%arg0: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.negate %arg0 : tensor<2xf32>
    return %0 : tensor<2xf32>
  }
  func.func private @subgraph_2(%arg0: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.abs %arg0 : tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// + WHILE i32[] -> i32[] WhileOptions cond_subgraph_index=1 body_subgraph_index=2 | LESS i32[] i32[]=3 -> bool[] | ADD i32[] i32[]=1 -> i32[]
module {
  func.func @main(%arg0: tensor<i32>) -> tensor<i32> {
    %0 = "stablehlo.while"(%arg0) ({
    ^bb0(%iterArg: tensor<i32>):
      %1 = func.call @subgraph_1(%iterArg) : (tensor<i32>) -> tensor<i1>
      stablehlo.return %1 : tensor<i1>
    }, {
    ^bb0(%iterArg: tensor<i32>):
      %1 = func.call @subgraph_2(%iterArg) : (tensor<i32>) -> tensor<i32>
      stablehlo.return %1 : tensor<i32>
    }) : (tensor<i32>) -> tensor<i32>
    return %0 : tensor<i32>
  }
  func.func private @subgraph_1(%arg0: tensor<i32>) -> tensor<i1> {
    %c = stablehlo.constant dense<3> : tensor<i32>
    %0 = stablehlo.compare LT, %arg0, %c : (tensor<i32>, tensor<i32>) -> tensor<i1>
    return %0 : tensor<i1>
  }
  func.func private @subgraph_2(%arg0: tensor<i32>) -> tensor<i32> {
    %c = stablehlo.constant dense<1> : tensor<i32>
    %0 = stablehlo.add %arg0, %c : tensor<i32>
    return %0 : tensor<i32>
  }
}

// -----

// + STABLEHLO_WHILE i32[] -> i32[] StablehloWhileOptions cond_subgraph_index=1 body_subgraph_index=2 | LESS i32[] i32[]=3 -> bool[] | ADD i32[] i32[]=1 -> i32[]
module {
  func.func @main(%arg0: tensor<i32>) -> tensor<i32> {
    %0 = "stablehlo.while"(%arg0) ({
    ^bb0(%iterArg: tensor<i32>):
      %1 = func.call @subgraph_1(%iterArg) : (tensor<i32>) -> tensor<i1>
      stablehlo.return %1 : tensor<i1>
    }, {
    ^bb0(%iterArg: tensor<i32>):
      %1 = func.call @subgraph_2(%iterArg) : (tensor<i32>) -> tensor<i32>
      stablehlo.return %1 : tensor<i32>
    }) : (tensor<i32>) -> tensor<i32>
    return %0 : tensor<i32>
  }
  func.func private @subgraph_1(%arg0: tensor<i32>) -> tensor<i1> {
    %c = stablehlo.constant dense<3> : tensor<i32>
    %0 = stablehlo.compare LT, %arg0, %c : (tensor<i32>, tensor<i32>) -> tensor<i1>
    return %0 : tensor<i1>
  }
  func.func private @subgraph_2(%arg0: tensor<i32>) -> tensor<i32> {
    %c = stablehlo.constant dense<1> : tensor<i32>
    %0 = stablehlo.add %arg0, %c : tensor<i32>
    return %0 : tensor<i32>
  }
}

// -----

// + CALL_ONCE -> CallOnceOptions init_subgraph_index=1 | RETURN
module {
  func.func @main() {
    return
  }
  func.func private @subgraph_1() {
    return
  }
}

// -----

// + STABLEHLO_COMPOSITE f32[2] -> f32[2] StableHLOCompositeOptions name=own composite_attributes=[0,0,1,0,36,1] decomposition_subgraph_index=1 | NEG f32[?] -> f32[?]
module {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> {
    %0 = call @subgraph_1(%arg0) : (tensor<2xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
  func.func private @subgraph_1(%arg0: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.negate %arg0 : tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// + STABLEHLO_CASE i32[] f32[2] -> f32[2] StablehloCaseOptions branch_subgraph_indices=[1] | NEG f32[?] -> f32[?]
module {
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
    %0 = "stablehlo.case"(%arg0) ({
      %1 = func.call @subgraph_1(%arg1) : (tensor<2xf32>) -> tensor<2xf32>
      stablehlo.return %1 : tensor<2xf32>
    }) : (tensor<i32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
  func.func private @subgraph_1(%arg0: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.negate %arg0 : tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// + VAR_HANDLE -> v:resource[] VarHandleOptions shared_name=v ; ASSIGN_VARIABLE v f32[2]
module {
  func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<2xf32> loc("v")) -> tensor<2xf32> {
    return %arg0 : tensor<2xf32>
  }
  func.func @init() -> tensor<2xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<2xf32>
    return %cst : tensor<2xf32>
  }
}

// -----

// + CALL_ONCE -> CallOnceOptions init_subgraph_index=1 ; VAR_HANDLE -> v:resource[] VarHandleOptions shared_name=v ; READ_VARIABLE v -> f32[2] | VAR_HANDLE -> v:resource[] VarHandleOptions shared_name=v ; ASSIGN_VARIABLE v f32[2]=1
module {
  func.func @main(%arg0: tensor<2xf32> loc("v")) -> (tensor<2xf32>, tensor<2xf32>) {
    return %arg0, %arg0 : tensor<2xf32>, tensor<2xf32>
  }
  func.func @init() -> tensor<2xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<2xf32>
    %0 = call @subgraph_1(%cst) : (tensor<2xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
  func.func private @subgraph_1(%arg0: tensor<2xf32> loc("v")) -> tensor<2xf32> {
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<2xf32>
    return %cst : tensor<2xf32>
  }
}

// -----

// + WHILE i32[]=0 f32[3,2] -> i32[] f32[3,2] WhileOptions cond_subgraph_index=1 body_subgraph_index=2 | LESS i32[] i32[]=3 -> c:bool[] ; RETURN f32[3,2] ; RETURN c | ADD i:i32[] i32[]=1 -> n:i32[] AddOptions ; RESHAPE i one:i32[1]=1 -> a:i32[1] ; CONCATENATION a i32[1]=-1 -> size:i32[2] ConcatenationOptions ; SLICE list:f32[3,2] i32[2]=0 size -> head:f32[?,?] ; RESHAPE n one -> b:i32[1] ; CONCATENATION b i32[1]=0 -> begin:i32[2] ConcatenationOptions ; SLICE list begin i32[2]=-1 -> tail:f32[?,?] ; CONCATENATION head f32[1,2]=4,5 tail -> filled:f32[3,2] ConcatenationOptions ; RETURN n filled
module {
  func.func @main(%arg0: tensor<3x2xf32>) -> (tensor<i32>, tensor<3x2xf32>) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0:2 = "stablehlo.while"(%c, %arg0) ({
    ^bb0(%iterArg: tensor<i32>, %iterArg_0: tensor<3x2xf32>):
      %1 = func.call @subgraph_1(%iterArg, %iterArg_0) : (tensor<i32>, tensor<3x2xf32>) -> tensor<i1>
      stablehlo.return %1 : tensor<i1>
    }, {
    ^bb0(%iterArg: tensor<i32>, %iterArg_0: tensor<3x2xf32>):
      %1:2 = func.call @subgraph_2(%iterArg, %iterArg_0) : (tensor<i32>, tensor<3x2xf32>) -> (tensor<i32>, tensor<3x2xf32>)
      stablehlo.return %1#0, %1#1 : tensor<i32>, tensor<3x2xf32>
    }) : (tensor<i32>, tensor<3x2xf32>) -> (tensor<i32>, tensor<3x2xf32>)
    return %0#0, %0#1 : tensor<i32>, tensor<3x2xf32>
  }
  func.func private @subgraph_1(%arg0: tensor<i32>, %arg1: tensor<3x2xf32>) -> tensor<i1> {
    %c = stablehlo.constant dense<3> : tensor<i32>
    %0 = stablehlo.compare LT, %arg0, %c : (tensor<i32>, tensor<i32>) -> tensor<i1>
    return %0 : tensor<i1>
  }
  func.func private @subgraph_2(%arg0: tensor<i32>, %arg1: tensor<3x2xf32>) -> (tensor<i32>, tensor<3x2xf32>) {
    %c = stablehlo.constant dense<1> : tensor<i32>
    %0 = stablehlo.add %arg0, %c : tensor<i32>
    %1 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %c_0 = stablehlo.constant dense<-1> : tensor<1xi32>
    %2 = stablehlo.concatenate %1, %c_0, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %3 = stablehlo.reshape %0 : (tensor<i32>) -> tensor<1xi32>
    %c_1 = stablehlo.constant dense<0> : tensor<1xi32>
    %4 = stablehlo.concatenate %3, %c_1, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %cst = stablehlo.constant dense<[[4.000000e+00, 5.000000e+00]]> : tensor<1x2xf32>
    %5 = stablehlo.slice %2 [0:1] : (tensor<2xi32>) -> tensor<1xi32>
    %6 = stablehlo.reshape %5 : (tensor<1xi32>) -> tensor<i32>
    %7 = stablehlo.slice %2 [1:2] : (tensor<2xi32>) -> tensor<1xi32>
    %8 = stablehlo.reshape %7 : (tensor<1xi32>) -> tensor<i32>
    %9 = stablehlo.dynamic_update_slice %arg1, %cst, %6, %8 : (tensor<3x2xf32>, tensor<1x2xf32>, tensor<i32>, tensor<i32>) -> tensor<3x2xf32>
    return %0, %9 : tensor<i32>, tensor<3x2xf32>
  }
}

// -----

// + VAR_HANDLE -> v:resource[] VarHandleOptions shared_name=v ; ASSIGN_VARIABLE v x:f32[2] ; IF bool[] v -> f32[2] IfOptions then_subgraph_index=1 else_subgraph_index=2 | READ_VARIABLE v:resource[] -> r:f32[2] ; NEG r -> n:f32[2] ; ASSIGN_VARIABLE v n ; RETURN n | READ_VARIABLE resource[] -> f32[2]
module {
  func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<i1>, %arg2: tensor<2xf32> loc("v")) -> (tensor<2xf32>, tensor<2xf32>) {
    %0 = "stablehlo.not"(%arg1) : (tensor<i1>) -> tensor<i1>
    %1 = stablehlo.convert %0 : (tensor<i1>) -> tensor<i32>
    %2:2 = "stablehlo.case"(%1) ({
      %3:2 = func.call @subgraph_1(%arg0) : (tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
      stablehlo.return %3#0, %3#1 : tensor<2xf32>, tensor<2xf32>
    }, {
      %3:2 = func.call @subgraph_2(%arg0) : (tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
      stablehlo.return %3#0, %3#1 : tensor<2xf32>, tensor<2xf32>
    }) : (tensor<i32>) -> (tensor<2xf32>, tensor<2xf32>)
    return %2#0, %2#1 : tensor<2xf32>, tensor<2xf32>
  }
  func.func @init() -> tensor<2xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<2xf32>
    return %cst : tensor<2xf32>
  }
  func.func private @subgraph_1(%arg0: tensor<2xf32> loc("v")) -> (tensor<2xf32>, tensor<2xf32>) {
    %0 = stablehlo.negate %arg0 : tensor<2xf32>
    return %0, %0 : tensor<2xf32>, tensor<2xf32>
  }
  func.func private @subgraph_2(%arg0: tensor<2xf32> loc("v")) -> (tensor<2xf32>, tensor<2xf32>) {
    return %arg0, %arg0 : tensor<2xf32>, tensor<2xf32>
  }
}

// -----

// - WHILE i32[]=0 f32[3,2] -> i32[] f32[3,2] WhileOptions cond_subgraph_index=1 body_subgraph_index=2 | LESS i32[] i32[]=3 -> c:bool[] ; RETURN f32[3,2] ; RETURN c | ADD i:i32[] i32[]=2 -> n:i32[] AddOptions ; RESHAPE i one:i32[1]=1 -> a:i32[1] ; CONCATENATION a i32[1]=-1 -> size:i32[2] ConcatenationOptions ; SLICE list:f32[3,2] i32[2]=0 size -> head:f32[?,?] ; RESHAPE n one -> b:i32[1] ; CONCATENATION b i32[1]=0 -> begin:i32[2] ConcatenationOptions ; SLICE list begin i32[2]=-1 -> tail:f32[?,?] ; CONCATENATION head f32[1,2]=4,5 tail -> filled:f32[3,2] ConcatenationOptions ; RETURN n filled
// error: cannot convert to StableHLO: tensor 3 of subgraph 1: the shape of input is only known when the model runs; tensor 7 of subgraph 2: the shape of input is only known when the model runs

// -----

// - NEG f32[2] -> a:f32[2] ; Own a -> b:f32[2] ; FlexErf a -> c:f32[2] ; Own c -> d:f32[2] ; ADD b d -> f32[2]
// error: cannot convert to StableHLO: FlexErf (subgraph 0, operator 2): only TensorFlow has its kernel; Own (subgraph 0, operators 1, 3): it is a custom op; `tflir edit --outputs @1` keeps what comes before

// -----

// - IF bool[] f32[2] -> f32[2] IfOptions then_subgraph_index=1 else_subgraph_index=2 | NEG f32[2] -> f32[2] | TILE f32[2] i32[1]=2 -> f32[4]
// error: cannot convert to StableHLO: IF (subgraph 0, operator 0): the shape of output is only known when the model runs
