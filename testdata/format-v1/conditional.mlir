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
} loc(fused<{tflir.metadata = [{buffer = 9, name = "min_runtime_version", over = "925fe3ce776777cb"}, {buffer = 10, name = "CONVERSION_METADATA"}]}>[unknown])
