module attributes {tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main() -> (tensor<101xi8>, tensor<2xf32>) attributes {tf.entry_function = {outputs = "too long,y"}} {
    %0 = "tfl.pseudo_const"() <{value = dense_resource<tflir_empty> : tensor<2xf32>}> : () -> tensor<2xf32> loc(fused<{tflir.tensor = 0}>["never written"])
    %1 = "tfl.pseudo_const"() <{value = dense_resource<tflir_stored_43b555eb6b4d99f2> : tensor<2xf32>}> : () -> tensor<2xf32> loc(fused<{tflir.tensor = 2}>["too short"])
    %2 = tfl.add %0, %1 {fused_activation_function = "NONE"} : tensor<2xf32>
    %3 = "quantfork.stats"(%2) <{layerStats = dense<[-1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : (tensor<2xf32>) -> tensor<2xf32>
    %4 = "tfl.pseudo_const"() <{value = dense_resource<tflir_stored_13b0ebf9c55c5245> : tensor<101xi8>}> : () -> tensor<101xi8> loc(fused<{tflir.tensor = 1}>[unknown])
    return %4, %3 : tensor<101xi8>, tensor<2xf32> loc(fused<{tflir.empty_buffer = 0, tflir.first_buffer = 0, tflir.subgraph = 0}>[unknown])
  }
}

{-#
  dialect_resources: {
    builtin: {
      tflir_stored_13b0ebf9c55c5245: "0x10000000000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F202122232425262728292A2B2C2D2E2F303132333435363738393A3B3C3D3E3F404142434445464748494A4B4C4D4E4F505152535455565758595A5B5C5D5E5F606162636465666768696A6B6C6D6E6F707172737475767778797A7B7C7D7E7F",
      tflir_stored_43b555eb6b4d99f2: "0x10000000010203"
    }
  }
#-}
