func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  "tfl.call_once"() {session_init_function = "setup"} : () -> ()
  return %x : tensor<2xf32>
}

// error: missing_callee.mlir:2:3: function @main, operation 0 (tfl.call_once): there is no function @setup
//   |   "tfl.call_once"() {session_init_function = "setup"} : () -> 
//   |   ^
