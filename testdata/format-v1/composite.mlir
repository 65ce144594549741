module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {keep_stablehlo_constant = "true", min_runtime_version = "2.17.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<2x4xf32>) -> tensor<2x4xf32> attributes {tf.entry_function = {inputs = "in0", outputs = "out0"}} {
    %0 = stablehlo.composite "odml.test" %arg0 {composite_attributes = {axis = -1 : i64, epsilon = 9.99999997E-7 : f32, flag = true, mode = "x"}, decomposition = @impl} : (tensor<2x4xf32>) -> tensor<2x4xf32>
    return %0 : tensor<2x4xf32> loc(fused<{tflir.subgraph = 0}>[unknown])
  }
  func.func private @impl(%arg0: tensor<2x4xf32> loc("impl_arg0")) -> tensor<2x4xf32> {
    %0 = "tfl.tanh"(%arg0) : (tensor<2x4xf32>) -> tensor<2x4xf32> loc("tfl.tanh")
    return %0 : tensor<2x4xf32> loc(fused<{tflir.first_buffer = 3}>[unknown])
  }
} loc(fused<{tflir.metadata = [{buffer = 5, name = "min_runtime_version", over = "8909e74330f95f4d"}, {buffer = 6, name = "keep_stablehlo_constant"}]}>[unknown])
