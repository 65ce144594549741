// Each sample needs its own copy of a constant that is joined to it, or that is an output.
func.func @main(%x: tensor<1x2x2xf32>) -> (tensor<1x3x2xf32>, tensor<1x2xf32>) {
  %token = arith.constant dense<[[[1.0, 2.0]]]> : tensor<1x1x2xf32> loc("token")
  %anchors = arith.constant dense<[[3.0, 4.0]]> : tensor<1x2xf32> loc("anchors")
  %0 = "tfl.concatenation"(%token, %x) {axis = 1 : i32, fused_activation_function = "NONE"} : (tensor<1x1x2xf32>, tensor<1x2x2xf32>) -> tensor<1x3x2xf32>
  return %0, %anchors : tensor<1x3x2xf32>, tensor<1x2xf32>
}
