// Aliases of types, attributes and locations, with comments and default attributes left out.
!row = tensor<1x3xf32>
!byte = !quant.uniform<i8:f32, 0.25:-3>
#steps = dense<[[1.0, -2.5, 0x7F800000]]> : tensor<1x3xf32>
#early = loc("steps")

func.func @main(%x: !row loc("x")) -> tensor<1x3x!byte> {
  %steps = arith.constant #steps loc(#early) // No tfl.pseudo_const needed.
  %sum = tfl.add %x, %steps {fused_activation_function = "RELU6"} : !row loc(#late)
  %0 = "tfl.quantize"(%sum) {qtype = tensor<1x3x!byte>} : (!row) -> tensor<1x3x!byte> loc("y")
  func.return %0 : tensor<1x3x!byte>
}
#late = loc("sum")
