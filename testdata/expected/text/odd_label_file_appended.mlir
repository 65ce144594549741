// default
module attributes {tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<4xf32>) -> tensor<4xf32> attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
    %0 = "tfl.pseudo_const"() <{value = dense<[0.000000e+00, 1.000000e+00, 2.000000e+00, 3.000000e+00]> : tensor<4xf32>}> : () -> tensor<4xf32> loc("w")
    %1 = tfl.add %arg0, %0 {fused_activation_function = "NONE"} : tensor<4xf32>
    return %1 : tensor<4xf32> loc(fused<{tflir.empty_buffer = 0, tflir.first_buffer = 0, tflir.subgraph = 0}>[unknown])
  }
} loc(fused<{tflir.faults = [], tflir.trailer = {absolute_offsets, data = dense<"0x504B030414000000000000002100219022F108000000080000000A0000006C6162656C732E7478746361740A646F670A504B0102140314000000000000002100219022F108000000080000000A00000000000000000000008001000000006C6162656C732E747874504B0506000000000100010038000000300000000000"> : tensor<126xi8>}}>[unknown])
// -----
// plain
module attributes {tfl.schema_version = 3 : i32} {
  func.func @main(%arg0: tensor<4xf32>) -> tensor<4xf32> attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
    %0 = "tfl.pseudo_const"() <{value = dense<[0.000000e+00, 1.000000e+00, 2.000000e+00, 3.000000e+00]> : tensor<4xf32>}> : () -> tensor<4xf32>
    %1 = tfl.add %arg0, %0 {fused_activation_function = "NONE"} : tensor<4xf32>
    return %1 : tensor<4xf32>
  }
}
// -----
// generic
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<4xf32>) -> tensor<4xf32>, sym_name = "main"}> ({
  ^bb0(%arg0: tensor<4xf32>):
    %0 = "tfl.pseudo_const"() <{value = dense<[0.000000e+00, 1.000000e+00, 2.000000e+00, 3.000000e+00]> : tensor<4xf32>}> : () -> tensor<4xf32> loc("w")
    %1 = "tfl.add"(%arg0, %0) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    "func.return"(%1) : (tensor<4xf32>) -> () loc(fused<{tflir.empty_buffer = 0, tflir.first_buffer = 0, tflir.subgraph = 0}>[unknown])
  }) {tf.entry_function = {inputs = "x", outputs = "y"}} : () -> ()
}) {tfl.schema_version = 3 : i32, tflir.format = 1 : i32} : () -> () loc(fused<{tflir.faults = [], tflir.trailer = {absolute_offsets, data = dense<"0x504B030414000000000000002100219022F108000000080000000A0000006C6162656C732E7478746361740A646F670A504B0102140314000000000000002100219022F108000000080000000A00000000000000000000008001000000006C6162656C732E747874504B0506000000000100010038000000300000000000"> : tensor<126xi8>}}>[unknown])
// -----
// debuginfo
#loc = loc("model.tflite":0:0)
#loc1 = loc("main"(#loc))
module attributes {tfl.schema_version = 3 : i32} {
  func.func @main(%arg0: tensor<4xf32> loc("main"(#loc))) -> tensor<4xf32> attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
    %0 = "tfl.pseudo_const"() <{value = dense<[0.000000e+00, 1.000000e+00, 2.000000e+00, 3.000000e+00]> : tensor<4xf32>}> : () -> tensor<4xf32> loc(#loc4)
    %1 = tfl.add %arg0, %0 {fused_activation_function = "NONE"} : tensor<4xf32> loc(#loc5)
    return %1 : tensor<4xf32> loc(#loc)
  } loc(#loc1)
} loc(#loc)
#loc2 = loc("w"(#loc))
#loc3 = loc("y"(#loc))
#loc4 = loc(fused<"tflite.subgraph=0.tensor=1:CONST">[#loc2])
#loc5 = loc(fused<"tflite.subgraph=0.op=0:ADD">[#loc3])
