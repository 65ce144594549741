module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {CONVERSION_METADATA = "\10\00\00\00\00\00\00\00\08\00\0E\00\08\00\04\00\08\00\00\00\10\00\00\00$\00\00\00\00\00\06\00\08\00\04\00\06\00\00\00\04\00\00\00\00\00\00\00\0C\00\18\00\14\00\10\00\0C\00\04\00\0C\00\00\000\B6\BE\AE\C7a\C1\99\03\00\00\00\02\00\00\00\04\00\00\00\06\00\00\002.22.0\00\00", keep_stablehlo_constant = "true", min_runtime_version = "2.16.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<2x4xf32> loc(fused<{tflir.tensor = 0}>[unknown])) -> tensor<2x3xf32> attributes {tf.entry_function = {inputs = "x", outputs = "Identity"}} {
    %cst = stablehlo.constant dense<[[0.415137261, -1.35749042, 0.787883698], [-0.875520169, 0.706879556, 0.746150553], [1.44545662, -0.332295716, -0.839450657], [0.274116397, 1.4436723, -1.85678875]]> : tensor<4x3xf32> loc(fused<{tflir.tensor = 4}>["MatMul/b"])
    %0 = stablehlo.dot_general %arg0, %cst, contracting_dims = [1] x [0] : (tensor<2x4xf32>, tensor<4x3xf32>) -> tensor<2x3xf32> loc(fused<{tflir.tensor = 5}>["MatMul"])
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<2x3xf32> loc(fused<{tflir.tensor = 1}>["add/y"])
    %1 = stablehlo.add %0, %cst_0 : tensor<2x3xf32> loc(fused<{tflir.tensor = 6}>["add"])
    %cst_1 = stablehlo.constant dense<0xFF800000> : tensor<f32> loc(fused<{tflir.tensor = 3}>["Softmax1"])
    %2 = "stablehlo.reduce"(%1, %cst_1) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<f32> loc("STABLEHLO_REDUCE1_arg0"), %arg2: tensor<f32> loc("STABLEHLO_REDUCE1_arg1")):
      %11 = stablehlo.maximum %arg1, %arg2 : tensor<f32> loc("Softmax3")
      stablehlo.return %11 : tensor<f32> loc(fused<{tflir.first_buffer = 9, tflir.subgraph = 1}>[unknown])
    }) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32> loc(fused<{tflir.tensor = 7}>["Softmax2"])
    %3 = stablehlo.reshape %2 : (tensor<2xf32>) -> tensor<2x1xf32> loc(fused<{tflir.buffer = 12, tflir.tensor = 8}>["Softmax4"])
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x3xf32> loc(fused<{tflir.buffer = 13, tflir.tensor = 9}>["Softmax5"])
    %5 = stablehlo.subtract %1, %4 : tensor<2x3xf32> loc(fused<{tflir.buffer = 14, tflir.tensor = 10}>["Softmax6"])
    %6 = stablehlo.exponential %5 : tensor<2x3xf32> loc(fused<{tflir.buffer = 15, tflir.tensor = 11}>["Softmax7"])
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32> loc(fused<{tflir.tensor = 2}>["Softmax"])
    %7 = "stablehlo.reduce"(%6, %cst_2) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<f32> loc("STABLEHLO_REDUCE2_arg0"), %arg2: tensor<f32> loc("STABLEHLO_REDUCE2_arg1")):
      %11 = stablehlo.add %arg1, %arg2 : tensor<f32> loc("Softmax9")
      stablehlo.return %11 : tensor<f32> loc(fused<{tflir.first_buffer = 17, tflir.subgraph = 2}>[unknown])
    }) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32> loc(fused<{tflir.buffer = 16, tflir.tensor = 12}>["Softmax8"])
    %8 = stablehlo.reshape %7 : (tensor<2xf32>) -> tensor<2x1xf32> loc(fused<{tflir.buffer = 20, tflir.tensor = 13}>["Softmax10"])
    %9 = stablehlo.broadcast_in_dim %8, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x3xf32> loc(fused<{tflir.buffer = 21, tflir.tensor = 14}>["Softmax11"])
    %10 = stablehlo.divide %6, %9 : tensor<2x3xf32> loc(fused<{tflir.buffer = 22, tflir.tensor = 15}>[unknown])
    return %10 : tensor<2x3xf32> loc(fused<{tflir.subgraph = 0}>[unknown])
  }
} loc(fused<{tflir.metadata = [{buffer = 23, name = "min_runtime_version", over = "bb2d8be567f0e870"}, {buffer = 24, name = "keep_stablehlo_constant"}, {buffer = 25, name = "CONVERSION_METADATA"}], tflir.operator_codes = [{op = "STABLEHLO_DOT_GENERAL"}, {op = "STABLEHLO_ADD"}, {op = "STABLEHLO_REDUCE"}, {op = "STABLEHLO_MAXIMUM"}, {op = "STABLEHLO_RESHAPE"}, {op = "STABLEHLO_BROADCAST_IN_DIM"}, {op = "STABLEHLO_SUBTRACT"}, {op = "STABLEHLO_EXPONENTIAL"}, {op = "STABLEHLO_DIVIDE"}]}>[unknown])
