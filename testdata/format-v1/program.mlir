module attributes {tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
    %0 = "tfl.custom"(%arg0) <{custom_code = "DISPATCH_OP", custom_option = #tfl<const_bytes : "0x62797465636F64655F6F66667365740062797465636F64655F73697A6500021F100000000000000009000000000000000100000000000000020000000000000000040000000000000C000000000000000B0B122701">}> : (tensor<2xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32> loc(fused<{tflir.empty_buffer = 0, tflir.subgraph = 0}>[unknown])
  }
} loc(fused<{tflir.programs = [{data = dense<[97, 32, 112, 114, 111, 103, 114, 97, 109, 46, 46, 46]> : tensor<12xi8>, offset = 1024}]}>[unknown])
