func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.softmax"(%x) {beta = 1.0e60} : (tensor<2xf32>) -> tensor<2xf32>
  return %x : tensor<2xf32>
}

// error: option_out_of_range.mlir:2:3: function @main, operation 0 (tfl.softmax): 1e60 is too large for the f32 that a model stores it as
//   |   %0 = "tfl.softmax"(%x) {beta = 1.0e60} : (tensor<2xf32>) -> 
//   |   ^
