func.func @main(%a: tensor<1x!quant.uniform<i8:f32:0, {}>>) -> tensor<1x!quant.uniform<i8:f32:0, {}>> {
  return %a : tensor<1x!quant.uniform<i8:f32:0, {}>>
}

// error: quantized_type_without_a_scale.mlir:1:57: a quantized type needs a scale
//   | func.func @main(%a: tensor<1x!quant.uniform<i8:f32:0, {}>>) -> tensor<1x!quant.uniform<i8:f32:0, {}>> {
//   |                                                         ^
