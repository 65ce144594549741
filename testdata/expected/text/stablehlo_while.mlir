// default
module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {keep_stablehlo_constant = "true", min_runtime_version = "2.16.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<f32> loc(fused<{tflir.tensor = 0}>[unknown]), %arg1: tensor<f32> loc(fused<{tflir.tensor = 1}>[unknown])) -> (tensor<f32>, tensor<f32>) attributes {tf.entry_function = {inputs = "in0,in1", outputs = "out0,out1"}} {
    %0:2 = "stablehlo.while"(%arg0, %arg1) ({
    ^bb0(%iterArg: tensor<f32> loc("STABLEHLO_WHILE1_arg0"), %iterArg_0: tensor<f32> loc("STABLEHLO_WHILE1_arg1")):
      %1 = stablehlo.compare LT, %iterArg, %iterArg_0 : (tensor<f32>, tensor<f32>) -> tensor<i1> loc("vhlo.compare_v1")
      stablehlo.return %1 : tensor<i1> loc(fused<{tflir.first_buffer = 5, tflir.subgraph = 1}>[unknown])
    }, {
    ^bb0(%iterArg: tensor<f32> loc("STABLEHLO_WHILE2_arg0"), %iterArg_0: tensor<f32> loc("STABLEHLO_WHILE2_arg1")):
      %1 = stablehlo.add %iterArg, %iterArg_0 : tensor<f32> loc("vhlo.add_v1")
      stablehlo.return %1, %iterArg_0 : tensor<f32>, tensor<f32> loc(fused<{tflir.first_buffer = 8, tflir.subgraph = 2}>[unknown])
    }) : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>) loc(fused<{tflir.results = [{tflir.tensor = 2}, {tflir.tensor = 3}]}>["out0", "out1"])
    return %0#0, %0#1 : tensor<f32>, tensor<f32> loc(fused<{tflir.subgraph = 0}>[unknown])
  }
} loc(fused<{tflir.faults = [{kind = "unknown-op", of = "STABLEHLO_WHILE", over = "8fad07af727ba5fc"}, {kind = "unknown-op", of = "STABLEHLO_COMPARE", over = "0170cd5b4380e009"}], tflir.metadata = [{buffer = 11, name = "min_runtime_version", over = "bb2d8be567f0e870"}, {buffer = 12, name = "keep_stablehlo_constant"}]}>[unknown])
// -----
// plain
module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {keep_stablehlo_constant = "true", min_runtime_version = "2.16.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32} {
  func.func @main(%arg0: tensor<f32>, %arg1: tensor<f32>) -> (tensor<f32>, tensor<f32>) attributes {tf.entry_function = {inputs = "in0,in1", outputs = "out0,out1"}} {
    %0:2 = stablehlo.while(%iterArg = %arg0, %iterArg_0 = %arg1) : tensor<f32>, tensor<f32>
    cond {
      %1 = stablehlo.compare LT, %iterArg, %iterArg_0 : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %1 : tensor<i1>
    } do {
      %1 = stablehlo.add %iterArg, %iterArg_0 : tensor<f32>
      stablehlo.return %1, %iterArg_0 : tensor<f32>, tensor<f32>
    }
    return %0#0, %0#1 : tensor<f32>, tensor<f32>
  }
}
// -----
// generic
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>), sym_name = "main"}> ({
  ^bb0(%arg0: tensor<f32> loc(fused<{tflir.tensor = 0}>[unknown]), %arg1: tensor<f32> loc(fused<{tflir.tensor = 1}>[unknown])):
    %0:2 = "stablehlo.while"(%arg0, %arg1) ({
    ^bb0(%arg4: tensor<f32> loc("STABLEHLO_WHILE1_arg0"), %arg5: tensor<f32> loc("STABLEHLO_WHILE1_arg1")):
      %2 = "stablehlo.compare"(%arg4, %arg5) <{comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<f32>, tensor<f32>) -> tensor<i1> loc("vhlo.compare_v1")
      "stablehlo.return"(%2) : (tensor<i1>) -> () loc(fused<{tflir.first_buffer = 5, tflir.subgraph = 1}>[unknown])
    }, {
    ^bb0(%arg2: tensor<f32> loc("STABLEHLO_WHILE2_arg0"), %arg3: tensor<f32> loc("STABLEHLO_WHILE2_arg1")):
      %1 = "stablehlo.add"(%arg2, %arg3) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("vhlo.add_v1")
      "stablehlo.return"(%1, %arg3) : (tensor<f32>, tensor<f32>) -> () loc(fused<{tflir.first_buffer = 8, tflir.subgraph = 2}>[unknown])
    }) : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>) loc(fused<{tflir.results = [{tflir.tensor = 2}, {tflir.tensor = 3}]}>["out0", "out1"])
    "func.return"(%0#0, %0#1) : (tensor<f32>, tensor<f32>) -> () loc(fused<{tflir.subgraph = 0}>[unknown])
  }) {tf.entry_function = {inputs = "in0,in1", outputs = "out0,out1"}} : () -> ()
}) {tfl.description = "MLIR Converted.", tfl.metadata = {keep_stablehlo_constant = "true", min_runtime_version = "2.16.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32, tflir.format = 1 : i32} : () -> () loc(fused<{tflir.faults = [{kind = "unknown-op", of = "STABLEHLO_WHILE", over = "8fad07af727ba5fc"}, {kind = "unknown-op", of = "STABLEHLO_COMPARE", over = "0170cd5b4380e009"}], tflir.metadata = [{buffer = 11, name = "min_runtime_version", over = "bb2d8be567f0e870"}, {buffer = 12, name = "keep_stablehlo_constant"}]}>[unknown])
// -----
// debuginfo
#loc = loc("model.tflite":0:0)
#loc1 = loc("main"(#loc))
#loc2 = loc("out0"(#loc))
#loc3 = loc("out1"(#loc))
#loc6 = loc(fused[#loc2, #loc3])
#loc9 = loc(fused<"tflite.subgraph=0.op=0:STABLEHLO_WHILE">[#loc6])
module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {keep_stablehlo_constant = "true", min_runtime_version = "2.16.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32} {
  func.func @main(%arg0: tensor<f32> loc("main"(#loc)), %arg1: tensor<f32> loc("main"(#loc))) -> (tensor<f32>, tensor<f32>) attributes {tf.entry_function = {inputs = "in0,in1", outputs = "out0,out1"}} {
    %0:2 = stablehlo.while(%iterArg = %arg0, %iterArg_0 = %arg1) : tensor<f32>, tensor<f32>
    cond {
      %1 = stablehlo.compare LT, %iterArg, %iterArg_0 : (tensor<f32>, tensor<f32>) -> tensor<i1> loc(#loc7)
      stablehlo.return %1 : tensor<i1> loc(#loc)
    } do {
      %1 = stablehlo.add %iterArg, %iterArg_0 : tensor<f32> loc(#loc8)
      stablehlo.return %1, %iterArg_0 : tensor<f32>, tensor<f32> loc(#loc)
    } loc(#loc9)
    return %0#0, %0#1 : tensor<f32>, tensor<f32> loc(#loc)
  } loc(#loc1)
} loc(#loc)
#loc4 = loc("vhlo.compare_v1"(#loc))
#loc5 = loc("vhlo.add_v1"(#loc))
#loc7 = loc(fused<"tflite.subgraph=1.op=0:STABLEHLO_COMPARE">[#loc4])
#loc8 = loc(fused<"tflite.subgraph=2.op=0:STABLEHLO_ADD">[#loc5])
