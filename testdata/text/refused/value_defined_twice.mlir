func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %0 = "tfl.neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// error: value_defined_twice.mlir:3:3: %0 is defined twice
//   |   %0 = "tfl.neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
//   |   ^
