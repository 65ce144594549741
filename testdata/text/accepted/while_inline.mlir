// Doubles %x until %i reaches 3. The bodies are in place, and call no function.
func.func @main(%i: tensor<i32>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %last:2 = "tfl.while"(%i, %x) ({
  ^bb0(%count: tensor<i32>, %value: tensor<2xf32>):
    %limit = arith.constant dense<3> : tensor<i32> loc("limit")
    %again = tfl.less(%count, %limit) : (tensor<i32>, tensor<i32>) -> tensor<i1> loc("again")
    "tfl.yield"(%again) : (tensor<i1>) -> ()
  }, {
  ^bb0(%count: tensor<i32>, %value: tensor<2xf32>):
    %one = arith.constant dense<1> : tensor<i32> loc("one")
    %next = tfl.add %count, %one {fused_activation_function = "NONE"} : tensor<i32> loc("next")
    %twice = tfl.add %value, %value {fused_activation_function = "NONE"} : tensor<2xf32> loc("twice")
    "tfl.yield"(%next, %twice) : (tensor<i32>, tensor<2xf32>) -> ()
  }) : (tensor<i32>, tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>) loc("loop")
  return %last#1 : tensor<2xf32>
}
