func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.abs"(%x) : (tensor<3xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// error: operand_of_another_type.mlir:2:18: %x is a tensor<2xf32>, but is used as a tensor<3xf32>
//   |   %0 = "tfl.abs"(%x) : (tensor<3xf32>) -> tensor<2xf32>
//   |                  ^
