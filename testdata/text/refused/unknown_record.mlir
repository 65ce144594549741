func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.abs"(%x) : (tensor<2xf32>) -> tensor<2xf32> loc(fused<{tflir.colour = 1}>[unknown])
  return %0 : tensor<2xf32>
}

// error: unknown_record.mlir:2:3: `tflir.colour` is no record that can stand here
//   |   %0 = "tfl.abs"(%x) : (tensor<2xf32>) -> tensor<2xf32> loc(fu
//   |   ^
