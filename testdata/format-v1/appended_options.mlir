module attributes {tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
    %0 = "tfl.custom"(%arg0) <{custom_code = "Large", custom_option = #tfl<const_bytes : "0x0102030405">}> : (tensor<2xf32>) -> tensor<2xf32> loc(fused<{tflir.appended_options, tflir.op = "CUSTOM"}>[unknown])
    return %0 : tensor<2xf32> loc(fused<{tflir.empty_buffer = 0, tflir.subgraph = 0}>[unknown])
  }
}
