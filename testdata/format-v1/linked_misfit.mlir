#tflir_weights = {tflir.file = "linked_misfit.tflite", tflir.fingerprint = "cc1288ac9bcad68d", tflir.size = 819}
module attributes {tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main() -> (tensor<101xi8>, tensor<2xf32>) attributes {tf.entry_function = {outputs = "too long,y"}} {
    %0 = "tfl.pseudo_const"() <{value = dense_resource<tflir_empty> : tensor<2xf32>}> : () -> tensor<2xf32> loc(fused<{tflir.tensor = 0}>["never written"])
    %1 = "tfl.pseudo_const"() <{value = dense_resource<tflir_stored_43b555eb6b4d99f2> : tensor<2xf32>}> : () -> tensor<2xf32> loc(fused<{tflir.tensor = 2}>["too short"])
    %2 = tfl.add %0, %1 {fused_activation_function = "NONE"} : tensor<2xf32>
    %3 = "quantfork.stats"(%2) <{layerStats = dense<[-1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : (tensor<2xf32>) -> tensor<2xf32>
    %4 = "tfl.pseudo_const"() <{value = dense_resource<tflir_range_656_128> : tensor<101xi8>}> : () -> tensor<101xi8> loc(fused<{tflir.tensor = 1}>[unknown])
    return %4, %3 : tensor<101xi8>, tensor<2xf32> loc(fused<{tflir.empty_buffer = 0, tflir.first_buffer = 0, tflir.subgraph = 0}>[unknown])
  }
}

{-#
  dialect_resources: {
    builtin: {
      tflir_stored_43b555eb6b4d99f2: "0x10000000010203"
    }
  }
#-}
