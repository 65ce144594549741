module attributes {tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<1x32xf32> loc(fused<{tflir.tensor = 0}>[unknown])) -> tensor<1x2xf32> attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
    %0 = "tfl.pseudo_const"() <{value = dense<[[0, 0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6, 0, 7, 0, -8, 0, -7, 0, -6, 0, -5, 0, -4, 0, -3, 0, -2, 0, -1, 0], [0, 1, 1, 1, 2, 1, 3, 1, 4, 1, 5, 1, 6, 1, 7, 1, -8, 1, -7, 1, -6, 1, -5, 1, -4, 1, -3, 1, -2, 1, -1, 1]]> : tensor<2x32xi4>}> : () -> tensor<2x32xi4> loc(fused<{tflir.quantization = {details = {block_shape = [1, 32], block_size = 32, scales = 1, table = "BlockwiseQuantization", zero_points = -1}, over = "3677f5c8026c3168"}, tflir.tensor = 2}>["w"])
    %1 = "tfl.no_value"() <{value}> : () -> none
    %2 = "tfl.fully_connected"(%arg0, %0, %1) <{asymmetric_quantize_inputs = true, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x32xf32>, tensor<2x32xi4>, none) -> tensor<1x2xf32> loc(fused<{tflir.tensor = 3}>[unknown])
    return %2 : tensor<1x2xf32> loc(fused<{tflir.empty_buffer = 0, tflir.first_buffer = 0, tflir.has_rank = false, tflir.spares = [{buffer = 1, data = dense<[0, 56, 0, 52]> : tensor<4xi8>, index = 1, name = "s", shape = [2, 1], type = "FLOAT16"}], tflir.subgraph = 0}>[unknown])
  }
}
