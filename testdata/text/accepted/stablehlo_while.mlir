// Squares %x until it passes %bound.
func.func @main(%x: tensor<f32>, %bound: tensor<f32>) -> tensor<f32> {
  %0:2 = stablehlo.while(%power = %x, %limit = %bound) : tensor<f32>, tensor<f32>
  cond {
    %again = stablehlo.compare LE, %power, %limit, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1> loc("again")
    stablehlo.return %again : tensor<i1>
  } do {
    %square = stablehlo.multiply %power, %power : tensor<f32> loc("square")
    stablehlo.return %square, %limit : tensor<f32>, tensor<f32>
  } loc("loop")
  return %0#0 : tensor<f32>
}
