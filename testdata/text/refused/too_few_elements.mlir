func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = arith.constant dense<[1.0, 2.0]> : tensor<3xf32>
  return %x : tensor<2xf32>
}

// error: too_few_elements.mlir:2:29: the list has 2 items, but the type says 3
//   |   %0 = arith.constant dense<[1.0, 2.0]> : tensor<3xf32>
//   |                             ^
