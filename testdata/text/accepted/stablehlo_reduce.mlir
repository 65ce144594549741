// A reducer of two ops has no one-line form.
func.func @main(%x: tensor<2x3xf32>, %zero: tensor<f32>) -> tensor<2xf32> {
  %0 = stablehlo.reduce(%x init: %zero) across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
   reducer(%left: tensor<f32>, %right: tensor<f32>) {
    %size = stablehlo.abs %right : tensor<f32> loc("size")
    %larger = stablehlo.maximum %left, %size : tensor<f32> loc("larger")
    stablehlo.return %larger : tensor<f32>
  } loc("peak")
  return %0 : tensor<2xf32>
}
