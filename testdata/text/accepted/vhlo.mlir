// The versioned spelling of StableHLO, with attributes of its own.
func.func @main(%x: tensor<2x3xf32>, %one: tensor<f32>) -> tensor<3xf32> {
  %0 = "vhlo.concatenate_v1"(%x, %x) <{dimension = #vhlo.integer_v1<0 : i64>}> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<4x3xf32> loc("stacked")
  %1 = "vhlo.reduce_v1"(%0, %one) <{dimensions = #vhlo.tensor_v1<dense<0> : tensor<1xi64>>}> ({
  ^bb0(%left: tensor<f32>, %right: tensor<f32>):
    %2 = "vhlo.multiply_v1"(%left, %right) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("step")
    "vhlo.return_v1"(%2) : (tensor<f32>) -> ()
  }) : (tensor<4x3xf32>, tensor<f32>) -> tensor<3xf32> loc("product")
  return %1 : tensor<3xf32>
}
