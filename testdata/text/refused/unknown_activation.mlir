func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tfl.add %x, %x {fused_activation_function = "RELU7"} : tensor<2xf32>
  return %0 : tensor<2xf32>
}

// error: unknown_activation.mlir:2:3: function @main, operation 0 (tfl.add): the attribute `fused_activation_function` must be one of NONE, RELU, RELU_N1_TO_1, RELU6, TANH, SIGN_BIT
//   |   %0 = tfl.add %x, %x {fused_activation_function = "RELU7"} : 
//   |   ^
