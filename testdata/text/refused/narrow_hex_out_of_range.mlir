func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = arith.constant dense<"0xFF1F"> : tensor<2xi4>
  return %x : tensor<2xf32>
}

// error: narrow_hex_out_of_range.mlir:2:29: a byte of the hex is no value of type i4
//   |   %0 = arith.constant dense<"0xFF1F"> : tensor<2xi4>
//   |                             ^
