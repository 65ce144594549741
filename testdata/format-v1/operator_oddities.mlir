module attributes {tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<1x2xf32>) -> tensor<1x1xf32> attributes {tf.entry_function = {inputs = "x", outputs = "z"}} {
    %0 = "tfl.pseudo_const"() <{value = dense<[[1.000000e+00, 2.000000e+00]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32> loc("w")
    %1 = "tfl.no_value"() <{value}> : () -> none
    %2 = "tfl.fully_connected"(%arg0, %0, %1) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x2xf32>, tensor<1x2xf32>, none) -> tensor<1x1xf32> loc(fused<{tflir.custom_code = "stray", tflir.custom_options = dense<[1, 2, 3]> : tensor<3xi8>, tflir.custom_options_format = 1, tflir.inputs = 2, tflir.mutating_inputs = [0, 1], tflir.op = "FULLY_CONNECTED", tflir.version = {derived = 6, stored = 1}}>["y"])
    %3 = "tfl.tanh"(%2) : (tensor<1x1xf32>) -> tensor<1x1xf32> loc(fused<{tflir.op = "TANH", tflir.options = {over = "c77b3abb6f87acd9", stored = {table = "ExpOptions"}}, tflir.second_options = {iota_dimension = 1, table = "StablehloIotaOptions"}}>[unknown])
    return %3 : tensor<1x1xf32> loc(fused<{tflir.empty_buffer = 0, tflir.first_buffer = 0, tflir.subgraph = 0}>[unknown])
  }
}
