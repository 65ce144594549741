// The variable is read before samples are written to it, and another subgraph gives its first value.
func.func @main(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  "tfl.call_once"() {session_init_function = "init"} : () -> ()
  %handle = "tfl.var_handle"() {container = "", shared_name = "sum"} : () -> tensor<!tf_type.resource>
  %0 = "tfl.read_variable"(%handle) : (tensor<!tf_type.resource>) -> tensor<1x2xf32>
  %1 = tfl.add %0, %x {fused_activation_function = "NONE"} : tensor<1x2xf32>
  "tfl.assign_variable"(%handle, %1) : (tensor<!tf_type.resource>, tensor<1x2xf32>) -> ()
  return %1 : tensor<1x2xf32>
}
func.func private @init() {
  %start = arith.constant dense<[[1.0, 2.0]]> : tensor<1x2xf32> loc("start")
  %handle = "tfl.var_handle"() {container = "", shared_name = "sum"} : () -> tensor<!tf_type.resource>
  "tfl.assign_variable"(%handle, %start) : (tensor<!tf_type.resource>, tensor<1x2xf32>) -> ()
  return
}
