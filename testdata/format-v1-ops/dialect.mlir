module attributes {tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<i1>, %arg2: tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<2xf32> attributes {tf.entry_function = {inputs = "x,flag,q", outputs = "y"}} {
    %0 = "tf.Const"() <{value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
    %1 = arith.constant dense<[3.0, 4.0]> : tensor<2xf32>
    %2 = "tfl.pseudo_sparse_qconst"() <{compressed_data = dense<[5]> : tensor<1xi8>, qtype = tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>, s_param = #tfl.sparsity_parameter<traversal_order = [0], block_map = [], dim_metadata = <format = SPARSE_CSR, dense_size = 0, segments = [0, 1], indices = [1]>>, value = dense<0> : tensor<2xi8>}> : () -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>
    %3 = "tfl.NumericVerify"(%arg2, %0) : (tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>, tensor<2xf32>) -> tensor<2xf32>
    %4 = "tfl.NumericVerify"(%2, %1) <{log_if_failed = true, tolerance = 2.0 : f32}> : (tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>, tensor<2xf32>) -> tensor<2xf32>
    %5 = "tfl.custom_tf"(%3) ({
    ^bb0(%arg3: tensor<2xf32>):
      %9 = "tf.Erf"(%arg3) : (tensor<2xf32>) -> tensor<2xf32>
      "tfl.yield"(%9) : (tensor<2xf32>) -> ()
    }) : (tensor<2xf32>) -> tensor<2xf32>
    %6 = "tfl.unknown"(%4, %arg0) <{builtin_code = 9000 : i32}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    %7 = "tfl.if"(%arg1) ({
      %9 = "tfl.neg"(%5) : (tensor<2xf32>) -> tensor<2xf32>
      "tfl.yield"(%9) : (tensor<2xf32>) -> ()
    }, {
      "tfl.yield"(%6) : (tensor<2xf32>) -> ()
    }) : (tensor<i1>) -> tensor<2xf32>
    return %7 : tensor<2xf32>
  }
}
