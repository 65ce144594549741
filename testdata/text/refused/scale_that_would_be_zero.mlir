func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.quantize"(%x) : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 1.0e-60>>
  return %x : tensor<2xf32>
}
