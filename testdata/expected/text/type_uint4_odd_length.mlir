// default
module attributes {tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<4xf32>) -> tensor<3xf32> attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
    %0 = "tfl.pseudo_qconst"() <{qtype = tensor<3x!quant.uniform<u4:f32, 5.000000e-01:8>>, value = dense<[1, 2, -1]> : tensor<3xi4>}> : () -> tensor<3x!quant.uniform<u4:f32, 5.000000e-01:8>> loc("w")
    %1 = "tfl.dequantize"(%0) : (tensor<3x!quant.uniform<u4:f32, 5.000000e-01:8>>) -> tensor<3xf32> loc(fused<{tflir.op = "DEQUANTIZE", tflir.version = {derived = 8, stored = 1}}>[unknown])
    return %1 : tensor<3xf32> loc(fused<{tflir.empty_buffer = 0, tflir.first_buffer = 0, tflir.subgraph = 0}>[unknown])
  }
} loc(fused<{tflir.faults = []}>[unknown])
// -----
// plain
module attributes {tfl.schema_version = 3 : i32} {
  func.func @main(%arg0: tensor<4xf32>) -> tensor<3xf32> attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
    %0 = "tfl.pseudo_qconst"() <{qtype = tensor<3x!quant.uniform<u4:f32, 5.000000e-01:8>>, value = dense<[1, 2, -1]> : tensor<3xi4>}> : () -> tensor<3x!quant.uniform<u4:f32, 5.000000e-01:8>>
    %1 = "tfl.dequantize"(%0) : (tensor<3x!quant.uniform<u4:f32, 5.000000e-01:8>>) -> tensor<3xf32>
    return %1 : tensor<3xf32>
  }
}
// -----
// generic
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<4xf32>) -> tensor<3xf32>, sym_name = "main"}> ({
  ^bb0(%arg0: tensor<4xf32>):
    %0 = "tfl.pseudo_qconst"() <{qtype = tensor<3x!quant.uniform<u4:f32, 5.000000e-01:8>>, value = dense<[1, 2, -1]> : tensor<3xi4>}> : () -> tensor<3x!quant.uniform<u4:f32, 5.000000e-01:8>> loc("w")
    %1 = "tfl.dequantize"(%0) : (tensor<3x!quant.uniform<u4:f32, 5.000000e-01:8>>) -> tensor<3xf32> loc(fused<{tflir.op = "DEQUANTIZE", tflir.version = {derived = 8, stored = 1}}>[unknown])
    "func.return"(%1) : (tensor<3xf32>) -> () loc(fused<{tflir.empty_buffer = 0, tflir.first_buffer = 0, tflir.subgraph = 0}>[unknown])
  }) {tf.entry_function = {inputs = "x", outputs = "y"}} : () -> ()
}) {tfl.schema_version = 3 : i32, tflir.format = 1 : i32} : () -> () loc(fused<{tflir.faults = []}>[unknown])
// -----
// debuginfo
#loc = loc("model.tflite":0:0)
#loc1 = loc("main"(#loc))
module attributes {tfl.schema_version = 3 : i32} {
  func.func @main(%arg0: tensor<4xf32> loc("main"(#loc))) -> tensor<3xf32> attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
    %0 = "tfl.pseudo_qconst"() <{qtype = tensor<3x!quant.uniform<u4:f32, 5.000000e-01:8>>, value = dense<[1, 2, -1]> : tensor<3xi4>}> : () -> tensor<3x!quant.uniform<u4:f32, 5.000000e-01:8>> loc(#loc4)
    %1 = "tfl.dequantize"(%0) : (tensor<3x!quant.uniform<u4:f32, 5.000000e-01:8>>) -> tensor<3xf32> loc(#loc5)
    return %1 : tensor<3xf32> loc(#loc)
  } loc(#loc1)
} loc(#loc)
#loc2 = loc("w"(#loc))
#loc3 = loc("y"(#loc))
#loc4 = loc(fused<"tflite.subgraph=0.tensor=1:CONST">[#loc2])
#loc5 = loc(fused<"tflite.subgraph=0.op=0:DEQUANTIZE">[#loc3])
