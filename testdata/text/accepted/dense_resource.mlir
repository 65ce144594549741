// The first four bytes of a resource give its alignment, and are no part of the data.
func.func @main(%x: tensor<2xi32>) -> tensor<2xi32> {
  %0 = "tfl.pseudo_const"() {value = dense_resource<offsets> : tensor<2xi32>} : () -> tensor<2xi32> loc("offsets")
  %1 = tfl.sub %x, %0 {fused_activation_function = "NONE"} : tensor<2xi32> loc("y")
  return %1 : tensor<2xi32>
}

{-#
  dialect_resources: {
    builtin: {
      offsets: "0x040000000700000009010000"
    }
  }
#-}
