// The only dimension is time.
func.func @main(%x: tensor<16xf32>) -> tensor<16xf32> attributes {tf.entry_function = {inputs = "waveform", outputs = "y"}} {
  %0 = "tfl.softmax"(%x) {beta = 1.0 : f32} : (tensor<16xf32>) -> tensor<16xf32>
  return %0 : tensor<16xf32>
}
