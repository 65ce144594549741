// int8: each kernel gets the scales that it demands
func.func @main(%x: tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>) {
  %a = "tfl.logistic"(%x) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  %b = "tfl.tanh"(%x) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  %c = "tfl.softmax"(%x) {beta = 1.0 : f32} : (tensor<2x4xf32>) -> tensor<2x4xf32>
  %d = "tfl.log_softmax"(%x) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  %e = "tfl.l2_normalization"(%x) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  return %a, %b, %c, %d, %e : tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>
}

// -----
// int16x8: an op without a 16-bit kernel stays float
func.func @main(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %a = "tfl.tanh"(%x) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  %b = "tfl.hard_swish"(%a) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  %s = arith.constant dense<[-0.6, 0.8, -0.8, -0.2]> : tensor<4xf32>
  %y = "tfl.prelu"(%b, %s) : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}

// -----
// int8: ops that move values share one scale, and a fixed one is converted
func.func @main(%x: tensor<2x4xf32>) -> tensor<6x6xf32> {
  %a = "tfl.logistic"(%x) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  %b = "tfl.add"(%x, %x) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %c = "tfl.concatenation"(%a, %b) {axis = 0 : i32} : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<4x4xf32>
  %p = arith.constant dense<1> : tensor<2x2xi32>
  %y = "tfl.pad"(%c, %p) : (tensor<4x4xf32>, tensor<2x2xi32>) -> tensor<6x6xf32>
  return %y : tensor<6x6xf32>
}

// -----
// int8: boxes and scores keep their own steps
func.func @main(%x: tensor<2x4xf32>) -> tensor<2x8xf32> {
  %s = "tfl.logistic"(%x) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  %k = arith.constant dense<300.0> : tensor<f32>
  %b = "tfl.mul"(%x, %k) : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  %y = "tfl.concatenation"(%s, %b) {axis = 1 : i32} : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x8xf32>
  return %y : tensor<2x8xf32>
}

// -----
// int8: ops are given a form that has an integer kernel
func.func @main(%x: tensor<1x2x2x4xf32>) -> tensor<1x1x1x3xf32> {
  %a = "tfl.neg"(%x) : (tensor<1x2x2x4xf32>) -> tensor<1x2x2x4xf32>
  %b = "tfl.square"(%x) : (tensor<1x2x2x4xf32>) -> tensor<1x2x2x4xf32>
  %c = "tfl.add_n"(%a, %b, %x, %b) : (tensor<1x2x2x4xf32>, tensor<1x2x2x4xf32>, tensor<1x2x2x4xf32>, tensor<1x2x2x4xf32>) -> tensor<1x2x2x4xf32>
  %d = "tfl.average_pool_2d"(%c) {filter_height = 2 : i32, filter_width = 2 : i32, padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x2x2x4xf32>) -> tensor<1x1x1x4xf32>
  %k = arith.constant dense<3.0> : tensor<f32>
  %e = "tfl.div"(%d, %k) : (tensor<1x1x1x4xf32>, tensor<f32>) -> tensor<1x1x1x4xf32>
  %w = arith.constant dense<[[-0.65, 0.55, 0.4], [0.5, 0.2, -0.35], [-0.7, 0.55, -0.95], [0.2, 0.35, 0.9]]> : tensor<4x3xf32>
  %y = "tfl.batch_matmul"(%e, %w) : (tensor<1x1x1x4xf32>, tensor<4x3xf32>) -> tensor<1x1x1x3xf32>
  return %y : tensor<1x1x1x3xf32>
}

