module attributes {tflir.format = 2 : i32} {
  func.func @main(%x: !future<syntax>) {
    return
  }
}

// error: newer_format.mlir:1:1: the text has format version 2, and this tflir reads up to 1; it needs a newer tflir
//   | module attributes {tflir.format = 2 : i32} {
//   | ^
