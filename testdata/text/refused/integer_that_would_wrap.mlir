func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = arith.constant dense<3000000000> : tensor<2xi32>
  return %x : tensor<2xf32>
}
