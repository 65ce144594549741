func.func @main() -> tensor<1xf32> {
  %0 = arith.constant {value = dense<2.0> : tensor<1xf32>} dense<1.0> : tensor<1xf32>
  return %0 : tensor<1xf32>
}

// error: constant_with_two_values.mlir:2:60: the attribute `value` is given twice
//   |   %0 = arith.constant {value = dense<2.0> : tensor<1xf32>} dense<1.0> : tensor<1xf32>
//   |                                                            ^
