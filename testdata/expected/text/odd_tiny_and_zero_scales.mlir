// default
module attributes {tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<4xf32>) -> tensor<4xf32> attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
    %0 = "tfl.pseudo_qconst"() <{qtype = tensor<4x!quant.uniform<i8:f32:0, {3.906250e-03,2.6000000730164174E-7,1.1754943508222875E-38,1.0005271035279194E-42}>>, value = dense<[-128, 127, 0, 1]> : tensor<4xi8>}> : () -> tensor<4x!quant.uniform<i8:f32:0, {3.906250e-03,2.6000000730164174E-7,1.1754943508222875E-38,1.0005271035279194E-42}>> loc(fused<{tflir.quantization = {over = "29ca9e0d96594d8c", scale = array<f32: 3.906250e-03, 2.600000e-07, 0.000000e+00, 1.000530e-42>}}>["w"])
    %1 = "tfl.dequantize"(%0) : (tensor<4x!quant.uniform<i8:f32:0, {3.906250e-03,2.6000000730164174E-7,1.1754943508222875E-38,1.0005271035279194E-42}>>) -> tensor<4xf32> loc(fused<{tflir.op = "DEQUANTIZE", tflir.version = {derived = 5, stored = 1}}>[unknown])
    return %1 : tensor<4xf32> loc(fused<{tflir.empty_buffer = 0, tflir.first_buffer = 0, tflir.subgraph = 0}>[unknown])
  }
} loc(fused<{tflir.faults = []}>[unknown])
// -----
// plain
module attributes {tfl.schema_version = 3 : i32} {
  func.func @main(%arg0: tensor<4xf32>) -> tensor<4xf32> attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
    %0 = "tfl.pseudo_qconst"() <{qtype = tensor<4x!quant.uniform<i8:f32:0, {3.906250e-03,2.6000000730164174E-7,1.1754943508222875E-38,1.0005271035279194E-42}>>, value = dense<[-128, 127, 0, 1]> : tensor<4xi8>}> : () -> tensor<4x!quant.uniform<i8:f32:0, {3.906250e-03,2.6000000730164174E-7,1.1754943508222875E-38,1.0005271035279194E-42}>>
    %1 = "tfl.dequantize"(%0) : (tensor<4x!quant.uniform<i8:f32:0, {3.906250e-03,2.6000000730164174E-7,1.1754943508222875E-38,1.0005271035279194E-42}>>) -> tensor<4xf32>
    return %1 : tensor<4xf32>
  }
}
// -----
// generic
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<4xf32>) -> tensor<4xf32>, sym_name = "main"}> ({
  ^bb0(%arg0: tensor<4xf32>):
    %0 = "tfl.pseudo_qconst"() <{qtype = tensor<4x!quant.uniform<i8:f32:0, {3.906250e-03,2.6000000730164174E-7,1.1754943508222875E-38,1.0005271035279194E-42}>>, value = dense<[-128, 127, 0, 1]> : tensor<4xi8>}> : () -> tensor<4x!quant.uniform<i8:f32:0, {3.906250e-03,2.6000000730164174E-7,1.1754943508222875E-38,1.0005271035279194E-42}>> loc(fused<{tflir.quantization = {over = "29ca9e0d96594d8c", scale = array<f32: 3.906250e-03, 2.600000e-07, 0.000000e+00, 1.000530e-42>}}>["w"])
    %1 = "tfl.dequantize"(%0) : (tensor<4x!quant.uniform<i8:f32:0, {3.906250e-03,2.6000000730164174E-7,1.1754943508222875E-38,1.0005271035279194E-42}>>) -> tensor<4xf32> loc(fused<{tflir.op = "DEQUANTIZE", tflir.version = {derived = 5, stored = 1}}>[unknown])
    "func.return"(%1) : (tensor<4xf32>) -> () loc(fused<{tflir.empty_buffer = 0, tflir.first_buffer = 0, tflir.subgraph = 0}>[unknown])
  }) {tf.entry_function = {inputs = "x", outputs = "y"}} : () -> ()
}) {tfl.schema_version = 3 : i32, tflir.format = 1 : i32} : () -> () loc(fused<{tflir.faults = []}>[unknown])
// -----
// debuginfo
#loc = loc("model.tflite":0:0)
#loc1 = loc("main"(#loc))
module attributes {tfl.schema_version = 3 : i32} {
  func.func @main(%arg0: tensor<4xf32> loc("main"(#loc))) -> tensor<4xf32> attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
    %0 = "tfl.pseudo_qconst"() <{qtype = tensor<4x!quant.uniform<i8:f32:0, {3.906250e-03,2.6000000730164174E-7,1.1754943508222875E-38,1.0005271035279194E-42}>>, value = dense<[-128, 127, 0, 1]> : tensor<4xi8>}> : () -> tensor<4x!quant.uniform<i8:f32:0, {3.906250e-03,2.6000000730164174E-7,1.1754943508222875E-38,1.0005271035279194E-42}>> loc(#loc4)
    %1 = "tfl.dequantize"(%0) : (tensor<4x!quant.uniform<i8:f32:0, {3.906250e-03,2.6000000730164174E-7,1.1754943508222875E-38,1.0005271035279194E-42}>>) -> tensor<4xf32> loc(#loc5)
    return %1 : tensor<4xf32> loc(#loc)
  } loc(#loc1)
} loc(#loc)
#loc2 = loc("w"(#loc))
#loc3 = loc("y"(#loc))
#loc4 = loc(fused<"tflite.subgraph=0.tensor=1:CONST">[#loc2])
#loc5 = loc(fused<"tflite.subgraph=0.op=0:DEQUANTIZE">[#loc3])
