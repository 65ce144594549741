module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {CONVERSION_METADATA = "\10\00\00\00\00\00\00\00\08\00\0E\00\08\00\04\00\08\00\00\00\10\00\00\00$\00\00\00\00\00\06\00\08\00\04\00\06\00\00\00\04\00\00\00\00\00\00\00\0C\00\18\00\14\00\10\00\0C\00\04\00\0C\00\00\00\93;_\CA\8D\F3\9A\B2\03\00\00\00\02\00\00\00\04\00\00\00\06\00\00\002.22.0\00\00", min_runtime_version = "2.3.0\00\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<3xi32>, %arg1: tensor<3x!tf_type.string>) -> tensor<3xi1> attributes {tf.entry_function = {inputs = "i,s", outputs = "Identity"}} {
    %0 = "tfl.pseudo_const"() <{value = dense<["a", "", "\C3\A9", "\FF\00"]> : tensor<4x!tf_type.string>}> : () -> tensor<4x!tf_type.string> loc("Const")
    %1 = "tfl.gather"(%0, %arg0) <{axis = 0 : i32, batch_dims = 0 : i32}> : (tensor<4x!tf_type.string>, tensor<3xi32>) -> tensor<3x!tf_type.string> loc("GatherV2;GatherV2/axis")
    %2 = "tfl.equal"(%1, %arg1) : (tensor<3x!tf_type.string>, tensor<3x!tf_type.string>) -> tensor<3xi1>
    return %2 : tensor<3xi1> loc(fused<{tflir.subgraph = 0}>[unknown])
  }
} loc(fused<{tflir.metadata = [{buffer = 6, name = "min_runtime_version", over = "d44b0db47a890279"}, {buffer = 7, name = "CONVERSION_METADATA"}]}>[unknown])
