// The second input has no batch dimension.
func.func @main(%x: tensor<1x2xf32>, %gain: tensor<2xf32>) -> tensor<1x2xf32> attributes {tf.entry_function = {inputs = "x,gain", outputs = "y"}} {
  %0 = tfl.mul(%x, %gain) {fused_activation_function = "NONE"} : (tensor<1x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}
