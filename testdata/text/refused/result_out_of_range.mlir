func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0#1 : tensor<2xf32>
}

// error: result_out_of_range.mlir:3:10: %0 has no result #1
//   |   return %0#1 : tensor<2xf32>
//   |          ^
