// For one sample, putting the steps first takes only a RESHAPE. For three, the elements must move.
func.func @main(%x: tensor<1x2x2xf32>) -> tensor<1x2xf32> {
  %shape = arith.constant dense<[2, 1, 2]> : tensor<3xi32> loc("shape")
  %axis = arith.constant dense<0> : tensor<1xi32> loc("axis")
  %0 = "tfl.reshape"(%x, %shape) : (tensor<1x2x2xf32>, tensor<3xi32>) -> tensor<2x1x2xf32>
  %1 = "tfl.sum"(%0, %axis) {keep_dims = false} : (tensor<2x1x2xf32>, tensor<1xi32>) -> tensor<1x2xf32>
  return %1 : tensor<1x2xf32>
}
