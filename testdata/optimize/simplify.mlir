// drop-unused
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %d = "tfl.tanh"(%x) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %y = "tfl.neg"(%x) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----
// merge-equal
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %a = "tfl.tanh"(%x) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %b = "tfl.tanh"(%x) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %y = "tfl.add"(%a, %b) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----
// fold-constants
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %c = arith.constant dense<[4.0, 9.0]> : tensor<2xf32>
  %r = "tfl.sqrt"(%c) : (tensor<2xf32>) -> tensor<2xf32>
  %y = "tfl.mul"(%x, %r) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----
// nothing, since float16 keeps a file small
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %h = arith.constant dense<[4.0, 9.0]> : tensor<2xf16>
  %c = "tfl.dequantize"(%h) : (tensor<2xf16>) -> tensor<2xf32>
  %y = "tfl.mul"(%x, %c) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----
// nothing, since the constant would be large
func.func @main(%x: tensor<4096xf32>) -> tensor<4096xf32> {
  %s = arith.constant dense<4096> : tensor<1xi32>
  %v = arith.constant dense<2.0> : tensor<f32>
  %c = "tfl.fill"(%s, %v) : (tensor<1xi32>, tensor<f32>) -> tensor<4096xf32>
  %y = "tfl.mul"(%x, %c) : (tensor<4096xf32>, tensor<4096xf32>) -> tensor<4096xf32>
  return %y : tensor<4096xf32>
}

