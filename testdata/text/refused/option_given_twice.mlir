func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.softmax"(%x) <{beta = 1.0 : f32}> {beta = 2.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  return %x : tensor<2xf32>
}

// error: option_given_twice.mlir:2:47: the attribute `beta` is given twice
//   |   %0 = "tfl.softmax"(%x) <{beta = 1.0 : f32}> {beta = 2.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
//   |                                               ^
