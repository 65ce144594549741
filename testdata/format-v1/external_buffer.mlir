module attributes {tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<4xf32>) -> tensor<4xf32> attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
    %0 = "tfl.external_const"() <{external_buffer = #tfl.external_buffer<group_name = "weights.bin", offset = 64, length = 16, packing = "unpacked">}> : () -> tensor<4xf32> loc("w")
    %1 = tfl.add %arg0, %0 {fused_activation_function = "NONE"} : tensor<4xf32>
    return %1 : tensor<4xf32> loc(fused<{tflir.empty_buffer = 0, tflir.first_buffer = -1, tflir.subgraph = 0}>[unknown])
  }
} loc(fused<{tflir.external_buffer_groups = [{name = "weights.bin"}], tflir.external_buffers = [{id = 2147483649, length = 16, offset = 64, packing = "unpacked"}]}>[unknown])
