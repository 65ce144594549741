// A mean over the batch changes nothing for one sample.
func.func @main(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %axis = arith.constant dense<0> : tensor<1xi32>
  %0 = "tfl.mean"(%x, %axis) {keep_dims = true} : (tensor<1x2xf32>, tensor<1xi32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}
