module attributes {tfl.metadata = {kept = "hi"}, tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
    %0 = tfl.add %arg0, %arg0 {fused_activation_function = "NONE"} : tensor<2xf32> loc(fused<{tflir.intermediates = {over = "2d06800538d394c2", tensors = [-1]}, tflir.missing_tensors = [{intermediate = 0, tensor = 7}], tflir.op = "ADD", tflir.options = {over = "d9621a6ea2ca3fba", stored}}>[unknown])
    return %0 : tensor<2xf32> loc(fused<{tflir.empty_buffer = 0, tflir.has_rank = false, tflir.name = "", tflir.subgraph = 0}>[unknown])
  }
  func.func private @fn_1(%arg0: tensor<2xf32> loc("x")) -> (tensor<2xf32>, none) {
    %0 = "tfl.no_value"() <{value}> : () -> none
    %1 = tfl.add(%arg0, %0) <{fused_activation_function = "NONE"}> : (tensor<2xf32>, none) -> tensor<2xf32> loc(fused<{tflir.missing_tensors = [{input = 1, tensor = 9}], tflir.op = "ADD", tflir.options = {over = "d9621a6ea2ca3fba", stored}}>["y"])
    "tfl.unknown"() <{builtin_code = 129 : i32}> : () -> () loc(fused<{tflir.op = "CALL_ONCE", tflir.options = {over = "c77b3abb6f87acd9", stored = {init_subgraph_index = 5, table = "CallOnceOptions"}}}>[unknown])
    return %1, %0 : tensor<2xf32>, none loc(fused<{tflir.empty_buffer = 0, tflir.has_rank = false, tflir.missing_tensors = [{output = 1, tensor = 8}], tflir.name = ""}>[unknown])
  }
} loc(fused<{tflir.metadata = [{buffer = 1, name = "kept"}], tflir.missing_metadata = [{buffer = 4, name = "gone", position = 0}]}>[unknown])
