// default
module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {buffer_location = "outside flatbuffers", min_runtime_version = "1.5.0\00\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<2x4xf32>) -> tensor<2x4xf32> attributes {tf.entry_function = {inputs = "x", outputs = "Identity"}} {
    %0 = "tfl.custom"(%arg0) <{custom_code = "FlexErf", custom_option = #tfl<const_bytes : "0x03457266001712034572661A002A070A01541202300132050A0345726600021E1A1414042801">}> : (tensor<2x4xf32>) -> tensor<2x4xf32> loc("Erf")
    %1 = "tfl.pseudo_const"() <{value = dense<[[0.415137261, -1.35749042, 0.787883698, -0.875520169], [0.706879556, 0.746150553, 1.44545662, -0.332295716]]> : tensor<2x4xf32>}> : () -> tensor<2x4xf32> loc(fused<{tflir.tensor = 1}>["add/y"])
    %2 = tfl.add %0, %1 {fused_activation_function = "NONE"} : tensor<2x4xf32>
    return %2 : tensor<2x4xf32> loc(fused<{tflir.subgraph = 0}>[unknown])
  }
} loc(fused<{tflir.appended = [[2, 2]], tflir.faults = [], tflir.metadata = [{buffer = 5, name = "min_runtime_version", over = "788ed60e5480a33f"}, {buffer = 6, name = "buffer_location"}]}>[unknown])
// -----
// plain
module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {buffer_location = "outside flatbuffers", min_runtime_version = "1.5.0\00\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32} {
  func.func @main(%arg0: tensor<2x4xf32>) -> tensor<2x4xf32> attributes {tf.entry_function = {inputs = "x", outputs = "Identity"}} {
    %0 = "tfl.custom"(%arg0) <{custom_code = "FlexErf", custom_option = #tfl<const_bytes : "0x03457266001712034572661A002A070A01541202300132050A0345726600021E1A1414042801">}> : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %1 = "tfl.pseudo_const"() <{value = dense<[[0.415137261, -1.35749042, 0.787883698, -0.875520169], [0.706879556, 0.746150553, 1.44545662, -0.332295716]]> : tensor<2x4xf32>}> : () -> tensor<2x4xf32>
    %2 = tfl.add %0, %1 {fused_activation_function = "NONE"} : tensor<2x4xf32>
    return %2 : tensor<2x4xf32>
  }
}
// -----
// generic
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<2x4xf32>) -> tensor<2x4xf32>, sym_name = "main"}> ({
  ^bb0(%arg0: tensor<2x4xf32>):
    %0 = "tfl.custom"(%arg0) <{custom_code = "FlexErf", custom_option = #tfl<const_bytes : "0x03457266001712034572661A002A070A01541202300132050A0345726600021E1A1414042801">}> : (tensor<2x4xf32>) -> tensor<2x4xf32> loc("Erf")
    %1 = "tfl.pseudo_const"() <{value = dense<[[0.415137261, -1.35749042, 0.787883698, -0.875520169], [0.706879556, 0.746150553, 1.44545662, -0.332295716]]> : tensor<2x4xf32>}> : () -> tensor<2x4xf32> loc(fused<{tflir.tensor = 1}>["add/y"])
    %2 = "tfl.add"(%0, %1) <{fused_activation_function = "NONE"}> : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
    "func.return"(%2) : (tensor<2x4xf32>) -> () loc(fused<{tflir.subgraph = 0}>[unknown])
  }) {tf.entry_function = {inputs = "x", outputs = "Identity"}} : () -> ()
}) {tfl.description = "MLIR Converted.", tfl.metadata = {buffer_location = "outside flatbuffers", min_runtime_version = "1.5.0\00\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32, tflir.format = 1 : i32} : () -> () loc(fused<{tflir.appended = [[2, 2]], tflir.faults = [], tflir.metadata = [{buffer = 5, name = "min_runtime_version", over = "788ed60e5480a33f"}, {buffer = 6, name = "buffer_location"}]}>[unknown])
// -----
// debuginfo
#loc = loc("model.tflite":0:0)
#loc1 = loc("main"(#loc))
module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {buffer_location = "outside flatbuffers", min_runtime_version = "1.5.0\00\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32} {
  func.func @main(%arg0: tensor<2x4xf32> loc("main"(#loc))) -> tensor<2x4xf32> attributes {tf.entry_function = {inputs = "x", outputs = "Identity"}} {
    %0 = "tfl.custom"(%arg0) <{custom_code = "FlexErf", custom_option = #tfl<const_bytes : "0x03457266001712034572661A002A070A01541202300132050A0345726600021E1A1414042801">}> : (tensor<2x4xf32>) -> tensor<2x4xf32> loc(#loc5)
    %1 = "tfl.pseudo_const"() <{value = dense<[[0.415137261, -1.35749042, 0.787883698, -0.875520169], [0.706879556, 0.746150553, 1.44545662, -0.332295716]]> : tensor<2x4xf32>}> : () -> tensor<2x4xf32> loc(#loc6)
    %2 = tfl.add %0, %1 {fused_activation_function = "NONE"} : tensor<2x4xf32> loc(#loc7)
    return %2 : tensor<2x4xf32> loc(#loc)
  } loc(#loc1)
} loc(#loc)
#loc2 = loc("Erf"(#loc))
#loc3 = loc("add/y"(#loc))
#loc4 = loc("Identity"(#loc))
#loc5 = loc(fused<"tflite.subgraph=0.op=0:FlexErf">[#loc2])
#loc6 = loc(fused<"tflite.subgraph=0.tensor=1:CONST">[#loc3])
#loc7 = loc(fused<"tflite.subgraph=0.op=1:ADD">[#loc4])
