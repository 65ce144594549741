func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = arith.constant dense<3000000000> : tensor<2xi32>
  return %x : tensor<2xf32>
}

// error: integer_that_would_wrap.mlir:2:29: 3000000000 is no value of type i32, which holds -2147483648 to 2147483647
//   |   %0 = arith.constant dense<3000000000> : tensor<2xi32>
//   |                             ^
