// default
module attributes {tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<4xf32> loc(fused<{tflir.tensor = 0}>[unknown])) -> (tensor<4xf32>, tensor<4xf32>) attributes {tf.entry_function = {inputs = "x", outputs = "y,z"}} {
    %0 = "tfl.pseudo_const"() <{value = dense<[0.000000e+00, 1.000000e+00, 2.000000e+00, 3.000000e+00]> : tensor<4xf32>}> : () -> tensor<4xf32> loc(fused<{tflir.tensor = 1}>["w"])
    %outputs, %control = tfl.control_node controls "tfl.add"(%arg0, %0) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32> loc(fused<{tflir.tensor = 2}>[unknown])
    %outputs_0, %control_1 = tfl.control_node(%control) controls "tfl.add"(%arg0, %arg0) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32> loc(fused<{tflir.tensor = 3}>[unknown])
    return %outputs, %outputs_0 : tensor<4xf32>, tensor<4xf32> loc(fused<{tflir.empty_buffer = 0, tflir.first_buffer = 0, tflir.subgraph = 0}>[unknown])
  }
} loc(fused<{tflir.faults = [], tflir.metadata = [{buffer = 2, data = dense<[1, 1, 1, 0, 2]> : tensor<5xi8>, name = "model_control_dependencies", over = "84766b846f0d3373"}]}>[unknown])
// -----
// plain
module attributes {tfl.schema_version = 3 : i32} {
  func.func @main(%arg0: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) attributes {tf.entry_function = {inputs = "x", outputs = "y,z"}} {
    %0 = "tfl.pseudo_const"() <{value = dense<[0.000000e+00, 1.000000e+00, 2.000000e+00, 3.000000e+00]> : tensor<4xf32>}> : () -> tensor<4xf32>
    %outputs, %control = tfl.control_node controls "tfl.add"(%arg0, %0) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    %outputs_0, %control_1 = tfl.control_node(%control) controls "tfl.add"(%arg0, %arg0) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    return %outputs, %outputs_0 : tensor<4xf32>, tensor<4xf32>
  }
}
// -----
// generic
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>), sym_name = "main"}> ({
  ^bb0(%arg0: tensor<4xf32> loc(fused<{tflir.tensor = 0}>[unknown])):
    %0 = "tfl.pseudo_const"() <{value = dense<[0.000000e+00, 1.000000e+00, 2.000000e+00, 3.000000e+00]> : tensor<4xf32>}> : () -> tensor<4xf32> loc(fused<{tflir.tensor = 1}>["w"])
    %1:2 = "tfl.control_node"() ({
      %4 = "tfl.add"(%arg0, %0) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
      "tfl.yield"(%4) : (tensor<4xf32>) -> ()
    }) : () -> (tensor<4xf32>, !tfl.control) loc(fused<{tflir.tensor = 2}>[unknown])
    %2:2 = "tfl.control_node"(%1#1) ({
      %3 = "tfl.add"(%arg0, %arg0) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
      "tfl.yield"(%3) : (tensor<4xf32>) -> ()
    }) : (!tfl.control) -> (tensor<4xf32>, !tfl.control) loc(fused<{tflir.tensor = 3}>[unknown])
    "func.return"(%1#0, %2#0) : (tensor<4xf32>, tensor<4xf32>) -> () loc(fused<{tflir.empty_buffer = 0, tflir.first_buffer = 0, tflir.subgraph = 0}>[unknown])
  }) {tf.entry_function = {inputs = "x", outputs = "y,z"}} : () -> ()
}) {tfl.schema_version = 3 : i32, tflir.format = 1 : i32} : () -> () loc(fused<{tflir.faults = [], tflir.metadata = [{buffer = 2, data = dense<[1, 1, 1, 0, 2]> : tensor<5xi8>, name = "model_control_dependencies", over = "84766b846f0d3373"}]}>[unknown])
// -----
// debuginfo
#loc = loc("model.tflite":0:0)
#loc1 = loc("main"(#loc))
module attributes {tfl.schema_version = 3 : i32} {
  func.func @main(%arg0: tensor<4xf32> loc("main"(#loc))) -> (tensor<4xf32>, tensor<4xf32>) attributes {tf.entry_function = {inputs = "x", outputs = "y,z"}} {
    %0 = "tfl.pseudo_const"() <{value = dense<[0.000000e+00, 1.000000e+00, 2.000000e+00, 3.000000e+00]> : tensor<4xf32>}> : () -> tensor<4xf32> loc(#loc5)
    %outputs, %control = tfl.control_node controls "tfl.add"(%arg0, %0) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32> loc(#loc6)
    %outputs_0, %control_1 = tfl.control_node(%control) controls "tfl.add"(%arg0, %arg0) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32> loc(#loc7)
    return %outputs, %outputs_0 : tensor<4xf32>, tensor<4xf32> loc(#loc)
  } loc(#loc1)
} loc(#loc)
#loc2 = loc("w"(#loc))
#loc3 = loc("y"(#loc))
#loc4 = loc("z"(#loc))
#loc5 = loc(fused<"tflite.subgraph=0.tensor=1:CONST">[#loc2])
#loc6 = loc(fused<"tflite.subgraph=0.op=0:ADD">[#loc3])
#loc7 = loc(fused<"tflite.subgraph=0.op=1:ADD">[#loc4])
