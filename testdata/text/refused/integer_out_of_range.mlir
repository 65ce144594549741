func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = arith.constant dense<[1, 300]> : tensor<2xi8>
  return %x : tensor<2xf32>
}

// error: integer_out_of_range.mlir:2:33: 300 is no value of type i8, which holds -128 to 127
//   |   %0 = arith.constant dense<[1, 300]> : tensor<2xi8>
//   |                                 ^
