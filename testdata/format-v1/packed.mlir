module attributes {tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<4xf32>) -> tensor<3xf32> attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
    %0 = "tfl.pseudo_qconst"() <{qtype = tensor<3x!quant.uniform<u4:f32, 5.000000e-01:8>>, value = dense<[1, 2, -1]> : tensor<3xi4>}> : () -> tensor<3x!quant.uniform<u4:f32, 5.000000e-01:8>> loc("w")
    %1 = "tfl.dequantize"(%0) : (tensor<3x!quant.uniform<u4:f32, 5.000000e-01:8>>) -> tensor<3xf32> loc(fused<{tflir.op = "DEQUANTIZE", tflir.version = {derived = 8, stored = 1}}>[unknown])
    return %1 : tensor<3xf32> loc(fused<{tflir.empty_buffer = 0, tflir.first_buffer = 0, tflir.subgraph = 0}>[unknown])
  }
}
