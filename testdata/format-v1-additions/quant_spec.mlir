module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {keep_stablehlo_constant = "true", min_runtime_version = "2.23.0\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<1x32xf32>) -> tensor<1x2xf32> attributes {tf.entry_function = {inputs = "arg0", outputs = "tfl.fully_connected"}} {
    %0 = "tfl.pseudo_qconst"() <{qtype = tensor<2x32x!quant.uniform<i2:f32:0, {5.000000e-01,2.500000e-01}>>, value = dense<[[-2, 1, -1, -2, 1, 1, 1, 1, -1, 1, -1, 0, -2, 1, 0, -2, -2, -2, 0, -1, 0, 1, 1, 0, -2, -1, -1, -1, -1, -2, -1, -2], [1, -2, 1, -1, 0, 1, 1, -2, 0, 1, -2, -1, 1, -1, 1, 1, 0, 1, -2, -1, -1, -1, 1, -2, 1, 0, -2, 1, 1, 0, 1, 0]]> : tensor<2x32xi2>}> : () -> tensor<2x32x!quant.uniform<i2:f32:0, {5.000000e-01,2.500000e-01}>> loc("tfl.pseudo_qconst")
    %1 = "tfl.no_value"() <{value}> : () -> none
    %2 = "tfl.fully_connected"(%arg0, %0, %1) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> {tfl.quant_spec = {act_dilation = 0.000000e+00 : f32, spec = "cint2_fp32_int4_e8m0_drq"}} : (tensor<1x32xf32>, tensor<2x32x!quant.uniform<i2:f32:0, {5.000000e-01,2.500000e-01}>>, none) -> tensor<1x2xf32>
    return %2 : tensor<1x2xf32> loc(fused<{tflir.subgraph = 0}>[unknown])
  }
} loc(fused<{tflir.metadata = [{buffer = 4, name = "min_runtime_version", over = "fd4b46f04f847526"}, {buffer = 5, name = "keep_stablehlo_constant"}]}>[unknown])
