// The hex spells 1+2i as: tftensor$dtype: DT_COMPLEX64 tensor_shape { dim { size: 1 } } tensor_content: "\000\000\200?\000\000\000@"
func.func @main() -> tensor<1xcomplex<f32>> {
  %0 = "tfl.pseudo_const"() {value = #tf_type<tensor_proto : "0x746674656E736F722464747970653A2044545F434F4D504C455836342074656E736F725F7368617065207B2064696D207B2073697A653A2031207D207D2074656E736F725F636F6E74656E743A20225C3030305C3030305C3230303F5C3030305C3030305C3030304022"> : tensor<1xcomplex<f32>>} : () -> tensor<1xcomplex<f32>> loc("z")
  return %0 : tensor<1xcomplex<f32>>
}
