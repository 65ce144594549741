// The converter has dropped the batch dimension of both matrices.
func.func @main(%x: tensor<1x2x4xf32>) -> tensor<1x2x2xf32> {
  %shape = arith.constant dense<[1, 2, 2]> : tensor<3xi32> loc("shape")
  %0 = "tfl.squeeze"(%x) {squeeze_dims = [0]} : (tensor<1x2x4xf32>) -> tensor<2x4xf32>
  %1 = "tfl.batch_matmul"(%0, %0) {adj_x = false, adj_y = true} : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x2xf32>
  %2 = "tfl.reshape"(%1, %shape) : (tensor<2x2xf32>, tensor<3xi32>) -> tensor<1x2x2xf32>
  return %2 : tensor<1x2x2xf32>
}
