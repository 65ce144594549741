func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
}

// error: missing_return.mlir:1:1: @main must end in a return
//   | func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
//   | ^
