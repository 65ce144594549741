// default
module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {CONVERSION_METADATA = "\10\00\00\00\00\00\00\00\08\00\0E\00\08\00\04\00\08\00\00\00\10\00\00\00$\00\00\00\00\00\06\00\08\00\04\00\06\00\00\00\04\00\00\00\00\00\00\00\0C\00\18\00\14\00\10\00\0C\00\04\00\0C\00\00\00{\1Ef\16U@E\F0\03\00\00\00\02\00\00\00\04\00\00\00\06\00\00\002.22.0\00\00", min_runtime_version = "1.15.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<i1>, %arg1: tensor<2x4xf32>) -> tensor<2x4xf32> attributes {tf.entry_function = {inputs = "p,x", outputs = "Identity"}} {
    %0 = "tf.If"(%arg0, %arg1) <{else_branch = @cond_false_50, is_stateless = false, then_branch = @cond_true_40}> : (tensor<i1>, tensor<2x4xf32>) -> tensor<2x4xf32>
    return %0 : tensor<2x4xf32> loc(fused<{tflir.subgraph = 0}>[unknown])
  }
  func.func private @cond_false_50(%arg0: tensor<2x4xf32> loc("cond_false_50_arg0")) -> tensor<2x4xf32> {
    %0 = tfl.mul %arg0, %arg0 {fused_activation_function = "NONE"} : tensor<2x4xf32> loc("cond/mul")
    return %0 : tensor<2x4xf32> loc(fused<{tflir.first_buffer = 4}>[unknown])
  }
  func.func private @cond_true_40(%arg0: tensor<2x4xf32> loc("cond_true_40_arg0")) -> tensor<2x4xf32> {
    %0 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32> loc("cond/add/y")
    %1 = tfl.add(%arg0, %0) <{fused_activation_function = "NONE"}> : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32> loc("cond/add")
    return %1 : tensor<2x4xf32> loc(fused<{tflir.first_buffer = 6}>[unknown])
  }
} loc(fused<{tflir.faults = [], tflir.metadata = [{buffer = 9, name = "min_runtime_version", over = "925fe3ce776777cb"}, {buffer = 10, name = "CONVERSION_METADATA"}]}>[unknown])
// -----
// plain
module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {CONVERSION_METADATA = "\10\00\00\00\00\00\00\00\08\00\0E\00\08\00\04\00\08\00\00\00\10\00\00\00$\00\00\00\00\00\06\00\08\00\04\00\06\00\00\00\04\00\00\00\00\00\00\00\0C\00\18\00\14\00\10\00\0C\00\04\00\0C\00\00\00{\1Ef\16U@E\F0\03\00\00\00\02\00\00\00\04\00\00\00\06\00\00\002.22.0\00\00", min_runtime_version = "1.15.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32} {
  func.func @main(%arg0: tensor<i1>, %arg1: tensor<2x4xf32>) -> tensor<2x4xf32> attributes {tf.entry_function = {inputs = "p,x", outputs = "Identity"}} {
    %0 = "tf.If"(%arg0, %arg1) <{else_branch = @cond_false_50, is_stateless = false, then_branch = @cond_true_40}> : (tensor<i1>, tensor<2x4xf32>) -> tensor<2x4xf32>
    return %0 : tensor<2x4xf32>
  }
  func.func private @cond_false_50(%arg0: tensor<2x4xf32>) -> tensor<2x4xf32> {
    %0 = tfl.mul %arg0, %arg0 {fused_activation_function = "NONE"} : tensor<2x4xf32>
    return %0 : tensor<2x4xf32>
  }
  func.func private @cond_true_40(%arg0: tensor<2x4xf32>) -> tensor<2x4xf32> {
    %0 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = tfl.add(%arg0, %0) <{fused_activation_function = "NONE"}> : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
    return %1 : tensor<2x4xf32>
  }
}
// -----
// generic
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<i1>, tensor<2x4xf32>) -> tensor<2x4xf32>, sym_name = "main"}> ({
  ^bb0(%arg2: tensor<i1>, %arg3: tensor<2x4xf32>):
    %3 = "tf.If"(%arg2, %arg3) <{else_branch = @cond_false_50, is_stateless = false, then_branch = @cond_true_40}> : (tensor<i1>, tensor<2x4xf32>) -> tensor<2x4xf32>
    "func.return"(%3) : (tensor<2x4xf32>) -> () loc(fused<{tflir.subgraph = 0}>[unknown])
  }) {tf.entry_function = {inputs = "p,x", outputs = "Identity"}} : () -> ()
  "func.func"() <{function_type = (tensor<2x4xf32>) -> tensor<2x4xf32>, sym_name = "cond_false_50", sym_visibility = "private"}> ({
  ^bb0(%arg1: tensor<2x4xf32> loc("cond_false_50_arg0")):
    %2 = "tfl.mul"(%arg1, %arg1) <{fused_activation_function = "NONE"}> : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32> loc("cond/mul")
    "func.return"(%2) : (tensor<2x4xf32>) -> () loc(fused<{tflir.first_buffer = 4}>[unknown])
  }) : () -> ()
  "func.func"() <{function_type = (tensor<2x4xf32>) -> tensor<2x4xf32>, sym_name = "cond_true_40", sym_visibility = "private"}> ({
  ^bb0(%arg0: tensor<2x4xf32> loc("cond_true_40_arg0")):
    %0 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32> loc("cond/add/y")
    %1 = "tfl.add"(%arg0, %0) <{fused_activation_function = "NONE"}> : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32> loc("cond/add")
    "func.return"(%1) : (tensor<2x4xf32>) -> () loc(fused<{tflir.first_buffer = 6}>[unknown])
  }) : () -> ()
}) {tfl.description = "MLIR Converted.", tfl.metadata = {CONVERSION_METADATA = "\10\00\00\00\00\00\00\00\08\00\0E\00\08\00\04\00\08\00\00\00\10\00\00\00$\00\00\00\00\00\06\00\08\00\04\00\06\00\00\00\04\00\00\00\00\00\00\00\0C\00\18\00\14\00\10\00\0C\00\04\00\0C\00\00\00{\1Ef\16U@E\F0\03\00\00\00\02\00\00\00\04\00\00\00\06\00\00\002.22.0\00\00", min_runtime_version = "1.15.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32, tflir.format = 1 : i32} : () -> () loc(fused<{tflir.faults = [], tflir.metadata = [{buffer = 9, name = "min_runtime_version", over = "925fe3ce776777cb"}, {buffer = 10, name = "CONVERSION_METADATA"}]}>[unknown])
// -----
// debuginfo
#loc = loc("model.tflite":0:0)
#loc1 = loc("main"(#loc))
#loc3 = loc("cond_false_50"(#loc))
#loc5 = loc("cond_true_40"(#loc))
module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {CONVERSION_METADATA = "\10\00\00\00\00\00\00\00\08\00\0E\00\08\00\04\00\08\00\00\00\10\00\00\00$\00\00\00\00\00\06\00\08\00\04\00\06\00\00\00\04\00\00\00\00\00\00\00\0C\00\18\00\14\00\10\00\0C\00\04\00\0C\00\00\00{\1Ef\16U@E\F0\03\00\00\00\02\00\00\00\04\00\00\00\06\00\00\002.22.0\00\00", min_runtime_version = "1.15.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32} {
  func.func @main(%arg0: tensor<i1> loc("main"(#loc)), %arg1: tensor<2x4xf32> loc("main"(#loc))) -> tensor<2x4xf32> attributes {tf.entry_function = {inputs = "p,x", outputs = "Identity"}} {
    %0 = "tf.If"(%arg0, %arg1) <{else_branch = @cond_false_50, is_stateless = false, then_branch = @cond_true_40}> : (tensor<i1>, tensor<2x4xf32>) -> tensor<2x4xf32> loc(#loc8)
    return %0 : tensor<2x4xf32> loc(#loc)
  } loc(#loc1)
  func.func private @cond_false_50(%arg0: tensor<2x4xf32> loc("cond_false_50"(#loc))) -> tensor<2x4xf32> {
    %0 = tfl.mul %arg0, %arg0 {fused_activation_function = "NONE"} : tensor<2x4xf32> loc(#loc9)
    return %0 : tensor<2x4xf32> loc(#loc)
  } loc(#loc3)
  func.func private @cond_true_40(%arg0: tensor<2x4xf32> loc("cond_true_40"(#loc))) -> tensor<2x4xf32> {
    %0 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32> loc(#loc10)
    %1 = tfl.add(%arg0, %0) <{fused_activation_function = "NONE"}> : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32> loc(#loc11)
    return %1 : tensor<2x4xf32> loc(#loc)
  } loc(#loc5)
} loc(#loc)
#loc2 = loc("Identity"(#loc))
#loc4 = loc("cond/mul"(#loc))
#loc6 = loc("cond/add/y"(#loc))
#loc7 = loc("cond/add"(#loc))
#loc8 = loc(fused<"tflite.subgraph=0.op=0:IF">[#loc2])
#loc9 = loc(fused<"tflite.subgraph=1.op=0:MUL">[#loc4])
#loc10 = loc(fused<"tflite.subgraph=2.tensor=1:CONST">[#loc6])
#loc11 = loc(fused<"tflite.subgraph=2.op=0:ADD">[#loc7])
