func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.quantize"(%x) : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 1.0e-60>>
  return %x : tensor<2xf32>
}

// error: scale_that_would_be_zero.mlir:2:80: 1e-60 is too small for the f32 that a model stores it as
//   | e"(%x) : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 1.0e-60>>
//   |                                                             ^
