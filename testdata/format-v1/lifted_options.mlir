module attributes {tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
    %0 = "tfl.custom"(%arg0) <{custom_code = "Kinds", custom_option = {apart = {tflir.indirect = 70000 : i32}, fixed = {tflir.fixed = array<i8: 1, 2, 3>}, key = {tflir.key = "k"}, keys = {tflir.keys = ["a", "b"]}, strings = {tflir.strings = ["c", "d"]}}}> : (tensor<2xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32> loc(fused<{tflir.empty_buffer = 0, tflir.subgraph = 0}>[unknown])
  }
}
