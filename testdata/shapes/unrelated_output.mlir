// With two samples before the edit, nothing tells whether this output has a row for each.
func.func @main(%x: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x1xf32>) {
  %table = arith.constant dense<[[1.0], [2.0]]> : tensor<2x1xf32> loc("table")
  %0 = "tfl.neg"(%x) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0, %table : tensor<2x2xf32>, tensor<2x1xf32>
}
