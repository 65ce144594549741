module attributes {tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<4xf32> loc(fused<{tflir.tensor = 0}>[unknown])) -> tensor<2x2xf32> attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
    %0 = "tfl.pseudo_const"() <{value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>}> : () -> tensor<2x2xi8> loc(fused<{tflir.quantization = {details = {quantized_dimensions = [0, 1], scales = 3, table = "MultiAxisQuantization", zero_points = -1}, over = "119375eaffa61061"}, tflir.tensor = 1}>["w"])
    %1 = "tfl.dequantize"(%0) : (tensor<2x2xi8>) -> tensor<2x2xf32> loc(fused<{tflir.op = "DEQUANTIZE", tflir.tensor = 2, tflir.version = {derived = 2, stored = 1}}>[unknown])
    return %1 : tensor<2x2xf32> loc(fused<{tflir.empty_buffer = 0, tflir.first_buffer = 0, tflir.spares = [{buffer = 2, data = dense<[-51, -52, -52, 61, -51, -52, 76, 62, -102, -103, -103, 62, -51, -52, -52, 62]> : tensor<16xi8>, index = 3, name = "scales", shape = [2, 2]}], tflir.subgraph = 0}>[unknown])
  }
}
