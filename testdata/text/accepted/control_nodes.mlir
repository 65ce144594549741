// The third op waits for the other two, though it reads neither result.
func.func @main(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %sin, %first = tfl.control_node controls "tfl.sin"(%x) : (tensor<2xf32>) -> tensor<2xf32> loc("sin")
  %cos, %second = tfl.control_node controls "tfl.cos"(%x) : (tensor<2xf32>) -> tensor<2xf32> loc("cos")
  %exp, %third = tfl.control_node(%first, %second) controls "tfl.exp"(%x) : (tensor<2xf32>) -> tensor<2xf32> loc("exp")
  return %sin, %cos, %exp : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}
