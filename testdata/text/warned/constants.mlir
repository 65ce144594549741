!q = tensor<2x!quant.uniform<i8<-100:100>:f32, 0.5>>
module attributes {tflir.format = 1 : i32} {
  func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
    %0 = "tfl.pseudo_qconst"() {qtype = tensor<2x!quant.uniform<i8:f32, 0.25>>, value = dense<1> : tensor<2xi8>} : () -> !q
    %1 = "tfl.pseudo_const"() {value = dense<1.0> : tensor<2x3xf32>} : () -> tensor<3x2xf32>
    %2 = "tfl.pseudo_const"() {value = dense<1.0> : tensor<2xf32>} : () -> tensor<2xf32> loc(fused<{tflir.data = dense<1> : tensor<8xi8>}>["c"])
    %3 = "tfl.pseudo_const"() {value = dense<0.0> : tensor<2xf32>, tfl.is_variable = false} : () -> tensor<2xf32>
    %4 = "tfl.pseudo_sparse_const"() {compressed_data = dense<2.0> : tensor<1xf32>, value = dense<[0.0, 2.0]> : tensor<2xf32>, s_param = #tfl.sparsity_parameter<traversal_order = [0], block_map = [], dim_metadata = <format = SPARSE_CSR, dense_size = 2, segments = [0, 1], indices = [1]>>} : () -> tensor<2xf32>
    %5 = "quantfork.stats"(%x) {layerStats = dense<[0.0, 1.0]> : tensor<2xf32>} : (tensor<2xf32>) -> tensor<2xf32>
    %6 = "quantfork.stats"(%5) {layerStats = dense<[0.0, 9.0]> : tensor<2xf32>, axisStats = dense<[[0.0, 1.0], [0.0, 2.0]]> : tensor<2x2xf32>, axis = 0} : (tensor<2xf32>) -> tensor<2xf32> loc("ranged")
    %7 = "tfl.abs"(%6) : (tensor<2xf32>) -> tensor<2xf32> loc(fused<{tlfir.tensor = 3}>["y"])
    %8 = "tfl.pseudo_const"() {value = dense<200> : tensor<2xui8>} : () -> tensor<2xi8>
    %9 = "tfl.pseudo_const"() {value = dense<[1.0, 1.0e-10]> : tensor<2xf16>} : () -> tensor<2xf16>
    %10:2 = "tfl.unpack"(%x) {axis = 0 : i32, num = 2 : i32} : (tensor<2xf32>) -> (tensor<f32>, tensor<f32>) loc("both")
    return %7 : tensor<2xf32>
  }
}
