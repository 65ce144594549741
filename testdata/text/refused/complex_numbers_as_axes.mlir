func.func @main(%x: tensor<1x4xf32>) -> tensor<4xf32> {
  %0 = "tfl.squeeze"(%x) {squeeze_dims = dense<(0.0, 0.0)> : tensor<1xcomplex<f32>>} : (tensor<1x4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// error: complex_numbers_as_axes.mlir:2:3: function @main, operation 0 (tfl.squeeze): the attribute `squeeze_dims` must be a list
//   |   %0 = "tfl.squeeze"(%x) {squeeze_dims = dense<(0.0, 0.0)> : t
//   |   ^
