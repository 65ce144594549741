// default
module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {CONVERSION_METADATA = "\10\00\00\00\00\00\00\00\08\00\0E\00\08\00\04\00\08\00\00\00\10\00\00\00$\00\00\00\00\00\06\00\08\00\04\00\06\00\00\00\04\00\00\00\00\00\00\00\0C\00\18\00\14\00\10\00\0C\00\04\00\0C\00\00\00}_w\D8\F8\DD\CC9\03\00\00\00\02\00\00\00\04\00\00\00\06\00\00\002.22.0\00\00", min_runtime_version = "1.15.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<2x4xf32> loc(fused<{tflir.tensor = 0}>[unknown])) -> tensor<?x4xf32> attributes {tf.entry_function = {inputs = "x", outputs = "Identity"}} {
    %0 = "tfl.pseudo_const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32> loc(fused<{tflir.tensor = 1}>["while/concat/axis"])
    %1:2 = "tfl.while"(%0, %arg0) ({
    ^bb0(%arg1: tensor<i32>, %arg2: tensor<?x4xf32>):
      %2 = func.call @while_cond(%arg1, %arg2) : (tensor<i32>, tensor<?x4xf32>) -> tensor<i1>
      "tfl.yield"(%2) : (tensor<i1>) -> ()
    }, {
    ^bb0(%arg1: tensor<i32>, %arg2: tensor<?x4xf32>):
      %2:2 = func.call @while_body(%arg1, %arg2) : (tensor<i32>, tensor<?x4xf32>) -> (tensor<i32>, tensor<?x4xf32>)
      "tfl.yield"(%2#0, %2#1) : (tensor<i32>, tensor<?x4xf32>) -> ()
    }) : (tensor<i32>, tensor<2x4xf32>) -> (tensor<i32>, tensor<?x4xf32>) loc(fused<{tflir.results = [{tflir.tensor = 2}, {tflir.tensor = 3}]}>["while", "Identity"])
    return %1#1 : tensor<?x4xf32> loc(fused<{tflir.subgraph = 0}>[unknown])
  }
  func.func private @while_cond(%arg0: tensor<i32> loc("while_cond_arg0"), %arg1: tensor<?x4xf32> loc("while_cond_arg1")) -> tensor<i1> {
    %0 = "tfl.pseudo_const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32> loc("while/Less/y")
    %1 = tfl.less(%arg0, %0) : (tensor<i32>, tensor<i32>) -> tensor<i1> loc("while/Less")
    return %1 : tensor<i1> loc(fused<{tflir.first_buffer = 5}>[unknown])
  }
  func.func private @while_body(%arg0: tensor<i32> loc("while_body_arg0"), %arg1: tensor<?x4xf32> loc("while_body_arg1")) -> (tensor<i32>, tensor<?x4xf32>) {
    %0 = "tfl.pseudo_const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32> loc("arith.constant")
    %1 = tfl.add %arg0, %0 {fused_activation_function = "NONE"} : tensor<i32> loc("while/add")
    %2 = "tfl.concatenation"(%arg1, %arg1) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32> loc("while/concat")
    return %1, %2 : tensor<i32>, tensor<?x4xf32> loc(fused<{tflir.first_buffer = 9}>[unknown])
  }
} loc(fused<{tflir.faults = [], tflir.metadata = [{buffer = 14, name = "min_runtime_version", over = "925fe3ce776777cb"}, {buffer = 15, name = "CONVERSION_METADATA"}]}>[unknown])
// -----
// plain
module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {CONVERSION_METADATA = "\10\00\00\00\00\00\00\00\08\00\0E\00\08\00\04\00\08\00\00\00\10\00\00\00$\00\00\00\00\00\06\00\08\00\04\00\06\00\00\00\04\00\00\00\00\00\00\00\0C\00\18\00\14\00\10\00\0C\00\04\00\0C\00\00\00}_w\D8\F8\DD\CC9\03\00\00\00\02\00\00\00\04\00\00\00\06\00\00\002.22.0\00\00", min_runtime_version = "1.15.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32} {
  func.func @main(%arg0: tensor<2x4xf32>) -> tensor<?x4xf32> attributes {tf.entry_function = {inputs = "x", outputs = "Identity"}} {
    %0 = "tfl.pseudo_const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %1:2 = "tfl.while"(%0, %arg0) ({
    ^bb0(%arg1: tensor<i32>, %arg2: tensor<?x4xf32>):
      %2 = func.call @while_cond(%arg1, %arg2) : (tensor<i32>, tensor<?x4xf32>) -> tensor<i1>
      "tfl.yield"(%2) : (tensor<i1>) -> ()
    }, {
    ^bb0(%arg1: tensor<i32>, %arg2: tensor<?x4xf32>):
      %2:2 = func.call @while_body(%arg1, %arg2) : (tensor<i32>, tensor<?x4xf32>) -> (tensor<i32>, tensor<?x4xf32>)
      "tfl.yield"(%2#0, %2#1) : (tensor<i32>, tensor<?x4xf32>) -> ()
    }) : (tensor<i32>, tensor<2x4xf32>) -> (tensor<i32>, tensor<?x4xf32>)
    return %1#1 : tensor<?x4xf32>
  }
  func.func private @while_cond(%arg0: tensor<i32>, %arg1: tensor<?x4xf32>) -> tensor<i1> {
    %0 = "tfl.pseudo_const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
    %1 = tfl.less(%arg0, %0) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    return %1 : tensor<i1>
  }
  func.func private @while_body(%arg0: tensor<i32>, %arg1: tensor<?x4xf32>) -> (tensor<i32>, tensor<?x4xf32>) {
    %0 = "tfl.pseudo_const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
    %1 = tfl.add %arg0, %0 {fused_activation_function = "NONE"} : tensor<i32>
    %2 = "tfl.concatenation"(%arg1, %arg1) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
    return %1, %2 : tensor<i32>, tensor<?x4xf32>
  }
}
// -----
// generic
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<2x4xf32>) -> tensor<?x4xf32>, sym_name = "main"}> ({
  ^bb0(%arg4: tensor<2x4xf32> loc(fused<{tflir.tensor = 0}>[unknown])):
    %5 = "tfl.pseudo_const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32> loc(fused<{tflir.tensor = 1}>["while/concat/axis"])
    %6:2 = "tfl.while"(%5, %arg4) ({
    ^bb0(%arg7: tensor<i32>, %arg8: tensor<?x4xf32>):
      %8 = "func.call"(%arg7, %arg8) <{callee = @while_cond}> : (tensor<i32>, tensor<?x4xf32>) -> tensor<i1>
      "tfl.yield"(%8) : (tensor<i1>) -> ()
    }, {
    ^bb0(%arg5: tensor<i32>, %arg6: tensor<?x4xf32>):
      %7:2 = "func.call"(%arg5, %arg6) <{callee = @while_body}> : (tensor<i32>, tensor<?x4xf32>) -> (tensor<i32>, tensor<?x4xf32>)
      "tfl.yield"(%7#0, %7#1) : (tensor<i32>, tensor<?x4xf32>) -> ()
    }) : (tensor<i32>, tensor<2x4xf32>) -> (tensor<i32>, tensor<?x4xf32>) loc(fused<{tflir.results = [{tflir.tensor = 2}, {tflir.tensor = 3}]}>["while", "Identity"])
    "func.return"(%6#1) : (tensor<?x4xf32>) -> () loc(fused<{tflir.subgraph = 0}>[unknown])
  }) {tf.entry_function = {inputs = "x", outputs = "Identity"}} : () -> ()
  "func.func"() <{function_type = (tensor<i32>, tensor<?x4xf32>) -> tensor<i1>, sym_name = "while_cond", sym_visibility = "private"}> ({
  ^bb0(%arg2: tensor<i32> loc("while_cond_arg0"), %arg3: tensor<?x4xf32> loc("while_cond_arg1")):
    %3 = "tfl.pseudo_const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32> loc("while/Less/y")
    %4 = "tfl.less"(%arg2, %3) : (tensor<i32>, tensor<i32>) -> tensor<i1> loc("while/Less")
    "func.return"(%4) : (tensor<i1>) -> () loc(fused<{tflir.first_buffer = 5}>[unknown])
  }) : () -> ()
  "func.func"() <{function_type = (tensor<i32>, tensor<?x4xf32>) -> (tensor<i32>, tensor<?x4xf32>), sym_name = "while_body", sym_visibility = "private"}> ({
  ^bb0(%arg0: tensor<i32> loc("while_body_arg0"), %arg1: tensor<?x4xf32> loc("while_body_arg1")):
    %0 = "tfl.pseudo_const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32> loc("arith.constant")
    %1 = "tfl.add"(%arg0, %0) <{fused_activation_function = "NONE"}> : (tensor<i32>, tensor<i32>) -> tensor<i32> loc("while/add")
    %2 = "tfl.concatenation"(%arg1, %arg1) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32> loc("while/concat")
    "func.return"(%1, %2) : (tensor<i32>, tensor<?x4xf32>) -> () loc(fused<{tflir.first_buffer = 9}>[unknown])
  }) : () -> ()
}) {tfl.description = "MLIR Converted.", tfl.metadata = {CONVERSION_METADATA = "\10\00\00\00\00\00\00\00\08\00\0E\00\08\00\04\00\08\00\00\00\10\00\00\00$\00\00\00\00\00\06\00\08\00\04\00\06\00\00\00\04\00\00\00\00\00\00\00\0C\00\18\00\14\00\10\00\0C\00\04\00\0C\00\00\00}_w\D8\F8\DD\CC9\03\00\00\00\02\00\00\00\04\00\00\00\06\00\00\002.22.0\00\00", min_runtime_version = "1.15.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32, tflir.format = 1 : i32} : () -> () loc(fused<{tflir.faults = [], tflir.metadata = [{buffer = 14, name = "min_runtime_version", over = "925fe3ce776777cb"}, {buffer = 15, name = "CONVERSION_METADATA"}]}>[unknown])
// -----
// debuginfo
#loc = loc("model.tflite":0:0)
#loc1 = loc("main"(#loc))
#loc3 = loc("while"(#loc))
#loc4 = loc("Identity"(#loc))
#loc5 = loc("while_cond"(#loc))
#loc8 = loc("while_body"(#loc))
#loc13 = loc(fused[#loc3, #loc4])
#loc19 = loc(fused<"tflite.subgraph=0.op=0:WHILE">[#loc13])
module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {CONVERSION_METADATA = "\10\00\00\00\00\00\00\00\08\00\0E\00\08\00\04\00\08\00\00\00\10\00\00\00$\00\00\00\00\00\06\00\08\00\04\00\06\00\00\00\04\00\00\00\00\00\00\00\0C\00\18\00\14\00\10\00\0C\00\04\00\0C\00\00\00}_w\D8\F8\DD\CC9\03\00\00\00\02\00\00\00\04\00\00\00\06\00\00\002.22.0\00\00", min_runtime_version = "1.15.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32} {
  func.func @main(%arg0: tensor<2x4xf32> loc("main"(#loc))) -> tensor<?x4xf32> attributes {tf.entry_function = {inputs = "x", outputs = "Identity"}} {
    %0 = "tfl.pseudo_const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32> loc(#loc12)
    %1:2 = "tfl.while"(%0, %arg0) ({
    ^bb0(%arg1: tensor<i32> loc(fused<"tflite.subgraph=0.op=0:WHILE">[#loc13]), %arg2: tensor<?x4xf32> loc(fused<"tflite.subgraph=0.op=0:WHILE">[#loc13])):
      %2 = func.call @while_cond(%arg1, %arg2) : (tensor<i32>, tensor<?x4xf32>) -> tensor<i1> loc(#loc19)
      "tfl.yield"(%2) : (tensor<i1>) -> () loc(#loc19)
    }, {
    ^bb0(%arg1: tensor<i32> loc(fused<"tflite.subgraph=0.op=0:WHILE">[#loc13]), %arg2: tensor<?x4xf32> loc(fused<"tflite.subgraph=0.op=0:WHILE">[#loc13])):
      %2:2 = func.call @while_body(%arg1, %arg2) : (tensor<i32>, tensor<?x4xf32>) -> (tensor<i32>, tensor<?x4xf32>) loc(#loc19)
      "tfl.yield"(%2#0, %2#1) : (tensor<i32>, tensor<?x4xf32>) -> () loc(#loc19)
    }) : (tensor<i32>, tensor<2x4xf32>) -> (tensor<i32>, tensor<?x4xf32>) loc(#loc19)
    return %1#1 : tensor<?x4xf32> loc(#loc)
  } loc(#loc1)
  func.func private @while_cond(%arg0: tensor<i32> loc("while_cond"(#loc)), %arg1: tensor<?x4xf32> loc("while_cond"(#loc))) -> tensor<i1> {
    %0 = "tfl.pseudo_const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32> loc(#loc14)
    %1 = tfl.less(%arg0, %0) : (tensor<i32>, tensor<i32>) -> tensor<i1> loc(#loc15)
    return %1 : tensor<i1> loc(#loc)
  } loc(#loc5)
  func.func private @while_body(%arg0: tensor<i32> loc("while_body"(#loc)), %arg1: tensor<?x4xf32> loc("while_body"(#loc))) -> (tensor<i32>, tensor<?x4xf32>) {
    %0 = "tfl.pseudo_const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32> loc(#loc16)
    %1 = tfl.add %arg0, %0 {fused_activation_function = "NONE"} : tensor<i32> loc(#loc17)
    %2 = "tfl.concatenation"(%arg1, %arg1) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32> loc(#loc18)
    return %1, %2 : tensor<i32>, tensor<?x4xf32> loc(#loc)
  } loc(#loc8)
} loc(#loc)
#loc2 = loc("while/concat/axis"(#loc))
#loc6 = loc("while/Less/y"(#loc))
#loc7 = loc("while/Less"(#loc))
#loc9 = loc("arith.constant"(#loc))
#loc10 = loc("while/add"(#loc))
#loc11 = loc("while/concat"(#loc))
#loc12 = loc(fused<"tflite.subgraph=0.tensor=1:CONST">[#loc2])
#loc14 = loc(fused<"tflite.subgraph=1.tensor=2:CONST">[#loc6])
#loc15 = loc(fused<"tflite.subgraph=1.op=0:LESS">[#loc7])
#loc16 = loc(fused<"tflite.subgraph=2.tensor=2:CONST">[#loc9])
#loc17 = loc(fused<"tflite.subgraph=2.op=0:ADD">[#loc10])
#loc18 = loc(fused<"tflite.subgraph=2.op=1:CONCATENATION">[#loc11])
