func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.softmax"(%x) {beta = "one"} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// error: option_of_another_type.mlir:2:3: function @main, operation 0 (tfl.softmax): the attribute `beta` must be a float, such as 1.0 : f32
//   |   %0 = "tfl.softmax"(%x) {beta = "one"} : (tensor<2xf32>) -> t
//   |   ^
