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
} loc(fused<{tflir.metadata = [{buffer = 14, name = "min_runtime_version", over = "8909e74330f95f4d"}, {buffer = 15, name = "keep_stablehlo_constant"}]}>[unknown])