// -----
// fold-shape
func.func @main(%x: tensor<2x2xf32>, %z: tensor<4xf32>) -> tensor<2x2xf32> {
  %s = "tfl.shape"(%x) : (tensor<2x2xf32>) -> tensor<2xi32>
  %y = "tfl.reshape"(%z, %s) : (tensor<4xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----
// nothing, since the shape is dynamic
func.func @main(%x: tensor<?x2xf32>) -> tensor<2xi32> {
  %s = "tfl.shape"(%x) : (tensor<?x2xf32>) -> tensor<2xi32>
  return %s : tensor<2xi32>
}

// -----
// drop-no-op
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %p = arith.constant dense<0> : tensor<2x2xi32>
  %a = "tfl.pad"(%x, %p) : (tensor<2x2xf32>, tensor<2x2xi32>) -> tensor<2x2xf32>
  %y = "tfl.tanh"(%a) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----
// merge-reshapes
func.func @main(%x: tensor<2x2xf32>) -> tensor<1x4xf32> {
  %s = arith.constant dense<4> : tensor<1xi32>
  %a = "tfl.reshape"(%x, %s) : (tensor<2x2xf32>, tensor<1xi32>) -> tensor<4xf32>
  %d = arith.constant dense<0> : tensor<i32>
  %y = "tfl.expand_dims"(%a, %d) : (tensor<4xf32>, tensor<i32>) -> tensor<1x4xf32>
  return %y : tensor<1x4xf32>
}

// -----
// merge-transposes
func.func @main(%x: tensor<2x3x4xf32>) -> tensor<4x2x3xf32> {
  %p = arith.constant dense<[1, 2, 0]> : tensor<3xi32>
  %a = "tfl.transpose"(%x, %p) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<3x4x2xf32>
  %y = "tfl.transpose"(%a, %p) : (tensor<3x4x2xf32>, tensor<3xi32>) -> tensor<4x2x3xf32>
  return %y : tensor<4x2x3xf32>
}

// -----
// transpose-into-product
func.func @main(%x: tensor<2x3xf32>, %z: tensor<1x4x3xf32>) -> tensor<2x4xf32> {
  %p = arith.constant dense<[0, 2, 1]> : tensor<3xi32>
  %t = "tfl.transpose"(%z, %p) : (tensor<1x4x3xf32>, tensor<3xi32>) -> tensor<1x3x4xf32>
  %s = arith.constant dense<[3, 4]> : tensor<2xi32>
  %r = "tfl.reshape"(%t, %s) : (tensor<1x3x4xf32>, tensor<2xi32>) -> tensor<3x4xf32>
  %y = "tfl.batch_matmul"(%x, %r) : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}

// -----
// drop-conversion
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %a = "tfl.cast"(%x) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %y = "tfl.tanh"(%a) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----
// drop-round-trip
func.func @main(%x: tensor<4x!quant.uniform<i8:f32, 0.5:-3>>) -> tensor<4x!quant.uniform<i8:f32, 0.5:-3>> {
  %a = "tfl.dequantize"(%x) : (tensor<4x!quant.uniform<i8:f32, 0.5:-3>>) -> tensor<4xf32>
  %b = "tfl.quantize"(%a) {qtype = tensor<4x!quant.uniform<i8:f32, 0.5:-3>>} : (tensor<4xf32>) -> tensor<4x!quant.uniform<i8:f32, 0.5:-3>>
  %y = "tfl.add"(%b, %b) : (tensor<4x!quant.uniform<i8:f32, 0.5:-3>>, tensor<4x!quant.uniform<i8:f32, 0.5:-3>>) -> tensor<4x!quant.uniform<i8:f32, 0.5:-3>>
  return %y : tensor<4x!quant.uniform<i8:f32, 0.5:-3>>
}

// -----
// nothing, since quantizing rounds
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %a = "tfl.quantize"(%x) {qtype = tensor<4x!quant.uniform<i8:f32, 0.5:-3>>} : (tensor<4xf32>) -> tensor<4x!quant.uniform<i8:f32, 0.5:-3>>
  %b = "tfl.dequantize"(%a) : (tensor<4x!quant.uniform<i8:f32, 0.5:-3>>) -> tensor<4xf32>
  %y = "tfl.tanh"(%b) : (tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----
// fuse-activation
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %w = arith.constant dense<[[1.0, 2.0], [-3.0, 0.5]]> : tensor<2x2xf32>
  %b = arith.constant dense<[0.25, -1.0]> : tensor<2xf32>
  %y = "tfl.fully_connected"(%x, %w, %b) : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %r = "tfl.relu6"(%y) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----
// fuse-activation past a minimum
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %a = "tfl.add"(%x, %x) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %o = arith.constant dense<1.0> : tensor<f32>
  %m = "tfl.minimum"(%a, %o) : (tensor<2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
  %z = arith.constant dense<0.0> : tensor<f32>
  %y = "tfl.maximum"(%m, %z) : (tensor<2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----
// nothing, since the layer is needed without its activation too
func.func @main(%x: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %w = arith.constant dense<[[1.0, 2.0], [-3.0, 0.5]]> : tensor<2x2xf32>
  %b = arith.constant dense<[0.25, -1.0]> : tensor<2xf32>
  %y = "tfl.fully_connected"(%x, %w, %b) : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %r = "tfl.relu"(%y) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y, %r : tensor<2x2xf32>, tensor<2x2xf32>
}

// -----
// merge-clamps
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %a = "tfl.relu"(%x) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %s = arith.constant dense<6.0> : tensor<f32>
  %y = "tfl.minimum"(%a, %s) : (tensor<2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----
// drop-neutral
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %o = arith.constant dense<1.0> : tensor<f32>
  %a = "tfl.mul"(%x, %o) : (tensor<2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
  %y = "tfl.tanh"(%a) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----
// fuse-bias
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %w = arith.constant dense<[[1.0, 2.0], [-3.0, 0.5]]> : tensor<2x2xf32>
  %b = arith.constant dense<[0.25, -1.0]> : tensor<2xf32>
  %y = "tfl.fully_connected"(%x, %w, %b) : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %c = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %r = "tfl.sub"(%y, %c) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----
// fuse-factor
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %w = arith.constant dense<[[1.0, 2.0], [-3.0, 0.5]]> : tensor<2x2xf32>
  %b = arith.constant dense<[0.25, -1.0]> : tensor<2xf32>
  %y = "tfl.fully_connected"(%x, %w, %b) : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %c = arith.constant dense<[2.0, -4.0]> : tensor<2xf32>
  %r = "tfl.mul"(%c, %y) : (tensor<2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----
// nothing, since an integer would change
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x2x!quant.uniform<i8:f32, 0.5:-3>> {
  %w = arith.constant dense<[[1.0, 2.0], [-3.0, 0.5]]> : tensor<2x2xf32>
  %b = arith.constant dense<[0.25, -1.0]> : tensor<2xf32>
  %y = "tfl.fully_connected"(%x, %w, %b) : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %c = arith.constant dense<[2.0, -4.0]> : tensor<2xf32>
  %r = "tfl.mul"(%c, %y) : (tensor<2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %q = "tfl.quantize"(%r) {qtype = tensor<2x2x!quant.uniform<i8:f32, 0.5:-3>>} : (tensor<2x2xf32>) -> tensor<2x2x!quant.uniform<i8:f32, 0.5:-3>>
  return %q : tensor<2x2x!quant.uniform<i8:f32, 0.5:-3>>
}

// -----
// merge-factors
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %c = arith.constant dense<[2.0, -4.0]> : tensor<2xf32>
  %a = "tfl.mul"(%x, %c) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %d = arith.constant dense<8.0> : tensor<f32>
  %y = "tfl.div"(%a, %d) : (tensor<2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----
// fuse-input-factor
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %c = arith.constant dense<[2.0, -4.0]> : tensor<2xf32>
  %a = "tfl.mul"(%x, %c) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %w = arith.constant dense<[[1.0, 2.0], [-3.0, 0.5]]> : tensor<2x2xf32>
  %b = arith.constant dense<[0.25, -1.0]> : tensor<2xf32>
  %y = "tfl.fully_connected"(%a, %w, %b) : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----
// fuse-padding
func.func @main(%x: tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32> {
  %p = arith.constant dense<[[0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi32>
  %a = "tfl.pad"(%x, %p) : (tensor<1x4x4x1xf32>, tensor<4x2xi32>) -> tensor<1x6x6x1xf32>
  %w = arith.constant dense<0.5> : tensor<1x3x3x1xf32>
  %b = arith.constant dense<0.0> : tensor<1xf32>
  %y = "tfl.conv_2d"(%a, %w, %b) {padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x6x6x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>) -> tensor<1x4x4x1xf32>
  return %y : tensor<1x4x4x1xf32>
}

// -----
// nothing, since SAME would pad the other side
func.func @main(%x: tensor<1x4x4x1xf32>) -> tensor<1x2x2x1xf32> {
  %p = arith.constant dense<[[0, 0], [1, 0], [1, 0], [0, 0]]> : tensor<4x2xi32>
  %a = "tfl.pad"(%x, %p) : (tensor<1x4x4x1xf32>, tensor<4x2xi32>) -> tensor<1x5x5x1xf32>
  %w = arith.constant dense<0.5> : tensor<1x3x3x1xf32>
  %b = arith.constant dense<0.0> : tensor<1xf32>
  %y = "tfl.conv_2d"(%a, %w, %b) {padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32} : (tensor<1x5x5x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  return %y : tensor<1x2x2x1xf32>
}

// -----
// form-mean
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x1xf32> {
  %a = arith.constant dense<1> : tensor<1xi32>
  %s = "tfl.sum"(%x, %a) {keep_dims = true} : (tensor<2x2xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %n = arith.constant dense<2.0> : tensor<f32>
  %y = "tfl.div"(%s, %n) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  return %y : tensor<2x1xf32>
}

// -----
// form-softmax
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %a = arith.constant dense<1> : tensor<1xi32>
  %m = "tfl.reduce_max"(%x, %a) {keep_dims = true} : (tensor<2x2xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %d = "tfl.sub"(%x, %m) : (tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x2xf32>
  %e = "tfl.exp"(%d) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %s = "tfl.sum"(%e, %a) {keep_dims = true} : (tensor<2x2xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %y = "tfl.div"(%e, %s) : (tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----
// form-prelu for micro
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %z = arith.constant dense<0.0> : tensor<f32>
  %g = "tfl.greater"(%x, %z) : (tensor<2x2xf32>, tensor<f32>) -> tensor<2x2xi1>
  %s = arith.constant dense<[0.25, -0.5]> : tensor<2xf32>
  %p = "tfl.mul"(%x, %s) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %y = "tfl.select"(%g, %x, %p) : (tensor<2x2xi1>, tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----
// form-gelu for 2.14.0
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %sq = "tfl.mul"(%x, %x) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %cube = "tfl.mul"(%sq, %x) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %k = arith.constant dense<0.044715> : tensor<f32>
  %term = "tfl.mul"(%cube, %k) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %sum = "tfl.add"(%x, %term) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %r = arith.constant dense<0.7978846> : tensor<f32>
  %inner = "tfl.mul"(%sum, %r) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %t = "tfl.tanh"(%inner) : (tensor<4xf32>) -> tensor<4xf32>
  %one = arith.constant dense<1.0> : tensor<f32>
  %gate = "tfl.add"(%t, %one) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %half = arith.constant dense<0.5> : tensor<f32>
  %h = "tfl.mul"(%x, %half) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %y = "tfl.mul"(%h, %gate) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----
// nothing, since the model ran in TFLite Micro, which lacks GELU
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %sq = "tfl.mul"(%x, %x) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %cube = "tfl.mul"(%sq, %x) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %k = arith.constant dense<0.044715> : tensor<f32>
  %term = "tfl.mul"(%cube, %k) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %sum = "tfl.add"(%x, %term) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %r = arith.constant dense<0.7978846> : tensor<f32>
  %inner = "tfl.mul"(%sum, %r) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %t = "tfl.tanh"(%inner) : (tensor<4xf32>) -> tensor<4xf32>
  %one = arith.constant dense<1.0> : tensor<f32>
  %gate = "tfl.add"(%t, %one) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %half = arith.constant dense<0.5> : tensor<f32>
  %h = "tfl.mul"(%x, %half) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %y = "tfl.mul"(%h, %gate) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----
// form-hard-swish for micro
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %t = arith.constant dense<3.0> : tensor<f32>
  %g = "tfl.add"(%x, %t) {fused_activation_function = "RELU6"} : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %p = "tfl.mul"(%x, %g) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %s = arith.constant dense<6.0> : tensor<f32>
  %y = "tfl.div"(%p, %s) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----
// nothing, since the last digit decides an integer
func.func @main(%n: tensor<64xi32>) -> tensor<64xi32> {
  %x = "tfl.cast"(%n) : (tensor<64xi32>) -> tensor<64xf32>
  %ten = arith.constant dense<10.0> : tensor<f32>
  %a = "tfl.mul"(%x, %ten) : (tensor<64xf32>, tensor<f32>) -> tensor<64xf32>
  %c = arith.constant dense<41.0> : tensor<f32>
  %b = "tfl.div"(%a, %c) : (tensor<64xf32>, tensor<f32>) -> tensor<64xf32>
  %y = "tfl.cast"(%b) : (tensor<64xf32>) -> tensor<64xi32>
  return %y : tensor<64xi32>
}

// -----
// merge-factors, after the floats have been rounded
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %t = "tfl.exp"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %r = "tfl.floor"(%t) : (tensor<4xf32>) -> tensor<4xf32>
  %ten = arith.constant dense<10.0> : tensor<f32>
  %a = "tfl.mul"(%r, %ten) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %c = arith.constant dense<4.0> : tensor<f32>
  %y = "tfl.div"(%a, %c) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}
