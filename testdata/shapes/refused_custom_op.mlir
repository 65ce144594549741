// Nothing is known of what the op does.
func.func @main(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %0 = "tfl.custom"(%x) {custom_code = "Denoise", custom_option = #tfl<const_bytes : "0x">} : (tensor<1x2xf32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}
