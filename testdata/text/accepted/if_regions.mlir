// Each branch captures another value, so both subgraphs must take both.
func.func @main(%flag: tensor<i1>, %a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.if"(%flag) ({
    %1 = "tfl.neg"(%a) : (tensor<2xf32>) -> tensor<2xf32> loc("negated")
    "tfl.yield"(%1) : (tensor<2xf32>) -> ()
  }, {
    %1 = "tfl.abs"(%b) : (tensor<2xf32>) -> tensor<2xf32> loc("magnitude")
    "tfl.yield"(%1) : (tensor<2xf32>) -> ()
  }) : (tensor<i1>) -> tensor<2xf32> loc("chosen")
  return %0 : tensor<2xf32>
}
