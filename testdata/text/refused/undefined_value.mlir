func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.abs"(%y) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// error: undefined_value.mlir:2:18: %y is not defined before this
//   |   %0 = "tfl.abs"(%y) : (tensor<2xf32>) -> tensor<2xf32>
//   |                  ^
