// The sum starts as a constant, and holds samples only after the first iteration.
func.func @main(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %zero = arith.constant dense<0> : tensor<i32> loc("zero")
  %start = arith.constant dense<[[1.0, 2.0]]> : tensor<1x2xf32> loc("start")
  %last:3 = "tfl.while"(%zero, %start, %x) ({
  ^bb0(%count: tensor<i32>, %sum: tensor<1x2xf32>, %step: tensor<1x2xf32>):
    %limit = arith.constant dense<3> : tensor<i32> loc("limit")
    %again = tfl.less(%count, %limit) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tfl.yield"(%again) : (tensor<i1>) -> ()
  }, {
  ^bb0(%count: tensor<i32>, %sum: tensor<1x2xf32>, %step: tensor<1x2xf32>):
    %one = arith.constant dense<1> : tensor<i32> loc("one")
    %next = tfl.add %count, %one {fused_activation_function = "NONE"} : tensor<i32>
    %more = tfl.add %sum, %step {fused_activation_function = "NONE"} : tensor<1x2xf32>
    "tfl.yield"(%next, %more, %step) : (tensor<i32>, tensor<1x2xf32>, tensor<1x2xf32>) -> ()
  }) : (tensor<i32>, tensor<1x2xf32>, tensor<1x2xf32>) -> (tensor<i32>, tensor<1x2xf32>, tensor<1x2xf32>)
  return %last#1 : tensor<1x2xf32>
}
