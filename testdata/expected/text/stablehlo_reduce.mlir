// default
module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {keep_stablehlo_constant = "true", min_runtime_version = "2.16.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<2x4xf32> loc(fused<{tflir.tensor = 0}>[unknown]), %arg1: tensor<f32> loc(fused<{tflir.tensor = 1}>[unknown])) -> tensor<2xf32> attributes {tf.entry_function = {inputs = "in0,in1", outputs = "out0"}} {
    %0 = "stablehlo.reduce"(%arg0, %arg1) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg2: tensor<f32> loc("STABLEHLO_REDUCE1_arg0"), %arg3: tensor<f32> loc("STABLEHLO_REDUCE1_arg1")):
      %1 = stablehlo.add %arg2, %arg3 : tensor<f32> loc("vhlo.add_v1")
      stablehlo.return %1 : tensor<f32> loc(fused<{tflir.first_buffer = 4, tflir.subgraph = 1}>[unknown])
    }) : (tensor<2x4xf32>, tensor<f32>) -> tensor<2xf32> loc(fused<{tflir.tensor = 2}>[unknown])
    return %0 : tensor<2xf32> loc(fused<{tflir.subgraph = 0}>[unknown])
  }
} loc(fused<{tflir.faults = [{kind = "unknown-op", of = "STABLEHLO_REDUCE", over = "dba7f303e9257216"}], tflir.metadata = [{buffer = 7, name = "min_runtime_version", over = "bb2d8be567f0e870"}, {buffer = 8, name = "keep_stablehlo_constant"}]}>[unknown])
// -----
// plain
module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {keep_stablehlo_constant = "true", min_runtime_version = "2.16.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32} {
  func.func @main(%arg0: tensor<2x4xf32>, %arg1: tensor<f32>) -> tensor<2xf32> attributes {tf.entry_function = {inputs = "in0,in1", outputs = "out0"}} {
    %0 = stablehlo.reduce(%arg0 init: %arg1) applies stablehlo.add across dimensions = [1] : (tensor<2x4xf32>, tensor<f32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}
// -----
// generic
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<2x4xf32>, tensor<f32>) -> tensor<2xf32>, sym_name = "main"}> ({
  ^bb0(%arg0: tensor<2x4xf32> loc(fused<{tflir.tensor = 0}>[unknown]), %arg1: tensor<f32> loc(fused<{tflir.tensor = 1}>[unknown])):
    %0 = "stablehlo.reduce"(%arg0, %arg1) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg2: tensor<f32> loc("STABLEHLO_REDUCE1_arg0"), %arg3: tensor<f32> loc("STABLEHLO_REDUCE1_arg1")):
      %1 = "stablehlo.add"(%arg2, %arg3) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("vhlo.add_v1")
      "stablehlo.return"(%1) : (tensor<f32>) -> () loc(fused<{tflir.first_buffer = 4, tflir.subgraph = 1}>[unknown])
    }) : (tensor<2x4xf32>, tensor<f32>) -> tensor<2xf32> loc(fused<{tflir.tensor = 2}>[unknown])
    "func.return"(%0) : (tensor<2xf32>) -> () loc(fused<{tflir.subgraph = 0}>[unknown])
  }) {tf.entry_function = {inputs = "in0,in1", outputs = "out0"}} : () -> ()
}) {tfl.description = "MLIR Converted.", tfl.metadata = {keep_stablehlo_constant = "true", min_runtime_version = "2.16.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32, tflir.format = 1 : i32} : () -> () loc(fused<{tflir.faults = [{kind = "unknown-op", of = "STABLEHLO_REDUCE", over = "dba7f303e9257216"}], tflir.metadata = [{buffer = 7, name = "min_runtime_version", over = "bb2d8be567f0e870"}, {buffer = 8, name = "keep_stablehlo_constant"}]}>[unknown])
// -----
// debuginfo
#loc = loc("model.tflite":0:0)
#loc1 = loc("main"(#loc))
#loc2 = loc("out0"(#loc))
#loc4 = loc(fused<"tflite.subgraph=0.op=0:STABLEHLO_REDUCE">[#loc2])
module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {keep_stablehlo_constant = "true", min_runtime_version = "2.16.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32} {
  func.func @main(%arg0: tensor<2x4xf32> loc("main"(#loc)), %arg1: tensor<f32> loc("main"(#loc))) -> tensor<2xf32> attributes {tf.entry_function = {inputs = "in0,in1", outputs = "out0"}} {
    %0 = stablehlo.reduce(%arg0 init: %arg1) applies stablehlo.add across dimensions = [1] : (tensor<2x4xf32>, tensor<f32>) -> tensor<2xf32> loc(#loc4)
    return %0 : tensor<2xf32> loc(#loc)
  } loc(#loc1)
} loc(#loc)
#loc3 = loc("vhlo.add_v1"(#loc))
#loc5 = loc(fused<"tflite.subgraph=1.op=0:STABLEHLO_ADD">[#loc3])
