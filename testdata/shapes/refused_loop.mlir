// The sample says when the loop ends.
func.func @main(%x: tensor<1xf32>) -> tensor<1xf32> {
  %0 = "tfl.while"(%x) ({
  ^bb0(%value: tensor<1xf32>):
    %limit = arith.constant dense<9.0> : tensor<1xf32>
    %again = tfl.less(%value, %limit) : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xi1>
    "tfl.yield"(%again) : (tensor<1xi1>) -> ()
  }, {
  ^bb0(%value: tensor<1xf32>):
    %next = "tfl.exp"(%value) : (tensor<1xf32>) -> tensor<1xf32>
    "tfl.yield"(%next) : (tensor<1xf32>) -> ()
  }) : (tensor<1xf32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}
