// fold-constants for micro, of float16 weights
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %h = arith.constant dense<[4.0, 9.0]> : tensor<2xf16>
  %c = "tfl.dequantize"(%h) : (tensor<2xf16>) -> tensor<2xf32>
  %y = "tfl.mul"(%x, %c) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----
// plain-weights for micro
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %w = "tfl.pseudo_qconst"() {qtype = tensor<2x2x!quant.uniform<i8:f32, 0.125>>, value = dense<[[10, 20], [-30, 127]]> : tensor<2x2xi8>} : () -> tensor<2x2x!quant.uniform<i8:f32, 0.125>>
  %n = "tfl.no_value"() {value} : () -> none
  %y = "tfl.fully_connected"(%x, %w, %n) : (tensor<2x2xf32>, tensor<2x2x!quant.uniform<i8:f32, 0.125>>, none) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----
// fold-shape for micro, where a dynamic size becomes the stored one
func.func @main(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %s = "tfl.shape"(%x) : (tensor<?x2xf32>) -> tensor<2xi32>
  %v = arith.constant dense<1.0> : tensor<f32>
  %o = "tfl.fill"(%s, %v) : (tensor<2xi32>, tensor<f32>) -> tensor<?x2xf32>
  %y = "tfl.add"(%x, %o) : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// -----
// inline-composite for micro
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %y = stablehlo.composite "my.twice" %x {decomposition = @twice} : (tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}
func.func private @twice(%x: tensor<4xf32>) -> tensor<4xf32> {
  %y = tfl.add %x, %x : tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----
// use-tfl-op for micro
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %y = "stablehlo.multiply"(%x, %x) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----
// uint8-to-int8 for micro
func.func @main(%x: tensor<1x4x4x2x!quant.uniform<u8:f32, 0.5:125>>) -> tensor<1x4x4x2x!quant.uniform<u8:f32, 4.0:100>> {
  %w = "tfl.pseudo_qconst"() {qtype = tensor<2x1x1x2x!quant.uniform<u8:f32, 0.015625:100>>, value = dense<[[[[255, 90]]], [[[120, 30]]]]> : tensor<2x1x1x2xui8>} : () -> tensor<2x1x1x2x!quant.uniform<u8:f32, 0.015625:100>>
  %b = "tfl.pseudo_qconst"() {qtype = tensor<2x!quant.uniform<i32:f32, 0.0078125>>, value = dense<[40, -40]> : tensor<2xi32>} : () -> tensor<2x!quant.uniform<i32:f32, 0.0078125>>
  %a = "tfl.conv_2d"(%x, %w, %b) {padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x4x4x2x!quant.uniform<u8:f32, 0.5:125>>, tensor<2x1x1x2x!quant.uniform<u8:f32, 0.015625:100>>, tensor<2x!quant.uniform<i32:f32, 0.0078125>>) -> tensor<1x4x4x2x!quant.uniform<u8:f32, 2.0:100>>
  %y = "tfl.add"(%a, %a) : (tensor<1x4x4x2x!quant.uniform<u8:f32, 2.0:100>>, tensor<1x4x4x2x!quant.uniform<u8:f32, 2.0:100>>) -> tensor<1x4x4x2x!quant.uniform<u8:f32, 4.0:100>>
  return %y : tensor<1x4x4x2x!quant.uniform<u8:f32, 4.0:100>>
}

// -----
// uint8-to-int8-exactly for micro, since the small weights count and the large one meets zeros
func.func @main(%x: tensor<1x4x4x2x!quant.uniform<u8:f32, 0.5:125>>) -> tensor<1x2x2x2x!quant.uniform<u8:f32, 0.015625:128>> {
  %p = arith.constant dense<[[0, 0], [0, 0], [0, 0], [1, 0]]> : tensor<4x2xi32>
  %z = "tfl.pad"(%x, %p) : (tensor<1x4x4x2x!quant.uniform<u8:f32, 0.5:125>>, tensor<4x2xi32>) -> tensor<1x4x4x3x!quant.uniform<u8:f32, 0.5:125>>
  %w = "tfl.pseudo_qconst"() {qtype = tensor<2x1x1x3x!quant.uniform<u8:f32, 0.015625:100>>, value = dense<[[[[255, 101, 99]]], [[[250, 101, 101]]]]> : tensor<2x1x1x3xui8>} : () -> tensor<2x1x1x3x!quant.uniform<u8:f32, 0.015625:100>>
  %b = "tfl.pseudo_qconst"() {qtype = tensor<2x!quant.uniform<i32:f32, 0.0078125>>, value = dense<0> : tensor<2xi32>} : () -> tensor<2x!quant.uniform<i32:f32, 0.0078125>>
  %a = "tfl.conv_2d"(%z, %w, %b) {padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x4x4x3x!quant.uniform<u8:f32, 0.5:125>>, tensor<2x1x1x3x!quant.uniform<u8:f32, 0.015625:100>>, tensor<2x!quant.uniform<i32:f32, 0.0078125>>) -> tensor<1x4x4x2x!quant.uniform<u8:f32, 0.015625:128>>
  %v = "tfl.pseudo_qconst"() {qtype = tensor<1x1x3x2x!quant.uniform<u8:f32, 0.00390625:100>>, value = dense<[[[[240, 3], [17, 250], [99, 131]]]]> : tensor<1x1x3x2xui8>} : () -> tensor<1x1x3x2x!quant.uniform<u8:f32, 0.00390625:100>>
  %c = "tfl.pseudo_qconst"() {qtype = tensor<2x!quant.uniform<i32:f32, 6.103515625e-05>>, value = dense<0> : tensor<2xi32>} : () -> tensor<2x!quant.uniform<i32:f32, 6.103515625e-05>>
  %y = "tfl.depthwise_conv_2d"(%a, %v, %c) {padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32, depth_multiplier = 1 : i32} : (tensor<1x4x4x2x!quant.uniform<u8:f32, 0.015625:128>>, tensor<1x1x3x2x!quant.uniform<u8:f32, 0.00390625:100>>, tensor<2x!quant.uniform<i32:f32, 6.103515625e-05>>) -> tensor<1x2x2x2x!quant.uniform<u8:f32, 0.015625:128>>
  return %y : tensor<1x2x2x2x!quant.uniform<u8:f32, 0.015625:128>>
}

// -----
// expand-clamp for micro
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %y = "tfl.relu_n1_to_1"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----
// expand-gelu for micro
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %y = "tfl.gelu"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----
// expand-gelu for 2.5.0
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %y = "tfl.gelu"(%x) {approximate = true} : (tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----
// expand-power for micro
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %e = arith.constant dense<3.0> : tensor<f32>
  %y = "tfl.pow"(%x, %e) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----
// expand-power for micro, with any exponent
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %e = arith.constant dense<[0.0, -3.0, 2.0, 1.5]> : tensor<4xf32>
  %y = "tfl.pow"(%x, %e) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----
// expand-sign for micro
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %y = "tfl.sign"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----
// expand-floor-division for micro
func.func @main(%x: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %a = arith.constant dense<[7, -7, 7, -6]> : tensor<4xi32>
  %b = arith.constant dense<[2, 2, -2, 3]> : tensor<4xi32>
  %n = "tfl.mul"(%x, %a) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %q = "tfl.floor_div"(%n, %b) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %r = "tfl.floor_mod"(%n, %b) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %q, %r : tensor<4xi32>, tensor<4xi32>
}

// -----
// expand-fake-quant for micro
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %y = "tfl.fake_quant"(%x) {min = -0.5 : f32, max = 0.75 : f32, num_bits = 4 : i32, narrow_range = false} : (tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----
// expand-bucketize for micro
func.func @main(%x: tensor<4xf32>) -> tensor<4xi32> {
  %y = "tfl.bucketize"(%x) {boundaries = [-0.5 : f32, 0.0 : f32, 0.5 : f32]} : (tensor<4xf32>) -> tensor<4xi32>
  return %y : tensor<4xi32>
}

// -----
// expand-select for micro
func.func @main(%c: tensor<2xi1>, %x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %n = "tfl.neg"(%x) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %y = "tfl.select"(%c, %x, %n) : (tensor<2xi1>, tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----
// expand-one-hot for micro
func.func @main(%i: tensor<2xi32>) -> tensor<2x3xf32> {
  %d = arith.constant dense<3> : tensor<i32>
  %on = arith.constant dense<5.0> : tensor<f32>
  %off = arith.constant dense<-1.0> : tensor<f32>
  %y = "tfl.one_hot"(%i, %d, %on, %off) {axis = -1 : i32} : (tensor<2xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// -----
// expand-any for micro
func.func @main(%c: tensor<4x2xi1>) -> tensor<4xi1> {
  %a = arith.constant dense<1> : tensor<1xi32>
  %y = "tfl.reduce_any"(%c, %a) {keep_dims = false} : (tensor<4x2xi1>, tensor<1xi32>) -> tensor<4xi1>
  return %y : tensor<4xi1>
}

// -----
// expand-top-k for micro
func.func @main(%x: tensor<4xf32>) -> (tensor<2xf32>, tensor<2xi32>) {
  %k = arith.constant dense<2> : tensor<i32>
  %v, %i = "tfl.topk_v2"(%x, %k) : (tensor<4xf32>, tensor<i32>) -> (tensor<2xf32>, tensor<2xi32>)
  return %v, %i : tensor<2xf32>, tensor<2xi32>
}

// -----
// expand-tile for micro
func.func @main(%x: tensor<2x2xf32>) -> tensor<4x6xf32> {
  %m = arith.constant dense<[2, 3]> : tensor<2xi32>
  %y = "tfl.tile"(%x, %m) : (tensor<2x2xf32>, tensor<2xi32>) -> tensor<4x6xf32>
  return %y : tensor<4x6xf32>
}

// -----
// split-concatenation for micro
func.func @main(%x: tensor<1xf32>, %z: tensor<1xf32>) -> tensor<11xf32> {
  %y = "tfl.concatenation"(%x, %z, %x, %x, %z, %z, %x, %x, %x, %z, %z) {axis = 0 : i32} : (tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<11xf32>
  return %y : tensor<11xf32>
}

// -----
// expand-product for micro
func.func @main(%x: tensor<2x3xf32>) -> tensor<2xf32> {
  %a = arith.constant dense<1> : tensor<1xi32>
  %y = "tfl.reduce_prod"(%x, %a) {keep_dims = false} : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----
// plain-lstm for micro
func.func @main(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %w = arith.constant dense<[[0.5, -1.0], [0.25, 0.75]]> : tensor<2x2xf32>
  %b = arith.constant dense<[0.5, -0.5]> : tensor<2xf32>
  %n = "tfl.no_value"() {value} : () -> none
  %h = "tfl.pseudo_const"() {value = dense<0.0> : tensor<1x2xf32>, tfl.is_variable} : () -> tensor<1x2xf32>
  %c = "tfl.pseudo_const"() {value = dense<0.0> : tensor<1x2xf32>, tfl.is_variable} : () -> tensor<1x2xf32>
  %y = "tfl.lstm"(%x, %n, %w, %w, %w, %n, %w, %w, %w, %n, %n, %n, %n, %b, %b, %b, %n, %n, %h, %c, %n, %n, %n, %n) {fused_activation_function = "TANH", kernel_type = #tfl<lstm_kernel_type_attr FULL>} : (tensor<1x2xf32>, none, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, none, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, none, none, none, none, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, none, none, tensor<1x2xf32>, tensor<1x2xf32>, none, none, none, none) -> tensor<1x2xf32>
  return %y : tensor<1x2xf32>
}

// -----
// expand-spectrum for micro
func.func @main(%x: tensor<1x4xf32>) -> tensor<1x3xf32> {
  %n = arith.constant dense<[1, 4]> : tensor<2xi32>
  %f = "tfl.rfft2d"(%x, %n) : (tensor<1x4xf32>, tensor<2xi32>) -> tensor<1x3xcomplex<f32>>
  %y = "tfl.complex_abs"(%f) : (tensor<1x3xcomplex<f32>>) -> tensor<1x3xf32>
  return %y : tensor<1x3xf32>
}

// -----
// int32-indices for micro
func.func @main(%x: tensor<2x2xf32>, %z: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %a = arith.constant dense<1> : tensor<i32>
  %i = "tfl.arg_max"(%x, %a) : (tensor<2x2xf32>, tensor<i32>) -> tensor<2xi64>
  %y = "tfl.gather"(%z, %i) {axis = 0 : i32} : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// -----
// compute-in-floats for micro
func.func @main(%x: tensor<8x!quant.uniform<i8:f32, 0.0078125>>) -> tensor<8x!quant.uniform<i8:f32, 0.0125:-128>> {
  %y = "tfl.exp"(%x) : (tensor<8x!quant.uniform<i8:f32, 0.0078125>>) -> tensor<8x!quant.uniform<i8:f32, 0.0125:-128>>
  return %y : tensor<8x!quant.uniform<i8:f32, 0.0125:-128>>
}
