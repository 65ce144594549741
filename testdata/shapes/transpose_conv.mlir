// The op is told the shape of its output.
func.func @main(%x: tensor<1x2x2x1xf32>) -> tensor<1x4x4x1xf32> {
  %shape = arith.constant dense<[1, 4, 4, 1]> : tensor<4xi32> loc("shape")
  %filter = arith.constant dense<0.5> : tensor<1x2x2x1xf32> loc("filter")
  %bias = arith.constant dense<1.0> : tensor<1xf32> loc("bias")
  %0 = "tfl.transpose_conv"(%shape, %filter, %x, %bias) {fused_activation_function = "NONE", padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32} : (tensor<4xi32>, tensor<1x2x2x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>) -> tensor<1x4x4x1xf32>
  return %0 : tensor<1x4x4x1xf32>
}