// -----
// int8: what stays float has its reason
func.func @main(%x: tensor<2x4xf32>) -> tensor<2x2xf32> {
  %n = "tfl.no_value"() {value} : () -> none
  %a = "tfl.cos"(%x) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  %b = "tfl.exp"(%x) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  %c = "tfl.div"(%b, %a) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %y = "tfl.fully_connected"(%c, %x, %n) : (tensor<2x4xf32>, tensor<2x4xf32>, none) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----
// int8 2.8.0: an old release gets one scale for a dense layer
func.func @main(%x: tensor<2x4xf32>) -> tensor<2x3xf32> {
  %w = arith.constant dense<[[-1.0, 0.4, -0.15, -0.3], [0.85, -0.7, 0.0, -0.95], [-0.95, -0.95, 0.7, -1.0]]> : tensor<3x4xf32>
  %b = arith.constant dense<[0.2, -0.35, 0.35]> : tensor<3xf32>
  %y = "tfl.fully_connected"(%x, %w, %b) : (tensor<2x4xf32>, tensor<3x4xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// -----
// int8: a shared filter is stored once
func.func @main(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %w = arith.constant dense<[[-0.95, 0.65, -0.3, 0.4], [0.55, 0.75, -0.3, 0.1], [-0.3, -0.3, 0.45, -0.1], [-0.95, 0.3, 0.75, -0.7]]> : tensor<4x4xf32>
  %n = "tfl.no_value"() {value} : () -> none
  %a = "tfl.fully_connected"(%x, %w, %n) : (tensor<2x4xf32>, tensor<4x4xf32>, none) -> tensor<2x4xf32>
  %b = "tfl.tanh"(%a) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  %y = "tfl.fully_connected"(%b, %w, %n) : (tensor<2x4xf32>, tensor<4x4xf32>, none) -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}

// -----
// int8: a transposed convolution
func.func @main(%x: tensor<1x2x2x2xf32>) -> tensor<1x4x4x3xf32> {
  %s = arith.constant dense<[1, 4, 4, 3]> : tensor<4xi32>
  %w = arith.constant dense<[[[[-0.45, 1.0], [-0.1, -0.65]], [[0.05, 0.6], [0.35, 0.6]]], [[[-0.4, -0.05], [-0.1, 0.85]], [[0.55, 0.6], [0.25, 0.85]]], [[[-0.9, 0.5], [-0.25, 0.25]], [[0.3, -0.45], [0.15, 0.75]]]]> : tensor<3x2x2x2xf32>
  %b = arith.constant dense<[0.15, -0.75, 0.4]> : tensor<3xf32>
  %y = "tfl.transpose_conv"(%s, %w, %x, %b) {padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32} : (tensor<4xi32>, tensor<3x2x2x2xf32>, tensor<1x2x2x2xf32>, tensor<3xf32>) -> tensor<1x4x4x3xf32>
  return %y : tensor<1x4x4x3xf32>
}

// -----
// int8: an LSTM
func.func @main(%x: tensor<1x3x2xf32>) -> tensor<1x3x2xf32> {
  %w0 = arith.constant dense<[[0.6, -0.7], [-0.5, 0.65]]> : tensor<2x2xf32>
  %w1 = arith.constant dense<[[0.25, 0.15], [0.55, -0.95]]> : tensor<2x2xf32>
  %w2 = arith.constant dense<[[0.5, -0.9], [-0.05, 0.95]]> : tensor<2x2xf32>
  %w3 = arith.constant dense<[[0.85, 0.85], [0.25, -0.5]]> : tensor<2x2xf32>
  %w4 = arith.constant dense<[[-0.5, 0.6], [-0.3, -1.0]]> : tensor<2x2xf32>
  %w5 = arith.constant dense<[[-0.4, 0.7], [0.75, -0.3]]> : tensor<2x2xf32>
  %w6 = arith.constant dense<[[0.25, 0.6], [0.1, 0.8]]> : tensor<2x2xf32>
  %w7 = arith.constant dense<[[0.1, 0.45], [-0.15, 0.75]]> : tensor<2x2xf32>
  %b = arith.constant dense<[0.9, -1.0]> : tensor<2xf32>
  %n = "tfl.no_value"() {value} : () -> none
  %h = "tfl.pseudo_const"() {value = dense<0.0> : tensor<1x2xf32>, tfl.is_variable} : () -> tensor<1x2xf32>
  %c = "tfl.pseudo_const"() {value = dense<0.0> : tensor<1x2xf32>, tfl.is_variable} : () -> tensor<1x2xf32>
  %y = "tfl.unidirectional_sequence_lstm"(%x, %w0, %w1, %w2, %w3, %w4, %w5, %w6, %w7, %n, %n, %n, %b, %b, %b, %b, %n, %n, %h, %c, %n, %n, %n, %n) {fused_activation_function = "TANH", time_major = false} : (tensor<1x3x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, none, none, none, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, none, none, tensor<1x2xf32>, tensor<1x2xf32>, none, none, none, none) -> tensor<1x3x2xf32>
  return %y : tensor<1x3x2xf32>
}

// -----
// dynamic-int4: a table is looked up, and a depthwise layer has no 4-bit kernel
func.func @main(%i: tensor<1x1x1xi32>) -> tensor<1x1x1x512xf32> {
  %t = arith.constant dense<0.5> : tensor<2x512xf32>
  %g = "tfl.gather"(%t, %i) {axis = 0 : i32} : (tensor<2x512xf32>, tensor<1x1x1xi32>) -> tensor<1x1x1x512xf32>
  %w = arith.constant dense<0.25> : tensor<1x1x1x512xf32>
  %b = arith.constant dense<0.0> : tensor<512xf32>
  %y = "tfl.depthwise_conv_2d"(%g, %w, %b) {padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32, depth_multiplier = 1 : i32} : (tensor<1x1x1x512xf32>, tensor<1x1x1x512xf32>, tensor<512xf32>) -> tensor<1x1x1x512xf32>
  return %y : tensor<1x1x1x512xf32>
}

// -----
// float16: a constant that is too large stays
func.func @main(%x: tensor<128xf32>) -> tensor<128xf32> {
  %a = arith.constant dense<0.3> : tensor<128xf32>
  %b = arith.constant dense<1.0e6> : tensor<128xf32>
  %c = "tfl.add"(%x, %a) : (tensor<128xf32>, tensor<128xf32>) -> tensor<128xf32>
  %y = "tfl.mul"(%c, %b) : (tensor<128xf32>, tensor<128xf32>) -> tensor<128xf32>
  return %y : tensor<128xf32>
}

// -----
// float32: the range of a result becomes its activation
func.func @main(%x: tensor<64x!quant.uniform<u8:f32, 0.05:128>>) -> tensor<64x!quant.uniform<u8:f32, 0.0235294122>> {
  %y = "tfl.add"(%x, %x) : (tensor<64x!quant.uniform<u8:f32, 0.05:128>>, tensor<64x!quant.uniform<u8:f32, 0.05:128>>) -> tensor<64x!quant.uniform<u8:f32, 0.0235294122>>
  return %y : tensor<64x!quant.uniform<u8:f32, 0.0235294122>>
}

// -----
// int8: the body of a loop
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %zero = arith.constant dense<0> : tensor<i32>
  %count, %y = "tfl.while"(%zero, %x) ({
  ^bb0(%i: tensor<i32>, %v: tensor<4xf32>):
    %end = arith.constant dense<3> : tensor<i32>
    %more = "tfl.less"(%i, %end) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tfl.yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>, %v: tensor<4xf32>):
    %one = arith.constant dense<1> : tensor<i32>
    %next = tfl.add %i, %one : tensor<i32>
    %doubled = tfl.add %v, %v : tensor<4xf32>
    "tfl.yield"(%next, %doubled) : (tensor<i32>, tensor<4xf32>) -> ()
  }) : (tensor<i32>, tensor<4xf32>) -> (tensor<i32>, tensor<4xf32>)
  return %y : tensor<4xf32>
}

// -----
// int8: a mask that would make the sum wrap
func.func @main(%x: tensor<8x16xf32>) -> tensor<8x16xf32> {
  %mask = arith.constant dense<[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, -1.0e4, -1.0e4, -1.0e4, -1.0e4]> : tensor<16xf32>
  %masked = tfl.add(%x, %mask) : (tensor<8x16xf32>, tensor<16xf32>) -> tensor<8x16xf32>
  %y = "tfl.softmax"(%masked) {beta = 1.0 : f32} : (tensor<8x16xf32>) -> tensor<8x16xf32>
  return %y : tensor<8x16xf32>
}

// -----
// int8: a mask in a bias
func.func @main(%x: tensor<8x2xf32>) -> tensor<8x3xf32> {
  %w = arith.constant dense<[[1.0, 0.5], [-0.5, 1.0], [0.25, 0.25]]> : tensor<3x2xf32>
  %b = arith.constant dense<[0.0, 0.0, -5.0e7]> : tensor<3xf32>
  %masked = "tfl.fully_connected"(%x, %w, %b) : (tensor<8x2xf32>, tensor<3x2xf32>, tensor<3xf32>) -> tensor<8x3xf32>
  %y = "tfl.softmax"(%masked) {beta = 1.0 : f32} : (tensor<8x3xf32>) -> tensor<8x3xf32>
  return %y : tensor<8x3xf32>
}

// -----
// int16x8: a mask that stands for infinity
func.func @main(%x: tensor<8x3xf32>) -> tensor<8x3xf32> {
  %mask = arith.constant dense<[0.0, 0.0, -3.0e38]> : tensor<3xf32>
  %masked = tfl.add(%x, %mask) : (tensor<8x3xf32>, tensor<3xf32>) -> tensor<8x3xf32>
  %y = "tfl.softmax"(%masked) {beta = 1.0 : f32} : (tensor<8x3xf32>) -> tensor<8x3xf32>
  return %y : tensor<8x3xf32>
}

// -----
// int16x8: what keeps a float logarithm from zero
func.func @main(%x: tensor<64xf32>) -> tensor<64xf32> {
  %tiny = arith.constant dense<1.0e-6> : tensor<f32>
  %r = "tfl.relu"(%x) : (tensor<64xf32>) -> tensor<64xf32>
  %sum = tfl.add(%r, %tiny) : (tensor<64xf32>, tensor<f32>) -> tensor<64xf32>
  %y = "tfl.log"(%sum) : (tensor<64xf32>) -> tensor<64xf32>
  return %y : tensor<64xf32>
}

// -----
// int8: what makes an index
func.func @main(%x: tensor<64xf32>) -> tensor<64xi32> {
  %count = arith.constant dense<1000.0> : tensor<f32>
  %scaled = tfl.mul(%x, %count) : (tensor<64xf32>, tensor<f32>) -> tensor<64xf32>
  %y = "tfl.cast"(%scaled) : (tensor<64xf32>) -> tensor<64xi32>
  return %y : tensor<64xi32>
}

// -----
// int16x8: an output that stays UINT8
func.func @main(%x: tensor<64x!quant.uniform<i8:f32, 0.05>>) -> tensor<64x!quant.uniform<u8:f32, 0.00390625>> {
  %p = "tfl.logistic"(%x) : (tensor<64x!quant.uniform<i8:f32, 0.05>>) -> tensor<64x!quant.uniform<i8:f32, 0.00390625:-128>>
  %y = "tfl.quantize"(%p) {qtype = tensor<64x!quant.uniform<u8:f32, 0.00390625>>} : (tensor<64x!quant.uniform<i8:f32, 0.00390625:-128>>) -> tensor<64x!quant.uniform<u8:f32, 0.00390625>>
  return %y : tensor<64x!quant.uniform<u8:f32, 0.00390625>>
}
