module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {min_runtime_version = "1.5.0\00\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> attributes {tf.entry_function = {inputs = "arg0", outputs = "tfl.mul"}} {
    %0 = "tfl.pseudo_const"() <{value = dense<[2.000000e+00, 3.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("arith.constant")
    %1 = tfl.mul %arg0, %0 {fused_activation_function = "NONE"} : tensor<2xf32> loc(fused<{tflir.input_order = [1, 0], tflir.op = "MUL"}>[unknown])
    return %1 : tensor<2xf32> loc(fused<{tflir.subgraph = 0}>[unknown])
  }
} loc(fused<{tflir.metadata = [{buffer = 4, name = "min_runtime_version", over = "788ed60e5480a33f"}]}>[unknown])
