// default
module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {keep_stablehlo_constant = "true", min_runtime_version = "2.17.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<i32> loc(fused<{tflir.tensor = 0}>[unknown]), %arg1: tensor<2x4xf32> loc(fused<{tflir.tensor = 1}>[unknown]), %arg2: tensor<2x4xf32> loc(fused<{tflir.tensor = 2}>[unknown])) -> tensor<2x4xf32> attributes {tf.entry_function = {inputs = "in0,in1,in2", outputs = "out0"}} {
    %0 = "stablehlo.case"(%arg0) ({
      %1 = stablehlo.add %arg1, %arg2 : tensor<2x4xf32> loc("vhlo.add_v1")
      stablehlo.return %1 : tensor<2x4xf32> loc(fused<{tflir.captures = [0, 1], tflir.first_buffer = 5, tflir.spares = [{buffer = 5, has_rank = true, index = 0, name = "STABLEHLO_CASE1_arg0", quantization = {}, shape = [2, 4]}, {buffer = 6, has_rank = true, index = 1, name = "STABLEHLO_CASE1_arg1", quantization = {}, shape = [2, 4]}], tflir.subgraph = 1}>[unknown])
    }, {
      %1 = stablehlo.multiply %arg1, %arg2 : tensor<2x4xf32> loc("vhlo.multiply_v1")
      stablehlo.return %1 : tensor<2x4xf32> loc(fused<{tflir.captures = [0, 1], tflir.first_buffer = 8, tflir.spares = [{buffer = 8, has_rank = true, index = 0, name = "STABLEHLO_CASE2_arg0", quantization = {}, shape = [2, 4]}, {buffer = 9, has_rank = true, index = 1, name = "STABLEHLO_CASE2_arg1", quantization = {}, shape = [2, 4]}], tflir.subgraph = 2}>[unknown])
    }, {
      %1 = stablehlo.maximum %arg1, %arg2 : tensor<2x4xf32> loc("vhlo.maximum_v1")
      stablehlo.return %1 : tensor<2x4xf32> loc(fused<{tflir.captures = [0, 1], tflir.first_buffer = 11, tflir.spares = [{buffer = 11, has_rank = true, index = 0, name = "STABLEHLO_CASE3_arg0", quantization = {}, shape = [2, 4]}, {buffer = 12, has_rank = true, index = 1, name = "STABLEHLO_CASE3_arg1", quantization = {}, shape = [2, 4]}], tflir.subgraph = 3}>[unknown])
    }) : (tensor<i32>) -> tensor<2x4xf32> loc(fused<{tflir.op = "STABLEHLO_CASE", tflir.passed = [1, 2], tflir.tensor = 3}>[unknown])
    return %0 : tensor<2x4xf32> loc(fused<{tflir.subgraph = 0}>[unknown])
  }
} loc(fused<{tflir.faults = [], tflir.metadata = [{buffer = 14, name = "min_runtime_version", over = "8909e74330f95f4d"}, {buffer = 15, name = "keep_stablehlo_constant"}]}>[unknown])
// -----
// plain
module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {keep_stablehlo_constant = "true", min_runtime_version = "2.17.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32} {
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<2x4xf32>, %arg2: tensor<2x4xf32>) -> tensor<2x4xf32> attributes {tf.entry_function = {inputs = "in0,in1,in2", outputs = "out0"}} {
    %0 = "stablehlo.case"(%arg0) ({
      %1 = stablehlo.add %arg1, %arg2 : tensor<2x4xf32>
      stablehlo.return %1 : tensor<2x4xf32>
    }, {
      %1 = stablehlo.multiply %arg1, %arg2 : tensor<2x4xf32>
      stablehlo.return %1 : tensor<2x4xf32>
    }, {
      %1 = stablehlo.maximum %arg1, %arg2 : tensor<2x4xf32>
      stablehlo.return %1 : tensor<2x4xf32>
    }) : (tensor<i32>) -> tensor<2x4xf32>
    return %0 : tensor<2x4xf32>
  }
}
// -----
// generic
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<i32>, tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>, sym_name = "main"}> ({
  ^bb0(%arg0: tensor<i32> loc(fused<{tflir.tensor = 0}>[unknown]), %arg1: tensor<2x4xf32> loc(fused<{tflir.tensor = 1}>[unknown]), %arg2: tensor<2x4xf32> loc(fused<{tflir.tensor = 2}>[unknown])):
    %0 = "stablehlo.case"(%arg0) ({
      %3 = "stablehlo.add"(%arg1, %arg2) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32> loc("vhlo.add_v1")
      "stablehlo.return"(%3) : (tensor<2x4xf32>) -> () loc(fused<{tflir.captures = [0, 1], tflir.first_buffer = 5, tflir.spares = [{buffer = 5, has_rank = true, index = 0, name = "STABLEHLO_CASE1_arg0", quantization = {}, shape = [2, 4]}, {buffer = 6, has_rank = true, index = 1, name = "STABLEHLO_CASE1_arg1", quantization = {}, shape = [2, 4]}], tflir.subgraph = 1}>[unknown])
    }, {
      %2 = "stablehlo.multiply"(%arg1, %arg2) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32> loc("vhlo.multiply_v1")
      "stablehlo.return"(%2) : (tensor<2x4xf32>) -> () loc(fused<{tflir.captures = [0, 1], tflir.first_buffer = 8, tflir.spares = [{buffer = 8, has_rank = true, index = 0, name = "STABLEHLO_CASE2_arg0", quantization = {}, shape = [2, 4]}, {buffer = 9, has_rank = true, index = 1, name = "STABLEHLO_CASE2_arg1", quantization = {}, shape = [2, 4]}], tflir.subgraph = 2}>[unknown])
    }, {
      %1 = "stablehlo.maximum"(%arg1, %arg2) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32> loc("vhlo.maximum_v1")
      "stablehlo.return"(%1) : (tensor<2x4xf32>) -> () loc(fused<{tflir.captures = [0, 1], tflir.first_buffer = 11, tflir.spares = [{buffer = 11, has_rank = true, index = 0, name = "STABLEHLO_CASE3_arg0", quantization = {}, shape = [2, 4]}, {buffer = 12, has_rank = true, index = 1, name = "STABLEHLO_CASE3_arg1", quantization = {}, shape = [2, 4]}], tflir.subgraph = 3}>[unknown])
    }) : (tensor<i32>) -> tensor<2x4xf32> loc(fused<{tflir.op = "STABLEHLO_CASE", tflir.passed = [1, 2], tflir.tensor = 3}>[unknown])
    "func.return"(%0) : (tensor<2x4xf32>) -> () loc(fused<{tflir.subgraph = 0}>[unknown])
  }) {tf.entry_function = {inputs = "in0,in1,in2", outputs = "out0"}} : () -> ()
}) {tfl.description = "MLIR Converted.", tfl.metadata = {keep_stablehlo_constant = "true", min_runtime_version = "2.17.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32, tflir.format = 1 : i32} : () -> () loc(fused<{tflir.faults = [], tflir.metadata = [{buffer = 14, name = "min_runtime_version", over = "8909e74330f95f4d"}, {buffer = 15, name = "keep_stablehlo_constant"}]}>[unknown])
// -----
// debuginfo
#loc = loc("model.tflite":0:0)
#loc1 = loc("main"(#loc))
module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {keep_stablehlo_constant = "true", min_runtime_version = "2.17.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32} {
  func.func @main(%arg0: tensor<i32> loc("main"(#loc)), %arg1: tensor<2x4xf32> loc("main"(#loc)), %arg2: tensor<2x4xf32> loc("main"(#loc))) -> tensor<2x4xf32> attributes {tf.entry_function = {inputs = "in0,in1,in2", outputs = "out0"}} {
    %0 = "stablehlo.case"(%arg0) ({
      %1 = stablehlo.add %arg1, %arg2 : tensor<2x4xf32> loc(#loc7)
      stablehlo.return %1 : tensor<2x4xf32> loc(#loc)
    }, {
      %1 = stablehlo.multiply %arg1, %arg2 : tensor<2x4xf32> loc(#loc8)
      stablehlo.return %1 : tensor<2x4xf32> loc(#loc)
    }, {
      %1 = stablehlo.maximum %arg1, %arg2 : tensor<2x4xf32> loc(#loc9)
      stablehlo.return %1 : tensor<2x4xf32> loc(#loc)
    }) : (tensor<i32>) -> tensor<2x4xf32> loc(#loc6)
    return %0 : tensor<2x4xf32> loc(#loc)
  } loc(#loc1)
} loc(#loc)
#loc2 = loc("out0"(#loc))
#loc3 = loc("vhlo.add_v1"(#loc))
#loc4 = loc("vhlo.multiply_v1"(#loc))
#loc5 = loc("vhlo.maximum_v1"(#loc))
#loc6 = loc(fused<"tflite.subgraph=0.op=0:STABLEHLO_CASE">[#loc2])
#loc7 = loc(fused<"tflite.subgraph=1.op=0:STABLEHLO_ADD">[#loc3])
#loc8 = loc(fused<"tflite.subgraph=2.op=0:STABLEHLO_MULTIPLY">[#loc4])
#loc9 = loc(fused<"tflite.subgraph=3.op=0:STABLEHLO_MAXIMUM">[#loc5])
