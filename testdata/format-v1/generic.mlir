"builtin.module"() ({
  "func.func"() <{function_type = (tensor<i32>, tensor<2x4xf32>) -> tensor<2x4xf32>, sym_name = "main"}> ({
  ^bb0(%arg28: tensor<i32> loc(fused<{tflir.tensor = 0}>[unknown]), %arg29: tensor<2x4xf32> loc(fused<{tflir.tensor = 1}>[unknown])):
    %15 = "tfl.pseudo_const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32> loc(fused<{tflir.tensor = 2}>["arith.constant"])
    %16:4 = "tfl.while"(%15, %15, %arg29, %arg28) ({
    ^bb0(%arg34: tensor<i32>, %arg35: tensor<i32>, %arg36: tensor<2x4xf32>, %arg37: tensor<i32>):
      %18 = "func.call"(%arg34, %arg35, %arg36, %arg37) <{callee = @while_cond}> : (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>) -> tensor<i1>
      "tfl.yield"(%18) : (tensor<i1>) -> ()
    }, {
    ^bb0(%arg30: tensor<i32>, %arg31: tensor<i32>, %arg32: tensor<2x4xf32>, %arg33: tensor<i32>):
      %17:4 = "func.call"(%arg30, %arg31, %arg32, %arg33) <{callee = @while_body}> : (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>) -> (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>)
      "tfl.yield"(%17#0, %17#1, %17#2, %17#3) : (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>) -> ()
    }) : (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>) -> (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>) loc(fused<{tflir.results = [{tflir.tensor = 3}, {tflir.tensor = 4}, {tflir.tensor = 5}, {tflir.tensor = 6}]}>["while", "while1", "Identity", "while2"])
    "func.return"(%16#2) : (tensor<2x4xf32>) -> () loc(fused<{tflir.subgraph = 0}>[unknown])
  }) {tf.entry_function = {inputs = "n,x", outputs = "Identity"}} : () -> ()
  "func.func"() <{function_type = (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>, tensor<2x4xf32>) -> tensor<i1>, sym_name = "while/while_cond", sym_visibility = "private"}> ({
  ^bb0(%arg23: tensor<i32> loc("while/while_cond_arg0"), %arg24: tensor<i32> loc("while/while_cond_arg1"), %arg25: tensor<2x4xf32> loc("while/while_cond_arg2"), %arg26: tensor<i32> loc("while/while_cond_arg3"), %arg27: tensor<2x4xf32> loc("while/while_cond_arg4")):
    %14 = "tfl.less"(%arg24, %arg26) : (tensor<i32>, tensor<i32>) -> tensor<i1> loc("while/while/Less")
    "func.return"(%14) : (tensor<i1>) -> () loc(fused<{tflir.first_buffer = 8}>[unknown])
  }) : () -> ()
  "func.func"() <{function_type = (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>, tensor<2x4xf32>) -> (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>, tensor<2x4xf32>), sym_name = "while/while_body", sym_visibility = "private"}> ({
  ^bb0(%arg18: tensor<i32> loc("while/while_body_arg0"), %arg19: tensor<i32> loc("while/while_body_arg1"), %arg20: tensor<2x4xf32> loc("while/while_body_arg2"), %arg21: tensor<i32> loc("while/while_body_arg3"), %arg22: tensor<2x4xf32> loc("while/while_body_arg4")):
    %8 = "tfl.pseudo_const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32> loc(fused<{tflir.tensor = 5}>["arith.constant1"])
    %9 = "tfl.add"(%arg19, %8) <{fused_activation_function = "NONE"}> : (tensor<i32>, tensor<i32>) -> tensor<i32> loc("while/while/add")
    %10 = "tfl.pseudo_const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32> loc(fused<{tflir.tensor = 6}>["while/while/mul/y"])
    %11 = "tfl.mul"(%arg20, %10) <{fused_activation_function = "NONE"}> : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32> loc("while/while/mul")
    %12 = "tfl.add"(%11, %arg22) <{fused_activation_function = "NONE"}> : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32> loc("while/while/add_1")
    %13 = "tfl.add"(%arg18, %8) <{fused_activation_function = "NONE"}> : (tensor<i32>, tensor<i32>) -> tensor<i32> loc("while/while/add_2")
    "func.return"(%13, %9, %12, %arg21, %arg22) : (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>, tensor<2x4xf32>) -> () loc(fused<{tflir.first_buffer = 14}>[unknown])
  }) : () -> ()
  "func.func"() <{function_type = (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>) -> tensor<i1>, sym_name = "while_cond", sym_visibility = "private"}> ({
  ^bb0(%arg14: tensor<i32> loc("while_cond_arg0"), %arg15: tensor<i32> loc("while_cond_arg1"), %arg16: tensor<2x4xf32> loc("while_cond_arg2"), %arg17: tensor<i32> loc("while_cond_arg3")):
    %7 = "tfl.less"(%arg15, %arg17) : (tensor<i32>, tensor<i32>) -> tensor<i1> loc("while/Less")
    "func.return"(%7) : (tensor<i1>) -> () loc(fused<{tflir.first_buffer = 25}>[unknown])
  }) : () -> ()
  "func.func"() <{function_type = (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>) -> (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>), sym_name = "while_body", sym_visibility = "private"}> ({
  ^bb0(%arg0: tensor<i32> loc(fused<{tflir.tensor = 0}>["while_body_arg0"]), %arg1: tensor<i32> loc(fused<{tflir.tensor = 1}>["while_body_arg1"]), %arg2: tensor<2x4xf32> loc(fused<{tflir.tensor = 2}>["while_body_arg2"]), %arg3: tensor<i32> loc(fused<{tflir.tensor = 3}>["while_body_arg3"])):
    %0 = "tfl.pseudo_const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32> loc(fused<{tflir.buffer = 19, tflir.tensor = 5}>["arith.constant3"])
    %1 = "tfl.add"(%arg1, %0) <{fused_activation_function = "NONE"}> : (tensor<i32>, tensor<i32>) -> tensor<i32> loc(fused<{tflir.tensor = 6}>["while/add"])
    %2 = "tfl.pseudo_const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32> loc(fused<{tflir.buffer = 3, tflir.tensor = 4}>["arith.constant2"])
    %3:5 = "tfl.while"(%2, %2, %arg2, %arg1, %arg2) ({
    ^bb0(%arg9: tensor<i32>, %arg10: tensor<i32>, %arg11: tensor<2x4xf32>, %arg12: tensor<i32>, %arg13: tensor<2x4xf32>):
      %6 = "func.call"(%arg9, %arg10, %arg11, %arg12, %arg13) <{callee = @"while/while_cond"}> : (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>, tensor<2x4xf32>) -> tensor<i1>
      "tfl.yield"(%6) : (tensor<i1>) -> ()
    }, {
    ^bb0(%arg4: tensor<i32>, %arg5: tensor<i32>, %arg6: tensor<2x4xf32>, %arg7: tensor<i32>, %arg8: tensor<2x4xf32>):
      %5:5 = "func.call"(%arg4, %arg5, %arg6, %arg7, %arg8) <{callee = @"while/while_body"}> : (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>, tensor<2x4xf32>) -> (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>, tensor<2x4xf32>)
      "tfl.yield"(%5#0, %5#1, %5#2, %5#3, %5#4) : (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>, tensor<2x4xf32>) -> ()
    }) : (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>, tensor<2x4xf32>) -> (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>, tensor<2x4xf32>) loc(fused<{tflir.results = [{tflir.tensor = 7}, {tflir.tensor = 8}, {tflir.tensor = 9}, {tflir.tensor = 10}, {tflir.tensor = 11}]}>["while/while", "while/while1", "while/while2", "while/while3", "while/while4"])
    %4 = "tfl.add"(%arg0, %0) <{fused_activation_function = "NONE"}> : (tensor<i32>, tensor<i32>) -> tensor<i32> loc(fused<{tflir.tensor = 12}>["while/add_1"])
    "func.return"(%4, %1, %3#2, %arg3) : (tensor<i32>, tensor<i32>, tensor<2x4xf32>, tensor<i32>) -> () loc(fused<{tflir.first_buffer = 30}>[unknown])
  }) : () -> ()
}) {tfl.description = "MLIR Converted.", tfl.metadata = {CONVERSION_METADATA = "\10\00\00\00\00\00\00\00\08\00\0E\00\08\00\04\00\08\00\00\00\10\00\00\00$\00\00\00\00\00\06\00\08\00\04\00\06\00\00\00\04\00\00\00\00\00\00\00\0C\00\18\00\14\00\10\00\0C\00\04\00\0C\00\00\00\AD\CA\EF\BB\BBxLo\03\00\00\00\02\00\00\00\04\00\00\00\06\00\00\002.22.0\00\00", min_runtime_version = "1.15.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32, tflir.format = 1 : i32} : () -> () loc(fused<{tflir.empty_orphans = [34, 35], tflir.metadata = [{buffer = 43, name = "min_runtime_version", over = "925fe3ce776777cb"}, {buffer = 44, name = "CONVERSION_METADATA"}]}>[unknown])
