// `[1, -1, 4]` would run with three samples too, and lay them end to end.
func.func @main(%x: tensor<1x2x4xf32>) -> tensor<1x8xf32> {
  %boxes = arith.constant dense<[1, -1, 4]> : tensor<3xi32> loc("boxes")
  %rows = arith.constant dense<[2, 4]> : tensor<2xi32> loc("rows")
  %flat = arith.constant dense<[-1, 8]> : tensor<2xi32> loc("flat")
  %0 = "tfl.reshape"(%x, %boxes) : (tensor<1x2x4xf32>, tensor<3xi32>) -> tensor<1x2x4xf32>
  %1 = "tfl.reshape"(%0, %rows) : (tensor<1x2x4xf32>, tensor<2xi32>) -> tensor<2x4xf32>
  %2 = "tfl.reshape"(%1, %flat) : (tensor<2x4xf32>, tensor<2xi32>) -> tensor<1x8xf32>
  return %2 : tensor<1x8xf32>
}
