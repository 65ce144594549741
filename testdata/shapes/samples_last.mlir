// The input's batch dimension is dropped, and the last dimension of size 1 is not the batch.
func.func @main(%x: tensor<1x4x1xf32>) -> tensor<4x1xf32> {
  %0 = "tfl.unpack"(%x) {axis = 0 : i32, num = 1 : i32} : (tensor<1x4x1xf32>) -> tensor<4x1xf32>
  return %0 : tensor<4x1xf32>
}
