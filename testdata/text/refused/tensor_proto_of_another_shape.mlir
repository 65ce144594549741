func.func @main() -> tensor<1xcomplex<f32>> {
  %0 = "tfl.pseudo_const"() {value = #tf_type<tensor_proto : "0x746674656E736F722474656E736F725F7368617065207B2064696D207B2073697A653A2032207D207D"> : tensor<1xcomplex<f32>>} : () -> tensor<1xcomplex<f32>>
  return %0 : tensor<1xcomplex<f32>>
}

// error: tensor_proto_of_another_shape.mlir:2:62: the tensor_proto has another shape than its type
//   |  %0 = "tfl.pseudo_const"() {value = #tf_type<tensor_proto : "0x746674656E736F722474656E736F725F7368617065207B2064696D207
//   |                                                             ^
