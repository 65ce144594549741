// As a shape, the batch size follows the batch. As a number, it stays what a sample alone saw.
func.func @main(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %half = arith.constant dense<0.5> : tensor<f32> loc("half")
  %shape = "tfl.shape"(%x) : (tensor<1x2xf32>) -> tensor<2xi32>
  %filled = "tfl.fill"(%shape, %half) : (tensor<2xi32>, tensor<f32>) -> tensor<1x2xf32>
  %sizes = "tfl.cast"(%shape) : (tensor<2xi32>) -> tensor<2xf32>
  %0 = tfl.add %x, %filled {fused_activation_function = "NONE"} : tensor<1x2xf32>
  %1 = tfl.div(%0, %sizes) {fused_activation_function = "NONE"} : (tensor<1x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  return %1 : tensor<1x2xf32>
}
