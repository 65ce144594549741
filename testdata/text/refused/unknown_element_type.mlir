func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.cast"(%x) : (tensor<2xf32>) -> tensor<2xf31>
  return %0 : tensor<2xf32>
}

// error: unknown_element_type.mlir:2:53: `f31` is not a type that a model can hold
//   |   %0 = "tfl.cast"(%x) : (tensor<2xf32>) -> tensor<2xf31>
//   |                                                     ^
