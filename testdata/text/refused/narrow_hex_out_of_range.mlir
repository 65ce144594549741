func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = arith.constant dense<"0xFF1F"> : tensor<2xi4>
  return %x : tensor<2xf32>
}
