func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.abs"(%x) : (tensor<2xf32>) -> !row
  return %0 : tensor<2xf32>
}

// error: unknown_alias.mlir:2:43: the type !row is not defined before this
//   |   %0 = "tfl.abs"(%x) : (tensor<2xf32>) -> !row
//   |                                           ^
