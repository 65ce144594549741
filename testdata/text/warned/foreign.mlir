!bounded = tensor<?xf32, #stablehlo.bounds<4>>
module attributes {mhlo.num_replicas = 1 : i32, tfl.description = 7, tfl.schema_version = 2 : i32} {
  func.func private @elsewhere(tensor<4xf32>) -> tensor<4xf32>
  func.func @main(%x: !bounded {jax.arg_info = "x"}) -> !bounded attributes {tf.entry_function = {inputs = "a,b", outputs = "y"}} {
    %0 = "tfl.abs"(%x) : (!bounded) -> tensor<?xf32, #stablehlo.bounds<4>>
    return %0 : !bounded
  }
}
