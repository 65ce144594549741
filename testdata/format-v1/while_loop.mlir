module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {CONVERSION_METADATA = "\10\00\00\00\00\00\00\00\08\00\0E\00\08\00\04\00\08\00\00\00\10\00\00\00$\00\00\00\00\00\06\00\08\00\04\00\06\00\00\00\04\00\00\00\00\00\00\00\0C\00\18\00\14\00\10\00\0C\00\04\00\0C\00\00\00}_w\D8\F8\DD\CC9\03\00\00\00\02\00\00\00\04\00\00\00\06\00\00\002.22.0\00\00", min_runtime_version = "1.15.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<2x4xf32> loc(fused<{tflir.tensor = 0}>[unknown])) -> tensor<?x4xf32> attributes {tf.entry_function = {inputs = "x", outputs = "Identity"}} {
    %0 = "tfl.pseudo_const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32> loc(fused<{tflir.tensor = 1}>["while/concat/axis"])
    %1:2 = "tfl.while"(%0, %arg0) ({
    ^bb0(%arg1: tensor<i32>, %arg2: tensor<?x4xf32>):
      %2 = func.call @while_cond(%arg1, %arg2) : (tensor<i32>, tensor<?x4xf32>) -> tensor<i1>
      "tfl.yield"(%2) : (tensor<i1>) -> ()
    }, {
    ^bb0(%arg1: tensor<i32>, %arg2: tensor<?x4xf32>):
      %2:2 = func.call @while_body(%arg1, %arg2) : (tensor<i32>, tensor<?x4xf32>) -> (tensor<i32>, tensor<?x4xf32>)
      "tfl.yield"(%2#0, %2#1) : (tensor<i32>, tensor<?x4xf32>) -> ()
    }) : (tensor<i32>, tensor<2x4xf32>) -> (tensor<i32>, tensor<?x4xf32>) loc(fused<{tflir.results = [{tflir.tensor = 2}, {tflir.tensor = 3}]}>["while", "Identity"])
    return %1#1 : tensor<?x4xf32> loc(fused<{tflir.subgraph = 0}>[unknown])
  }
  func.func private @while_cond(%arg0: tensor<i32> loc("while_cond_arg0"), %arg1: tensor<?x4xf32> loc("while_cond_arg1")) -> tensor<i1> {
    %0 = "tfl.pseudo_const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32> loc("while/Less/y")
    %1 = tfl.less(%arg0, %0) : (tensor<i32>, tensor<i32>) -> tensor<i1> loc("while/Less")
    return %1 : tensor<i1> loc(fused<{tflir.first_buffer = 5}>[unknown])
  }
  func.func private @while_body(%arg0: tensor<i32> loc("while_body_arg0"), %arg1: tensor<?x4xf32> loc("while_body_arg1")) -> (tensor<i32>, tensor<?x4xf32>) {
    %0 = "tfl.pseudo_const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32> loc("arith.constant")
    %1 = tfl.add %arg0, %0 {fused_activation_function = "NONE"} : tensor<i32> loc("while/add")
    %2 = "tfl.concatenation"(%arg1, %arg1) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32> loc("while/concat")
    return %1, %2 : tensor<i32>, tensor<?x4xf32> loc(fused<{tflir.first_buffer = 9}>[unknown])
  }
} loc(fused<{tflir.metadata = [{buffer = 14, name = "min_runtime_version", over = "925fe3ce776777cb"}, {buffer = 15, name = "CONVERSION_METADATA"}]}>[unknown])
