module attributes {tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<4xf32> loc(fused<{tflir.tensor = 0}>[unknown])) -> (tensor<4xf32>, tensor<4xf32>) attributes {tf.entry_function = {inputs = "x", outputs = "y,z"}} {
    %0 = "tfl.pseudo_const"() <{value = dense<[0.000000e+00, 1.000000e+00, 2.000000e+00, 3.000000e+00]> : tensor<4xf32>}> : () -> tensor<4xf32> loc(fused<{tflir.tensor = 1}>["w"])
    %outputs, %control = tfl.control_node controls "tfl.add"(%arg0, %0) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32> loc(fused<{tflir.tensor = 2}>[unknown])
    %outputs_0, %control_1 = tfl.control_node(%control) controls "tfl.add"(%arg0, %arg0) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32> loc(fused<{tflir.tensor = 3}>[unknown])
    return %outputs, %outputs_0 : tensor<4xf32>, tensor<4xf32> loc(fused<{tflir.empty_buffer = 0, tflir.first_buffer = 0, tflir.subgraph = 0}>[unknown])
  }
} loc(fused<{tflir.metadata = [{buffer = 2, data = dense<[1, 1, 1, 0, 2]> : tensor<5xi8>, name = "model_control_dependencies", over = "84766b846f0d3373"}]}>[unknown])
