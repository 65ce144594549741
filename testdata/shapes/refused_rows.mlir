// Each of the two samples has a constant of its own, and a third would have none.
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %offsets = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32> loc("offsets")
  %0 = tfl.add %x, %offsets {fused_activation_function = "NONE"} : tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
