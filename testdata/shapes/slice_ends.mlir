// One constant ends both slices, and is also added to the samples, where it must stay as it is.
func.func @main(%x: tensor<1x4xi32>) -> tensor<1x2xi32> {
  %begin = arith.constant dense<0> : tensor<2xi32> loc("begin")
  %end = arith.constant dense<[1, 2]> : tensor<2xi32> loc("end")
  %strides = arith.constant dense<1> : tensor<2xi32> loc("strides")
  %0 = "tfl.slice"(%x, %begin, %end) : (tensor<1x4xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<1x2xi32>
  %1 = "tfl.strided_slice"(%0, %begin, %end, %strides) {begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 0 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32} : (tensor<1x2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<1x2xi32>
  %2 = tfl.add(%1, %end) {fused_activation_function = "NONE"} : (tensor<1x2xi32>, tensor<2xi32>) -> tensor<1x2xi32>
  return %2 : tensor<1x2xi32>
}
