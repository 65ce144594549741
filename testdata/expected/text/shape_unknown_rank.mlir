// default
module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {CONVERSION_METADATA = "\10\00\00\00\00\00\00\00\08\00\0E\00\08\00\04\00\08\00\00\00\10\00\00\00$\00\00\00\00\00\06\00\08\00\04\00\06\00\00\00\04\00\00\00\00\00\00\00\0C\00\18\00\14\00\10\00\0C\00\04\00\0C\00\00\00D\81\0E0F\92m#\03\00\00\00\02\00\00\00\04\00\00\00\06\00\00\002.22.0\00\00", min_runtime_version = "1.14.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<*xf32>) -> (tensor<*xf32>, tensor<i32>, tensor<?xi32>) attributes {tf.entry_function = {inputs = "x", outputs = "Identity,Identity_1,Identity_2"}} {
    %0 = "tfl.rank"(%arg0) : (tensor<*xf32>) -> tensor<i32>
    %1 = "tfl.shape"(%arg0) : (tensor<*xf32>) -> tensor<?xi32>
    %2 = tfl.add %arg0, %arg0 {fused_activation_function = "NONE"} : tensor<*xf32>
    return %2, %0, %1 : tensor<*xf32>, tensor<i32>, tensor<?xi32> loc(fused<{tflir.subgraph = 0}>[unknown])
  }
} loc(fused<{tflir.faults = [], tflir.metadata = [{buffer = 5, name = "min_runtime_version", over = "0c814bb277229d9a"}, {buffer = 6, name = "CONVERSION_METADATA"}]}>[unknown])
// -----
// plain
module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {CONVERSION_METADATA = "\10\00\00\00\00\00\00\00\08\00\0E\00\08\00\04\00\08\00\00\00\10\00\00\00$\00\00\00\00\00\06\00\08\00\04\00\06\00\00\00\04\00\00\00\00\00\00\00\0C\00\18\00\14\00\10\00\0C\00\04\00\0C\00\00\00D\81\0E0F\92m#\03\00\00\00\02\00\00\00\04\00\00\00\06\00\00\002.22.0\00\00", min_runtime_version = "1.14.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32} {
  func.func @main(%arg0: tensor<*xf32>) -> (tensor<*xf32>, tensor<i32>, tensor<?xi32>) attributes {tf.entry_function = {inputs = "x", outputs = "Identity,Identity_1,Identity_2"}} {
    %0 = "tfl.rank"(%arg0) : (tensor<*xf32>) -> tensor<i32>
    %1 = "tfl.shape"(%arg0) : (tensor<*xf32>) -> tensor<?xi32>
    %2 = tfl.add %arg0, %arg0 {fused_activation_function = "NONE"} : tensor<*xf32>
    return %2, %0, %1 : tensor<*xf32>, tensor<i32>, tensor<?xi32>
  }
}
// -----
// generic
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<*xf32>) -> (tensor<*xf32>, tensor<i32>, tensor<?xi32>), sym_name = "main"}> ({
  ^bb0(%arg0: tensor<*xf32>):
    %0 = "tfl.rank"(%arg0) : (tensor<*xf32>) -> tensor<i32>
    %1 = "tfl.shape"(%arg0) : (tensor<*xf32>) -> tensor<?xi32>
    %2 = "tfl.add"(%arg0, %arg0) <{fused_activation_function = "NONE"}> : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
    "func.return"(%2, %0, %1) : (tensor<*xf32>, tensor<i32>, tensor<?xi32>) -> () loc(fused<{tflir.subgraph = 0}>[unknown])
  }) {tf.entry_function = {inputs = "x", outputs = "Identity,Identity_1,Identity_2"}} : () -> ()
}) {tfl.description = "MLIR Converted.", tfl.metadata = {CONVERSION_METADATA = "\10\00\00\00\00\00\00\00\08\00\0E\00\08\00\04\00\08\00\00\00\10\00\00\00$\00\00\00\00\00\06\00\08\00\04\00\06\00\00\00\04\00\00\00\00\00\00\00\0C\00\18\00\14\00\10\00\0C\00\04\00\0C\00\00\00D\81\0E0F\92m#\03\00\00\00\02\00\00\00\04\00\00\00\06\00\00\002.22.0\00\00", min_runtime_version = "1.14.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32, tflir.format = 1 : i32} : () -> () loc(fused<{tflir.faults = [], tflir.metadata = [{buffer = 5, name = "min_runtime_version", over = "0c814bb277229d9a"}, {buffer = 6, name = "CONVERSION_METADATA"}]}>[unknown])
// -----
// debuginfo
#loc = loc("model.tflite":0:0)
#loc1 = loc("main"(#loc))
module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {CONVERSION_METADATA = "\10\00\00\00\00\00\00\00\08\00\0E\00\08\00\04\00\08\00\00\00\10\00\00\00$\00\00\00\00\00\06\00\08\00\04\00\06\00\00\00\04\00\00\00\00\00\00\00\0C\00\18\00\14\00\10\00\0C\00\04\00\0C\00\00\00D\81\0E0F\92m#\03\00\00\00\02\00\00\00\04\00\00\00\06\00\00\002.22.0\00\00", min_runtime_version = "1.14.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32} {
  func.func @main(%arg0: tensor<*xf32> loc("main"(#loc))) -> (tensor<*xf32>, tensor<i32>, tensor<?xi32>) attributes {tf.entry_function = {inputs = "x", outputs = "Identity,Identity_1,Identity_2"}} {
    %0 = "tfl.rank"(%arg0) : (tensor<*xf32>) -> tensor<i32> loc(#loc5)
    %1 = "tfl.shape"(%arg0) : (tensor<*xf32>) -> tensor<?xi32> loc(#loc6)
    %2 = tfl.add %arg0, %arg0 {fused_activation_function = "NONE"} : tensor<*xf32> loc(#loc7)
    return %2, %0, %1 : tensor<*xf32>, tensor<i32>, tensor<?xi32> loc(#loc)
  } loc(#loc1)
} loc(#loc)
#loc2 = loc("Identity_1"(#loc))
#loc3 = loc("Identity_2"(#loc))
#loc4 = loc("Identity"(#loc))
#loc5 = loc(fused<"tflite.subgraph=0.op=0:RANK">[#loc2])
#loc6 = loc(fused<"tflite.subgraph=0.op=1:SHAPE">[#loc3])
#loc7 = loc(fused<"tflite.subgraph=0.op=2:ADD">[#loc4])
