func.func @main(%x: tensor<4xf32>, %i: tensor<1xi32>) -> tensor<4xf32> {
  %0 = "tfl.add"(%x, %x) {fused_activation_funtion = "RELU", tfl.speed = 1} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "tfl.pseudo_const"() {value = dense<1.0> : tensor<4xf32>, tfl.is_varaible} : () -> tensor<4xf32>
  %2 = stablehlo.add %0, %1 {mhlo.sharding = "{replicated}", fast} : tensor<4xf32>
  %3 = stablehlo.custom_call @kernel(%2) {kept = "yes", lost = 3, result_layouts = [dense<0> : tensor<1xindex>]} : (tensor<4xf32>) -> tensor<4xf32>
  %4 = "stablehlo.gather"(%3, %i) {dimension_numbers = #stablehlo.gather<offset_dims = [0], start_index_map = [0], index_vector_dims = 0>, slice_sizes = array<i64: 4>} : (tensor<4xf32>, tensor<1xi32>) -> tensor<4xf32>
  %5 = "tf.Erf"(%4) {my.note = 1} : (tensor<4xf32>) -> tensor<4xf32>
  %6 = "tfl.abs"(%5) ({ "tfl.yield"() : () -> () }) : (tensor<4xf32>) -> tensor<4xf32>
  return {why = "done"} %6 : tensor<4xf32>
}
