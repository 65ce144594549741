// The sample chooses the branch.
func.func @main(%flag: tensor<1xi1>, %x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %0 = "tf.If"(%flag, %x) {then_branch = @negate, else_branch = @negate, is_stateless = false} : (tensor<1xi1>, tensor<1x2xf32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}
func.func private @negate(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %0 = "tfl.neg"(%x) : (tensor<1x2xf32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}
