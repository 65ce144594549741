module attributes {tflir.format = 1} {
  func.func @main(%x: tensor<2xf32>) -> tensor<f32> attributes {tf.entry_function = {control_outputs = "done", inputs = "x", outputs = "a"}} {
    %0:2 = "tfl.unpack"(%x) {axis = 0 : i32, num = 2 : i32} : (tensor<2xf32>) -> (tensor<f32>, tensor<f32>) loc(fused<{tflir.results = [{}, {}, {tflir.tensor = 3}]}>["a", "b"])
    return %0#0 : tensor<f32>
  }
}
