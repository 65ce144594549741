module attributes {tfl.metadata = {COMPRESSION_METADATA = "\0C\00\00\00\08\00\08\00\00\00\04\00\08\00\00\00\04\00\00\00\01\00\00\00\0C\00\00\00\00\00\06\00\08\00\04\00\06\00\00\00\04\00\00\00\01\00\00\00\10\00\00\00\00\00\0A\00\10\00\08\00\0C\00\07\00\0A\00\00\00\00\00\00\02\02\00\00\00\02\00\00\00"}, tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<1x4x!quant.uniform<i8:f32, 1.000000e+00>>) -> tensor<1x2x!quant.uniform<i8:f32, 1.000000e+00>> attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
    %0 = "tfl.relu"(%arg0) : (tensor<1x4x!quant.uniform<i8:f32, 1.000000e+00>>) -> tensor<1x4x!quant.uniform<i8:f32, 1.000000e+00>> loc("a")
    %1 = "tfl.pseudo_qconst"() <{qtype = tensor<2x4x!quant.uniform<i8<-127:127>:f32, 1.000000e+00>>, value = dense_resource<tflir_stored_45ecf232821634c3> : tensor<2x4xi8>}> : () -> tensor<2x4x!quant.uniform<i8<-127:127>:f32, 1.000000e+00>> loc(fused<{tflir.palette = {bits = 2, buffer = 2, over = "34bed6100d196a6d", positions = "45ecf232821634c3", values = dense<[10, 20, 30, 40]> : tensor<4xi8>}}>["w"])
    %2 = "tfl.no_value"() <{value}> : () -> none
    %3 = "tfl.fully_connected"(%0, %1, %2) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x4x!quant.uniform<i8:f32, 1.000000e+00>>, tensor<2x4x!quant.uniform<i8<-127:127>:f32, 1.000000e+00>>, none) -> tensor<1x2x!quant.uniform<i8:f32, 1.000000e+00>>
    return %3 : tensor<1x2x!quant.uniform<i8:f32, 1.000000e+00>> loc(fused<{tflir.empty_buffer = 0, tflir.first_buffer = -1, tflir.has_rank = false, tflir.subgraph = 0}>[unknown])
  }
} loc(fused<{tflir.metadata = [{buffer = 3, name = "COMPRESSION_METADATA", over = "7dd36627f60f4d58", split = "0842a86ea0c9c0b8"}]}>[unknown])

{-#
  dialect_resources: {
    builtin: {
      tflir_stored_45ecf232821634c3: "0x100000001BE4"
    }
  }
#-}
