// All samples take the same branch, and one branch gives a constant.
func.func @main(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %flag = arith.constant dense<false> : tensor<i1> loc("flag")
  %0 = "tfl.if"(%flag) ({
    %1 = "tfl.neg"(%x) : (tensor<1x2xf32>) -> tensor<1x2xf32>
    "tfl.yield"(%1) : (tensor<1x2xf32>) -> ()
  }, {
    %fallback = arith.constant dense<[[1.0, -2.0]]> : tensor<1x2xf32> loc("fallback")
    %1 = "tfl.abs"(%fallback) : (tensor<1x2xf32>) -> tensor<1x2xf32>
    "tfl.yield"(%1) : (tensor<1x2xf32>) -> ()
  }) : (tensor<i1>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}
