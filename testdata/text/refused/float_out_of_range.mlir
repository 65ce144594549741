func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = arith.constant dense<[1.0, 70000.0]> : tensor<2xf16>
  return %x : tensor<2xf32>
}

// error: float_out_of_range.mlir:2:35: the number is no value of type f16
//   |   %0 = arith.constant dense<[1.0, 70000.0]> : tensor<2xf16>
//   |                                   ^
