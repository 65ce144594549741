module attributes {tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<4xf32>) -> tensor<4xf32> attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
    %0 = "tfl.pseudo_const"() <{value = dense<[-0.000000e+00, 1.401300e-45, 0x7FC12345, 0xFF800000]> : tensor<4xf32>}> : () -> tensor<4xf32> loc("w")
    %1 = tfl.add %arg0, %0 {fused_activation_function = "NONE"} : tensor<4xf32>
    return %1 : tensor<4xf32> loc(fused<{tflir.empty_buffer = 0, tflir.first_buffer = 0, tflir.subgraph = 0}>[unknown])
  }
}
