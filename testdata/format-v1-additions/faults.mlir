module attributes {tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<4xf32> loc(fused<{tflir.tensor = 0}>[unknown])) -> tensor<4xf32> attributes {tf.entry_function = {inputs = "x", outputs = "x"}} {
    %0 = "tfl.pseudo_const"() <{value = dense<[0.000000e+00, 1.000000e+00, 2.000000e+00, 3.000000e+00]> : tensor<4xf32>}> : () -> tensor<4xf32> loc(fused<{tflir.tensor = 1}>["w"])
    %1 = tfl.add %arg0, %0 {fused_activation_function = "NONE"} : tensor<4xf32> loc(fused<{tflir.again, tflir.tensor = 0}>[unknown])
    return %1 : tensor<4xf32> loc(fused<{tflir.empty_buffer = 0, tflir.first_buffer = 0, tflir.spares = [{has_rank = true, index = 2, name = "y", shape = [4]}], tflir.subgraph = 0}>[unknown])
  }
} loc(fused<{tflir.faults = [{kind = "in-place", of = "ADD", over = "e295d7725468f7c8"}]}>[unknown])
