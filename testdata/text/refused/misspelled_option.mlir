func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.softmax"(%x) {betta = 2.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// error: misspelled_option.mlir:2:3: function @main, operation 0 (tfl.softmax): the attribute `beta` is missing
//   |   %0 = "tfl.softmax"(%x) {betta = 2.0 : f32} : (tensor<2xf32>)
//   |   ^
