func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = arith.constant dense<3000000000> : tensor<2xi32>
  return %x : tensor<2xf32>
}

// error: integer_that_would_wrap.mlir:2:29: the number is no value of type i32
//   |   %0 = arith.constant dense<3000000000> : tensor<2xi32>
//   |                             ^
