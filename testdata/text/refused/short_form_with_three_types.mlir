func.func @main(%a: tensor<1xf32>) -> tensor<1xf32> {
  %0 = tfl.add %a, %a {fused_activation_function="NONE"} : tensor<1xf32>, tensor<9xi8>, tensor<1xf32>
  return %0 : tensor<1xf32>
}

// error: short_form_with_three_types.mlir:2:60: write types that differ as `(inputs) -> result`
//   |   %0 = tfl.add %a, %a {fused_activation_function="NONE"} : tensor<1xf32>, tensor<9xi8>, tensor<1xf32>
//   |                                                            ^
