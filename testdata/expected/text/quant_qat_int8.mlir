// default
module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {CONVERSION_METADATA = "\0C\00\00\00\08\00\0E\00\08\00\04\00\08\00\00\00\10\00\00\00(\00\00\00\00\00\06\00\08\00\04\00\06\00\00\00\04\00\00\00\01\00\00\00\D0\07\00\00\0C\00\18\00\14\00\10\00\0C\00\04\00\0C\00\00\00\9B\F6t\11\B2afV\03\00\00\00\02\00\00\00\04\00\00\00\06\00\00\002.22.0\00\00", min_runtime_version = "1.14.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<1x16xf32>) -> tensor<1x5xf32> attributes {tf.entry_function = {inputs = "x", outputs = "Identity"}} {
    %0 = "tfl.quantize"(%arg0) <{qtype = tensor<1x16x!quant.uniform<i8:f32, 0.023529412224888802>>}> : (tensor<1x16xf32>) -> tensor<1x16x!quant.uniform<i8:f32, 0.023529412224888802>> loc("FakeQuantWithMinMaxArgs")
    %1 = "tfl.pseudo_qconst"() <{qtype = tensor<5x16x!quant.uniform<i8<-127:127>:f32, 0.015748031437397003>>, value = dense<[[26, 47, 92, 15, -46, -21, 59, 32, -95, -24, -8, 17, 45, -77, -41, 51], [-86, 92, -118, 4, 8, -52, 23, 21, -103, -11, -64, -4, -33, 63, -127, 4], [50, -21, -35, 26, -93, 9, 83, -73, 81, -98, -4, -43, 45, 1, 123, 55], [-56, -53, 41, -31, -64, 46, 10, -43, -72, -65, -5, 40, 90, -33, 123, -1], [45, 17, 28, 31, -4, -45, -33, 44, -22, 49, 59, 3, -6, 0, 93, 31]]> : tensor<5x16xi8>}> : () -> tensor<5x16x!quant.uniform<i8<-127:127>:f32, 0.015748031437397003>> loc(fused<{tflir.has_rank = false}>["MatMul;FakeQuantWithMinMaxVars"])
    %2 = "tfl.no_value"() <{value}> : () -> none
    %3 = "tfl.fully_connected"(%0, %1, %2) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x16x!quant.uniform<i8:f32, 0.023529412224888802>>, tensor<5x16x!quant.uniform<i8<-127:127>:f32, 0.015748031437397003>>, none) -> tensor<1x5x!quant.uniform<i8:f32, 0.070588238537311554>> loc("MatMul1")
    %4 = "tfl.dequantize"(%3) : (tensor<1x5x!quant.uniform<i8:f32, 0.070588238537311554>>) -> tensor<1x5xf32>
    return %4 : tensor<1x5xf32> loc(fused<{tflir.subgraph = 0}>[unknown])
  }
} loc(fused<{tflir.faults = [], tflir.metadata = [{buffer = 6, name = "min_runtime_version", over = "0c814bb277229d9a"}, {buffer = 7, name = "CONVERSION_METADATA"}]}>[unknown])
// -----
// plain
module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {CONVERSION_METADATA = "\0C\00\00\00\08\00\0E\00\08\00\04\00\08\00\00\00\10\00\00\00(\00\00\00\00\00\06\00\08\00\04\00\06\00\00\00\04\00\00\00\01\00\00\00\D0\07\00\00\0C\00\18\00\14\00\10\00\0C\00\04\00\0C\00\00\00\9B\F6t\11\B2afV\03\00\00\00\02\00\00\00\04\00\00\00\06\00\00\002.22.0\00\00", min_runtime_version = "1.14.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32} {
  func.func @main(%arg0: tensor<1x16xf32>) -> tensor<1x5xf32> attributes {tf.entry_function = {inputs = "x", outputs = "Identity"}} {
    %0 = "tfl.quantize"(%arg0) <{qtype = tensor<1x16x!quant.uniform<i8:f32, 0.023529412224888802>>}> : (tensor<1x16xf32>) -> tensor<1x16x!quant.uniform<i8:f32, 0.023529412224888802>>
    %1 = "tfl.pseudo_qconst"() <{qtype = tensor<5x16x!quant.uniform<i8<-127:127>:f32, 0.015748031437397003>>, value = dense<[[26, 47, 92, 15, -46, -21, 59, 32, -95, -24, -8, 17, 45, -77, -41, 51], [-86, 92, -118, 4, 8, -52, 23, 21, -103, -11, -64, -4, -33, 63, -127, 4], [50, -21, -35, 26, -93, 9, 83, -73, 81, -98, -4, -43, 45, 1, 123, 55], [-56, -53, 41, -31, -64, 46, 10, -43, -72, -65, -5, 40, 90, -33, 123, -1], [45, 17, 28, 31, -4, -45, -33, 44, -22, 49, 59, 3, -6, 0, 93, 31]]> : tensor<5x16xi8>}> : () -> tensor<5x16x!quant.uniform<i8<-127:127>:f32, 0.015748031437397003>>
    %2 = "tfl.no_value"() <{value}> : () -> none
    %3 = "tfl.fully_connected"(%0, %1, %2) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x16x!quant.uniform<i8:f32, 0.023529412224888802>>, tensor<5x16x!quant.uniform<i8<-127:127>:f32, 0.015748031437397003>>, none) -> tensor<1x5x!quant.uniform<i8:f32, 0.070588238537311554>>
    %4 = "tfl.dequantize"(%3) : (tensor<1x5x!quant.uniform<i8:f32, 0.070588238537311554>>) -> tensor<1x5xf32>
    return %4 : tensor<1x5xf32>
  }
}
// -----
// generic
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<1x16xf32>) -> tensor<1x5xf32>, sym_name = "main"}> ({
  ^bb0(%arg0: tensor<1x16xf32>):
    %0 = "tfl.quantize"(%arg0) <{qtype = tensor<1x16x!quant.uniform<i8:f32, 0.023529412224888802>>}> : (tensor<1x16xf32>) -> tensor<1x16x!quant.uniform<i8:f32, 0.023529412224888802>> loc("FakeQuantWithMinMaxArgs")
    %1 = "tfl.pseudo_qconst"() <{qtype = tensor<5x16x!quant.uniform<i8<-127:127>:f32, 0.015748031437397003>>, value = dense<[[26, 47, 92, 15, -46, -21, 59, 32, -95, -24, -8, 17, 45, -77, -41, 51], [-86, 92, -118, 4, 8, -52, 23, 21, -103, -11, -64, -4, -33, 63, -127, 4], [50, -21, -35, 26, -93, 9, 83, -73, 81, -98, -4, -43, 45, 1, 123, 55], [-56, -53, 41, -31, -64, 46, 10, -43, -72, -65, -5, 40, 90, -33, 123, -1], [45, 17, 28, 31, -4, -45, -33, 44, -22, 49, 59, 3, -6, 0, 93, 31]]> : tensor<5x16xi8>}> : () -> tensor<5x16x!quant.uniform<i8<-127:127>:f32, 0.015748031437397003>> loc(fused<{tflir.has_rank = false}>["MatMul;FakeQuantWithMinMaxVars"])
    %2 = "tfl.no_value"() <{value}> : () -> none
    %3 = "tfl.fully_connected"(%0, %1, %2) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x16x!quant.uniform<i8:f32, 0.023529412224888802>>, tensor<5x16x!quant.uniform<i8<-127:127>:f32, 0.015748031437397003>>, none) -> tensor<1x5x!quant.uniform<i8:f32, 0.070588238537311554>> loc("MatMul1")
    %4 = "tfl.dequantize"(%3) : (tensor<1x5x!quant.uniform<i8:f32, 0.070588238537311554>>) -> tensor<1x5xf32>
    "func.return"(%4) : (tensor<1x5xf32>) -> () loc(fused<{tflir.subgraph = 0}>[unknown])
  }) {tf.entry_function = {inputs = "x", outputs = "Identity"}} : () -> ()
}) {tfl.description = "MLIR Converted.", tfl.metadata = {CONVERSION_METADATA = "\0C\00\00\00\08\00\0E\00\08\00\04\00\08\00\00\00\10\00\00\00(\00\00\00\00\00\06\00\08\00\04\00\06\00\00\00\04\00\00\00\01\00\00\00\D0\07\00\00\0C\00\18\00\14\00\10\00\0C\00\04\00\0C\00\00\00\9B\F6t\11\B2afV\03\00\00\00\02\00\00\00\04\00\00\00\06\00\00\002.22.0\00\00", min_runtime_version = "1.14.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32, tflir.format = 1 : i32} : () -> () loc(fused<{tflir.faults = [], tflir.metadata = [{buffer = 6, name = "min_runtime_version", over = "0c814bb277229d9a"}, {buffer = 7, name = "CONVERSION_METADATA"}]}>[unknown])
// -----
// debuginfo
#loc = loc("model.tflite":0:0)
#loc1 = loc("main"(#loc))
module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {CONVERSION_METADATA = "\0C\00\00\00\08\00\0E\00\08\00\04\00\08\00\00\00\10\00\00\00(\00\00\00\00\00\06\00\08\00\04\00\06\00\00\00\04\00\00\00\01\00\00\00\D0\07\00\00\0C\00\18\00\14\00\10\00\0C\00\04\00\0C\00\00\00\9B\F6t\11\B2afV\03\00\00\00\02\00\00\00\04\00\00\00\06\00\00\002.22.0\00\00", min_runtime_version = "1.14.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32} {
  func.func @main(%arg0: tensor<1x16xf32> loc("main"(#loc))) -> tensor<1x5xf32> attributes {tf.entry_function = {inputs = "x", outputs = "Identity"}} {
    %0 = "tfl.quantize"(%arg0) <{qtype = tensor<1x16x!quant.uniform<i8:f32, 0.023529412224888802>>}> : (tensor<1x16xf32>) -> tensor<1x16x!quant.uniform<i8:f32, 0.023529412224888802>> loc(#loc6)
    %1 = "tfl.pseudo_qconst"() <{qtype = tensor<5x16x!quant.uniform<i8<-127:127>:f32, 0.015748031437397003>>, value = dense<[[26, 47, 92, 15, -46, -21, 59, 32, -95, -24, -8, 17, 45, -77, -41, 51], [-86, 92, -118, 4, 8, -52, 23, 21, -103, -11, -64, -4, -33, 63, -127, 4], [50, -21, -35, 26, -93, 9, 83, -73, 81, -98, -4, -43, 45, 1, 123, 55], [-56, -53, 41, -31, -64, 46, 10, -43, -72, -65, -5, 40, 90, -33, 123, -1], [45, 17, 28, 31, -4, -45, -33, 44, -22, 49, 59, 3, -6, 0, 93, 31]]> : tensor<5x16xi8>}> : () -> tensor<5x16x!quant.uniform<i8<-127:127>:f32, 0.015748031437397003>> loc(#loc7)
    %2 = "tfl.no_value"() <{value}> : () -> none loc(#loc)
    %3 = "tfl.fully_connected"(%0, %1, %2) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x16x!quant.uniform<i8:f32, 0.023529412224888802>>, tensor<5x16x!quant.uniform<i8<-127:127>:f32, 0.015748031437397003>>, none) -> tensor<1x5x!quant.uniform<i8:f32, 0.070588238537311554>> loc(#loc8)
    %4 = "tfl.dequantize"(%3) : (tensor<1x5x!quant.uniform<i8:f32, 0.070588238537311554>>) -> tensor<1x5xf32> loc(#loc9)
    return %4 : tensor<1x5xf32> loc(#loc)
  } loc(#loc1)
} loc(#loc)
#loc2 = loc("FakeQuantWithMinMaxArgs"(#loc))
#loc3 = loc("MatMul;FakeQuantWithMinMaxVars"(#loc))
#loc4 = loc("MatMul1"(#loc))
#loc5 = loc("Identity"(#loc))
#loc6 = loc(fused<"tflite.subgraph=0.op=0:QUANTIZE">[#loc2])
#loc7 = loc(fused<"tflite.subgraph=0.tensor=2:CONST">[#loc3])
#loc8 = loc(fused<"tflite.subgraph=0.op=1:FULLY_CONNECTED">[#loc4])
#loc9 = loc(fused<"tflite.subgraph=0.op=2:DEQUANTIZE">[#loc5])
