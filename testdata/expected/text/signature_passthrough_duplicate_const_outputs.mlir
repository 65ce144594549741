// default
module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {CONVERSION_METADATA = "\10\00\00\00\00\00\00\00\08\00\0E\00\08\00\04\00\08\00\00\00\10\00\00\00$\00\00\00\00\00\06\00\08\00\04\00\06\00\00\00\04\00\00\00\00\00\00\00\0C\00\18\00\14\00\10\00\0C\00\04\00\0C\00\00\00B\D1\1D\CCX\E2\A3\CA\03\00\00\00\02\00\00\00\04\00\00\00\06\00\00\002.22.0\00\00", min_runtime_version = "1.5.0\00\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<2x4xf32>, %arg1: tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>, tensor<2xi32>) attributes {tf.entry_function = {inputs = "x,unused", outputs = "x,Identity_1,Identity_1,Identity_3"}} {
    %0 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32> loc(fused<{tflir.tensor = 2}>["arith.constant"])
    %1 = tfl.add(%arg0, %0) <{fused_activation_function = "NONE"}> : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
    %2 = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32> loc(fused<{tflir.tensor = 3}>[unknown])
    return %arg0, %1, %1, %2 : tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>, tensor<2xi32> loc(fused<{tflir.subgraph = 0}>[unknown])
  }
} loc(fused<{tflir.faults = [], tflir.metadata = [{buffer = 6, name = "min_runtime_version", over = "788ed60e5480a33f"}, {buffer = 7, name = "CONVERSION_METADATA"}]}>[unknown])
// -----
// plain
module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {CONVERSION_METADATA = "\10\00\00\00\00\00\00\00\08\00\0E\00\08\00\04\00\08\00\00\00\10\00\00\00$\00\00\00\00\00\06\00\08\00\04\00\06\00\00\00\04\00\00\00\00\00\00\00\0C\00\18\00\14\00\10\00\0C\00\04\00\0C\00\00\00B\D1\1D\CCX\E2\A3\CA\03\00\00\00\02\00\00\00\04\00\00\00\06\00\00\002.22.0\00\00", min_runtime_version = "1.5.0\00\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32} {
  func.func @main(%arg0: tensor<2x4xf32>, %arg1: tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>, tensor<2xi32>) attributes {tf.entry_function = {inputs = "x,unused", outputs = "x,Identity_1,Identity_1,Identity_3"}} {
    %0 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = tfl.add(%arg0, %0) <{fused_activation_function = "NONE"}> : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
    %2 = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
    return %arg0, %1, %1, %2 : tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>, tensor<2xi32>
  }
}
// -----
// generic
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<2x4xf32>, tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>, tensor<2xi32>), sym_name = "main"}> ({
  ^bb0(%arg0: tensor<2x4xf32>, %arg1: tensor<2x4xf32>):
    %0 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32> loc(fused<{tflir.tensor = 2}>["arith.constant"])
    %1 = "tfl.add"(%arg0, %0) <{fused_activation_function = "NONE"}> : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
    %2 = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32> loc(fused<{tflir.tensor = 3}>[unknown])
    "func.return"(%arg0, %1, %1, %2) : (tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>, tensor<2xi32>) -> () loc(fused<{tflir.subgraph = 0}>[unknown])
  }) {tf.entry_function = {inputs = "x,unused", outputs = "x,Identity_1,Identity_1,Identity_3"}} : () -> ()
}) {tfl.description = "MLIR Converted.", tfl.metadata = {CONVERSION_METADATA = "\10\00\00\00\00\00\00\00\08\00\0E\00\08\00\04\00\08\00\00\00\10\00\00\00$\00\00\00\00\00\06\00\08\00\04\00\06\00\00\00\04\00\00\00\00\00\00\00\0C\00\18\00\14\00\10\00\0C\00\04\00\0C\00\00\00B\D1\1D\CCX\E2\A3\CA\03\00\00\00\02\00\00\00\04\00\00\00\06\00\00\002.22.0\00\00", min_runtime_version = "1.5.0\00\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32, tflir.format = 1 : i32} : () -> () loc(fused<{tflir.faults = [], tflir.metadata = [{buffer = 6, name = "min_runtime_version", over = "788ed60e5480a33f"}, {buffer = 7, name = "CONVERSION_METADATA"}]}>[unknown])
// -----
// debuginfo
#loc = loc("model.tflite":0:0)
#loc1 = loc("main"(#loc))
module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {CONVERSION_METADATA = "\10\00\00\00\00\00\00\00\08\00\0E\00\08\00\04\00\08\00\00\00\10\00\00\00$\00\00\00\00\00\06\00\08\00\04\00\06\00\00\00\04\00\00\00\00\00\00\00\0C\00\18\00\14\00\10\00\0C\00\04\00\0C\00\00\00B\D1\1D\CCX\E2\A3\CA\03\00\00\00\02\00\00\00\04\00\00\00\06\00\00\002.22.0\00\00", min_runtime_version = "1.5.0\00\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32} {
  func.func @main(%arg0: tensor<2x4xf32> loc("main"(#loc)), %arg1: tensor<2x4xf32> loc("main"(#loc))) -> (tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>, tensor<2xi32>) attributes {tf.entry_function = {inputs = "x,unused", outputs = "x,Identity_1,Identity_1,Identity_3"}} {
    %0 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32> loc(#loc5)
    %1 = tfl.add(%arg0, %0) <{fused_activation_function = "NONE"}> : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32> loc(#loc6)
    %2 = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32> loc(#loc7)
    return %arg0, %1, %1, %2 : tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>, tensor<2xi32> loc(#loc)
  } loc(#loc1)
} loc(#loc)
#loc2 = loc("arith.constant"(#loc))
#loc3 = loc("Identity_1"(#loc))
#loc4 = loc("Identity_3"(#loc))
#loc5 = loc(fused<"tflite.subgraph=0.tensor=2:CONST">[#loc2])
#loc6 = loc(fused<"tflite.subgraph=0.op=0:ADD">[#loc3])
#loc7 = loc(fused<"tflite.subgraph=0.tensor=3:CONST">[#loc4])
