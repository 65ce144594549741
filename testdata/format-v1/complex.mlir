module attributes {tfl.description = "MLIR Converted.", tfl.metadata = {CONVERSION_METADATA = "\10\00\00\00\00\00\00\00\08\00\0E\00\08\00\04\00\08\00\00\00\14\00\00\00,\00\00\00\00\00\0A\00\0C\00\08\00\00\00\07\00\0A\00\00\00\00\00\00\01\04\00\00\00\00\00\00\00\0C\00\18\00\14\00\10\00\0C\00\04\00\0C\00\00\00\87\ED\E2/\B1?K\B2\03\00\00\00\02\00\00\00\04\00\00\00\06\00\00\002.22.0\00\00", min_runtime_version = "1.5.0\00\00\00\00\00\00\00\00\00\00\00"}, tfl.schema_version = 3 : i32, tflir.format = 1 : i32} {
  func.func @main(%arg0: tensor<2x4xcomplex<f32>>) -> (tensor<8xcomplex<f32>>, tensor<4xcomplex<f32>>) attributes {tf.entry_function = {inputs = "x", outputs = "Identity,Identity_1"}} {
    %0 = "tfl.pseudo_const"() <{value = dense<8> : tensor<1xi32>}> : () -> tensor<1xi32> loc(fused<{tflir.tensor = 1}>["arith.constant"])
    %1 = "tfl.reshape"(%arg0, %0) : (tensor<2x4xcomplex<f32>>, tensor<1xi32>) -> tensor<8xcomplex<f32>>
    %2 = "tfl.pseudo_const"() <{value = dense<[(0.000000e+00,0.000000e+00), (1.000000e+00,0.000000e+00), (2.000000e+00,0.000000e+00), (3.000000e+00,0.000000e+00)]> : tensor<4xcomplex<f32>>}> : () -> tensor<4xcomplex<f32>> loc(fused<{tflir.tensor = 2}>[unknown])
    return %1, %2 : tensor<8xcomplex<f32>>, tensor<4xcomplex<f32>> loc(fused<{tflir.subgraph = 0}>[unknown])
  }
} loc(fused<{tflir.metadata = [{buffer = 5, name = "min_runtime_version", over = "788ed60e5480a33f"}, {buffer = 6, name = "CONVERSION_METADATA"}]}>[unknown])
