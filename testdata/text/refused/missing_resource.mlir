func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = arith.constant dense_resource<absent> : tensor<2xf32>
  return %0 : tensor<2xf32>
}

// error: missing_resource.mlir:2:38: the end of the text has no sound resource `absent`
//   |   %0 = arith.constant dense_resource<absent> : tensor<2xf32>
//   |                                      ^
