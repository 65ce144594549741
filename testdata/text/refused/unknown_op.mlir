func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.absolute"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// error: unknown_op.mlir:2:3: function @main, operation 0 (tfl.absolute): tfl.absolute is not an op that a model can hold
//   |   %0 = "tfl.absolute"(%x) : (tensor<2xf32>) -> tensor<2xf32>
//   |   ^
