// + LSTM f32[2,3] w:f32[4,3]=1 w w w r:f32[4,4]=1 r r r _ _ _ b:f32[4]=0 b b b _ _ f32[2,4]! f32[2,4]! -> f32[2,4] LSTMOptions fused_activation_function=TANH
module {
  func.func @main(%arg0: tensor<2x3xf32>, %arg1: tensor<2x4xf32>, %arg2: tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>) {
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<4x3xf32>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<4x4xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<4xf32>
    %0 = stablehlo.reshape %arg0 : (tensor<2x3xf32>) -> tensor<1x2x3xf32>
    %1 = stablehlo.reshape %0 : (tensor<1x2x3xf32>) -> tensor<2x3xf32>
    %2 = stablehlo.dot_general %1, %cst, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
    %3 = stablehlo.dot_general %arg1, %cst_0, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32>
    %4 = stablehlo.add %2, %3 : tensor<2x4xf32>
    %5 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<4xf32>) -> tensor<2x4xf32>
    %6 = stablehlo.add %4, %5 : tensor<2x4xf32>
    %7 = stablehlo.logistic %6 : tensor<2x4xf32>
    %8 = stablehlo.dot_general %1, %cst, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
    %9 = stablehlo.dot_general %arg1, %cst_0, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32>
    %10 = stablehlo.add %8, %9 : tensor<2x4xf32>
    %11 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<4xf32>) -> tensor<2x4xf32>
    %12 = stablehlo.add %10, %11 : tensor<2x4xf32>
    %13 = stablehlo.logistic %12 : tensor<2x4xf32>
    %14 = stablehlo.dot_general %1, %cst, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
    %15 = stablehlo.dot_general %arg1, %cst_0, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32>
    %16 = stablehlo.add %14, %15 : tensor<2x4xf32>
    %17 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<4xf32>) -> tensor<2x4xf32>
    %18 = stablehlo.add %16, %17 : tensor<2x4xf32>
    %19 = stablehlo.tanh %18 : tensor<2x4xf32>
    %20 = stablehlo.multiply %7, %arg2 : tensor<2x4xf32>
    %21 = stablehlo.multiply %13, %19 : tensor<2x4xf32>
    %22 = stablehlo.add %20, %21 : tensor<2x4xf32>
    %23 = stablehlo.dot_general %1, %cst, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
    %24 = stablehlo.dot_general %arg1, %cst_0, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32>
    %25 = stablehlo.add %23, %24 : tensor<2x4xf32>
    %26 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<4xf32>) -> tensor<2x4xf32>
    %27 = stablehlo.add %25, %26 : tensor<2x4xf32>
    %28 = stablehlo.logistic %27 : tensor<2x4xf32>
    %29 = stablehlo.tanh %22 : tensor<2x4xf32>
    %30 = stablehlo.multiply %28, %29 : tensor<2x4xf32>
    %31 = stablehlo.reshape %30 : (tensor<2x4xf32>) -> tensor<1x2x4xf32>
    return %30, %30, %22 : tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>
  }
  func.func @init() -> (tensor<2x4xf32>, tensor<2x4xf32>) {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<2x4xf32>
    return %cst, %cst : tensor<2x4xf32>, tensor<2x4xf32>
  }
}

// -----

// + UNIDIRECTIONAL_SEQUENCE_LSTM f32[5,2,3] w:f32[4,3]=1 w w w r:f32[4,4]=1 r r r _ _ _ b:f32[4]=0 b b b _ _ f32[2,4]! f32[2,4]! -> f32[5,2,4] UnidirectionalSequenceLSTMOptions time_major=true fused_activation_function=TANH
module {
  func.func @main(%arg0: tensor<5x2x3xf32>, %arg1: tensor<2x4xf32>, %arg2: tensor<2x4xf32>) -> (tensor<5x2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>) {
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<4x3xf32>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<4x4xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<4xf32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<5x2x4xf32>
    %c_3 = stablehlo.constant dense<5> : tensor<i32>
    %c_4 = stablehlo.constant dense<1> : tensor<i32>
    %0:4 = "stablehlo.while"(%c, %cst_2, %arg1, %arg2) ({
    ^bb0(%iterArg: tensor<i32>, %iterArg_5: tensor<5x2x4xf32>, %iterArg_6: tensor<2x4xf32>, %iterArg_7: tensor<2x4xf32>):
      %1 = stablehlo.compare LT, %iterArg, %c_3 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %1 : tensor<i1>
    }, {
    ^bb0(%iterArg: tensor<i32>, %iterArg_5: tensor<5x2x4xf32>, %iterArg_6: tensor<2x4xf32>, %iterArg_7: tensor<2x4xf32>):
      %1 = stablehlo.dynamic_slice %arg0, %iterArg, %c, %c, sizes = [1, 2, 3] : (tensor<5x2x3xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x2x3xf32>
      %2 = stablehlo.reshape %1 : (tensor<1x2x3xf32>) -> tensor<2x3xf32>
      %3 = stablehlo.dot_general %2, %cst, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
      %4 = stablehlo.dot_general %iterArg_6, %cst_0, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32>
      %5 = stablehlo.add %3, %4 : tensor<2x4xf32>
      %6 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<4xf32>) -> tensor<2x4xf32>
      %7 = stablehlo.add %5, %6 : tensor<2x4xf32>
      %8 = stablehlo.logistic %7 : tensor<2x4xf32>
      %9 = stablehlo.dot_general %2, %cst, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
      %10 = stablehlo.dot_general %iterArg_6, %cst_0, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32>
      %11 = stablehlo.add %9, %10 : tensor<2x4xf32>
      %12 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<4xf32>) -> tensor<2x4xf32>
      %13 = stablehlo.add %11, %12 : tensor<2x4xf32>
      %14 = stablehlo.logistic %13 : tensor<2x4xf32>
      %15 = stablehlo.dot_general %2, %cst, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
      %16 = stablehlo.dot_general %iterArg_6, %cst_0, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32>
      %17 = stablehlo.add %15, %16 : tensor<2x4xf32>
      %18 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<4xf32>) -> tensor<2x4xf32>
      %19 = stablehlo.add %17, %18 : tensor<2x4xf32>
      %20 = stablehlo.tanh %19 : tensor<2x4xf32>
      %21 = stablehlo.multiply %8, %iterArg_7 : tensor<2x4xf32>
      %22 = stablehlo.multiply %14, %20 : tensor<2x4xf32>
      %23 = stablehlo.add %21, %22 : tensor<2x4xf32>
      %24 = stablehlo.dot_general %2, %cst, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
      %25 = stablehlo.dot_general %iterArg_6, %cst_0, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32>
      %26 = stablehlo.add %24, %25 : tensor<2x4xf32>
      %27 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<4xf32>) -> tensor<2x4xf32>
      %28 = stablehlo.add %26, %27 : tensor<2x4xf32>
      %29 = stablehlo.logistic %28 : tensor<2x4xf32>
      %30 = stablehlo.tanh %23 : tensor<2x4xf32>
      %31 = stablehlo.multiply %29, %30 : tensor<2x4xf32>
      %32 = stablehlo.reshape %31 : (tensor<2x4xf32>) -> tensor<1x2x4xf32>
      %33 = stablehlo.dynamic_update_slice %iterArg_5, %32, %iterArg, %c, %c : (tensor<5x2x4xf32>, tensor<1x2x4xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<5x2x4xf32>
      %34 = stablehlo.add %iterArg, %c_4 : tensor<i32>
      stablehlo.return %34, %33, %31, %23 : tensor<i32>, tensor<5x2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>
    }) : (tensor<i32>, tensor<5x2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>) -> (tensor<i32>, tensor<5x2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>)
    return %0#1, %0#2, %0#3 : tensor<5x2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>
  }
  func.func @init() -> (tensor<2x4xf32>, tensor<2x4xf32>) {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<2x4xf32>
    return %cst, %cst : tensor<2x4xf32>, tensor<2x4xf32>
  }
}

// -----

// + BIDIRECTIONAL_SEQUENCE_LSTM f32[5,2,3] w:f32[4,3]=1 w w w r:f32[4,4]=1 r r r _ _ _ b:f32[4]=0 b b b _ _ w w w w r r r r _ _ _ b b b b _ _ f32[2,4]! f32[2,4]! f32[2,4]! f32[2,4]! _ _ _ _ _ _ _ _ _ -> f32[5,2,8] BidirectionalSequenceLSTMOptions merge_outputs=true fused_activation_function=TANH
module {
  func.func @main(%arg0: tensor<5x2x3xf32>, %arg1: tensor<2x4xf32>, %arg2: tensor<2x4xf32>, %arg3: tensor<2x4xf32>, %arg4: tensor<2x4xf32>) -> (tensor<5x2x8xf32>, tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>) {
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<4x3xf32>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<4x4xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<4xf32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<5x2x4xf32>
    %c_3 = stablehlo.constant dense<5> : tensor<i32>
    %c_4 = stablehlo.constant dense<1> : tensor<i32>
    %0:4 = "stablehlo.while"(%c, %cst_2, %arg1, %arg2) ({
    ^bb0(%iterArg: tensor<i32>, %iterArg_5: tensor<5x2x4xf32>, %iterArg_6: tensor<2x4xf32>, %iterArg_7: tensor<2x4xf32>):
      %5 = stablehlo.compare LT, %iterArg, %c_3 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %5 : tensor<i1>
    }, {
    ^bb0(%iterArg: tensor<i32>, %iterArg_5: tensor<5x2x4xf32>, %iterArg_6: tensor<2x4xf32>, %iterArg_7: tensor<2x4xf32>):
      %5 = stablehlo.dynamic_slice %arg0, %iterArg, %c, %c, sizes = [1, 2, 3] : (tensor<5x2x3xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x2x3xf32>
      %6 = stablehlo.reshape %5 : (tensor<1x2x3xf32>) -> tensor<2x3xf32>
      %7 = stablehlo.dot_general %6, %cst, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
      %8 = stablehlo.dot_general %iterArg_6, %cst_0, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32>
      %9 = stablehlo.add %7, %8 : tensor<2x4xf32>
      %10 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<4xf32>) -> tensor<2x4xf32>
      %11 = stablehlo.add %9, %10 : tensor<2x4xf32>
      %12 = stablehlo.logistic %11 : tensor<2x4xf32>
      %13 = stablehlo.dot_general %6, %cst, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
      %14 = stablehlo.dot_general %iterArg_6, %cst_0, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32>
      %15 = stablehlo.add %13, %14 : tensor<2x4xf32>
      %16 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<4xf32>) -> tensor<2x4xf32>
      %17 = stablehlo.add %15, %16 : tensor<2x4xf32>
      %18 = stablehlo.logistic %17 : tensor<2x4xf32>
      %19 = stablehlo.dot_general %6, %cst, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
      %20 = stablehlo.dot_general %iterArg_6, %cst_0, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32>
      %21 = stablehlo.add %19, %20 : tensor<2x4xf32>
      %22 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<4xf32>) -> tensor<2x4xf32>
      %23 = stablehlo.add %21, %22 : tensor<2x4xf32>
      %24 = stablehlo.tanh %23 : tensor<2x4xf32>
      %25 = stablehlo.multiply %12, %iterArg_7 : tensor<2x4xf32>
      %26 = stablehlo.multiply %18, %24 : tensor<2x4xf32>
      %27 = stablehlo.add %25, %26 : tensor<2x4xf32>
      %28 = stablehlo.dot_general %6, %cst, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
      %29 = stablehlo.dot_general %iterArg_6, %cst_0, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32>
      %30 = stablehlo.add %28, %29 : tensor<2x4xf32>
      %31 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<4xf32>) -> tensor<2x4xf32>
      %32 = stablehlo.add %30, %31 : tensor<2x4xf32>
      %33 = stablehlo.logistic %32 : tensor<2x4xf32>
      %34 = stablehlo.tanh %27 : tensor<2x4xf32>
      %35 = stablehlo.multiply %33, %34 : tensor<2x4xf32>
      %36 = stablehlo.reshape %35 : (tensor<2x4xf32>) -> tensor<1x2x4xf32>
      %37 = stablehlo.dynamic_update_slice %iterArg_5, %36, %iterArg, %c, %c : (tensor<5x2x4xf32>, tensor<1x2x4xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<5x2x4xf32>
      %38 = stablehlo.add %iterArg, %c_4 : tensor<i32>
      stablehlo.return %38, %37, %35, %27 : tensor<i32>, tensor<5x2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>
    }) : (tensor<i32>, tensor<5x2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>) -> (tensor<i32>, tensor<5x2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>)
    %1 = "stablehlo.reverse"(%arg0) {dimensions = array<i64: 0>} : (tensor<5x2x3xf32>) -> tensor<5x2x3xf32>
    %2:4 = "stablehlo.while"(%c, %cst_2, %arg3, %arg4) ({
    ^bb0(%iterArg: tensor<i32>, %iterArg_5: tensor<5x2x4xf32>, %iterArg_6: tensor<2x4xf32>, %iterArg_7: tensor<2x4xf32>):
      %5 = stablehlo.compare LT, %iterArg, %c_3 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %5 : tensor<i1>
    }, {
    ^bb0(%iterArg: tensor<i32>, %iterArg_5: tensor<5x2x4xf32>, %iterArg_6: tensor<2x4xf32>, %iterArg_7: tensor<2x4xf32>):
      %5 = stablehlo.dynamic_slice %1, %iterArg, %c, %c, sizes = [1, 2, 3] : (tensor<5x2x3xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x2x3xf32>
      %6 = stablehlo.reshape %5 : (tensor<1x2x3xf32>) -> tensor<2x3xf32>
      %7 = stablehlo.dot_general %6, %cst, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
      %8 = stablehlo.dot_general %iterArg_6, %cst_0, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32>
      %9 = stablehlo.add %7, %8 : tensor<2x4xf32>
      %10 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<4xf32>) -> tensor<2x4xf32>
      %11 = stablehlo.add %9, %10 : tensor<2x4xf32>
      %12 = stablehlo.logistic %11 : tensor<2x4xf32>
      %13 = stablehlo.dot_general %6, %cst, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
      %14 = stablehlo.dot_general %iterArg_6, %cst_0, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32>
      %15 = stablehlo.add %13, %14 : tensor<2x4xf32>
      %16 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<4xf32>) -> tensor<2x4xf32>
      %17 = stablehlo.add %15, %16 : tensor<2x4xf32>
      %18 = stablehlo.logistic %17 : tensor<2x4xf32>
      %19 = stablehlo.dot_general %6, %cst, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
      %20 = stablehlo.dot_general %iterArg_6, %cst_0, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32>
      %21 = stablehlo.add %19, %20 : tensor<2x4xf32>
      %22 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<4xf32>) -> tensor<2x4xf32>
      %23 = stablehlo.add %21, %22 : tensor<2x4xf32>
      %24 = stablehlo.tanh %23 : tensor<2x4xf32>
      %25 = stablehlo.multiply %12, %iterArg_7 : tensor<2x4xf32>
      %26 = stablehlo.multiply %18, %24 : tensor<2x4xf32>
      %27 = stablehlo.add %25, %26 : tensor<2x4xf32>
      %28 = stablehlo.dot_general %6, %cst, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
      %29 = stablehlo.dot_general %iterArg_6, %cst_0, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32>
      %30 = stablehlo.add %28, %29 : tensor<2x4xf32>
      %31 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<4xf32>) -> tensor<2x4xf32>
      %32 = stablehlo.add %30, %31 : tensor<2x4xf32>
      %33 = stablehlo.logistic %32 : tensor<2x4xf32>
      %34 = stablehlo.tanh %27 : tensor<2x4xf32>
      %35 = stablehlo.multiply %33, %34 : tensor<2x4xf32>
      %36 = stablehlo.reshape %35 : (tensor<2x4xf32>) -> tensor<1x2x4xf32>
      %37 = stablehlo.dynamic_update_slice %iterArg_5, %36, %iterArg, %c, %c : (tensor<5x2x4xf32>, tensor<1x2x4xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<5x2x4xf32>
      %38 = stablehlo.add %iterArg, %c_4 : tensor<i32>
      stablehlo.return %38, %37, %35, %27 : tensor<i32>, tensor<5x2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>
    }) : (tensor<i32>, tensor<5x2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>) -> (tensor<i32>, tensor<5x2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>)
    %3 = "stablehlo.reverse"(%2#1) {dimensions = array<i64: 0>} : (tensor<5x2x4xf32>) -> tensor<5x2x4xf32>
    %4 = stablehlo.concatenate %0#1, %3, dim = 2 : (tensor<5x2x4xf32>, tensor<5x2x4xf32>) -> tensor<5x2x8xf32>
    return %4, %0#2, %0#3, %2#2, %2#3 : tensor<5x2x8xf32>, tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>
  }
  func.func @init() -> (tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>) {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<2x4xf32>
    return %cst, %cst, %cst, %cst : tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>
  }
}

// -----

// + RNN f32[2,3] f32[4,3]=1 f32[4,4]=1 f32[4]=0 f32[2,4]! -> f32[2,4] RNNOptions
module {
  func.func @main(%arg0: tensor<2x3xf32>, %arg1: tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<2x4xf32>) {
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<4x3xf32>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<4x4xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<4xf32>
    %0 = stablehlo.reshape %arg0 : (tensor<2x3xf32>) -> tensor<1x2x3xf32>
    %1 = stablehlo.reshape %0 : (tensor<1x2x3xf32>) -> tensor<2x3xf32>
    %2 = stablehlo.dot_general %1, %cst, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
    %3 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<4xf32>) -> tensor<2x4xf32>
    %4 = stablehlo.add %2, %3 : tensor<2x4xf32>
    %5 = stablehlo.dot_general %arg1, %cst_0, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32>
    %6 = stablehlo.add %4, %5 : tensor<2x4xf32>
    %7 = stablehlo.reshape %6 : (tensor<2x4xf32>) -> tensor<1x2x4xf32>
    return %6, %6 : tensor<2x4xf32>, tensor<2x4xf32>
  }
  func.func @init() -> tensor<2x4xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<2x4xf32>
    return %cst : tensor<2x4xf32>
  }
}

// -----

// + UNIDIRECTIONAL_SEQUENCE_RNN f32[2,5,3] f32[4,3]=1 f32[4,4]=1 f32[4]=0 f32[2,4]! -> f32[2,5,4] SequenceRNNOptions
module {
  func.func @main(%arg0: tensor<2x5x3xf32>, %arg1: tensor<2x4xf32>) -> (tensor<2x5x4xf32>, tensor<2x4xf32>) {
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<4x3xf32>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<4x4xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<4xf32>
    %0 = stablehlo.transpose %arg0, dims = [1, 0, 2] : (tensor<2x5x3xf32>) -> tensor<5x2x3xf32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<5x2x4xf32>
    %c_3 = stablehlo.constant dense<5> : tensor<i32>
    %c_4 = stablehlo.constant dense<1> : tensor<i32>
    %1:3 = "stablehlo.while"(%c, %cst_2, %arg1) ({
    ^bb0(%iterArg: tensor<i32>, %iterArg_5: tensor<5x2x4xf32>, %iterArg_6: tensor<2x4xf32>):
      %3 = stablehlo.compare LT, %iterArg, %c_3 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %3 : tensor<i1>
    }, {
    ^bb0(%iterArg: tensor<i32>, %iterArg_5: tensor<5x2x4xf32>, %iterArg_6: tensor<2x4xf32>):
      %3 = stablehlo.dynamic_slice %0, %iterArg, %c, %c, sizes = [1, 2, 3] : (tensor<5x2x3xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x2x3xf32>
      %4 = stablehlo.reshape %3 : (tensor<1x2x3xf32>) -> tensor<2x3xf32>
      %5 = stablehlo.dot_general %4, %cst, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
      %6 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<4xf32>) -> tensor<2x4xf32>
      %7 = stablehlo.add %5, %6 : tensor<2x4xf32>
      %8 = stablehlo.dot_general %iterArg_6, %cst_0, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32>
      %9 = stablehlo.add %7, %8 : tensor<2x4xf32>
      %10 = stablehlo.reshape %9 : (tensor<2x4xf32>) -> tensor<1x2x4xf32>
      %11 = stablehlo.dynamic_update_slice %iterArg_5, %10, %iterArg, %c, %c : (tensor<5x2x4xf32>, tensor<1x2x4xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<5x2x4xf32>
      %12 = stablehlo.add %iterArg, %c_4 : tensor<i32>
      stablehlo.return %12, %11, %9 : tensor<i32>, tensor<5x2x4xf32>, tensor<2x4xf32>
    }) : (tensor<i32>, tensor<5x2x4xf32>, tensor<2x4xf32>) -> (tensor<i32>, tensor<5x2x4xf32>, tensor<2x4xf32>)
    %2 = stablehlo.transpose %1#1, dims = [1, 0, 2] : (tensor<5x2x4xf32>) -> tensor<2x5x4xf32>
    return %2, %1#2 : tensor<2x5x4xf32>, tensor<2x4xf32>
  }
  func.func @init() -> tensor<2x4xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<2x4xf32>
    return %cst : tensor<2x4xf32>
  }
}

// -----

// + BIDIRECTIONAL_SEQUENCE_RNN f32[2,5,3] f32[4,3]=1 f32[4,4]=1 f32[4]=0 f32[2,4]! f32[4,3]=1 f32[4,4]=1 f32[4]=0 f32[2,4]! _ _ _ -> f32[2,5,4] f32[2,5,4] BidirectionalSequenceRNNOptions
module {
  func.func @main(%arg0: tensor<2x5x3xf32>, %arg1: tensor<2x4xf32>, %arg2: tensor<2x4xf32>) -> (tensor<2x5x4xf32>, tensor<2x5x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>) {
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<4x3xf32>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<4x4xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<4xf32>
    %0 = stablehlo.transpose %arg0, dims = [1, 0, 2] : (tensor<2x5x3xf32>) -> tensor<5x2x3xf32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<5x2x4xf32>
    %c_3 = stablehlo.constant dense<5> : tensor<i32>
    %c_4 = stablehlo.constant dense<1> : tensor<i32>
    %1:3 = "stablehlo.while"(%c, %cst_2, %arg1) ({
    ^bb0(%iterArg: tensor<i32>, %iterArg_8: tensor<5x2x4xf32>, %iterArg_9: tensor<2x4xf32>):
      %8 = stablehlo.compare LT, %iterArg, %c_3 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %8 : tensor<i1>
    }, {
    ^bb0(%iterArg: tensor<i32>, %iterArg_8: tensor<5x2x4xf32>, %iterArg_9: tensor<2x4xf32>):
      %8 = stablehlo.dynamic_slice %0, %iterArg, %c, %c, sizes = [1, 2, 3] : (tensor<5x2x3xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x2x3xf32>
      %9 = stablehlo.reshape %8 : (tensor<1x2x3xf32>) -> tensor<2x3xf32>
      %10 = stablehlo.dot_general %9, %cst, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
      %11 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<4xf32>) -> tensor<2x4xf32>
      %12 = stablehlo.add %10, %11 : tensor<2x4xf32>
      %13 = stablehlo.dot_general %iterArg_9, %cst_0, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32>
      %14 = stablehlo.add %12, %13 : tensor<2x4xf32>
      %15 = stablehlo.reshape %14 : (tensor<2x4xf32>) -> tensor<1x2x4xf32>
      %16 = stablehlo.dynamic_update_slice %iterArg_8, %15, %iterArg, %c, %c : (tensor<5x2x4xf32>, tensor<1x2x4xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<5x2x4xf32>
      %17 = stablehlo.add %iterArg, %c_4 : tensor<i32>
      stablehlo.return %17, %16, %14 : tensor<i32>, tensor<5x2x4xf32>, tensor<2x4xf32>
    }) : (tensor<i32>, tensor<5x2x4xf32>, tensor<2x4xf32>) -> (tensor<i32>, tensor<5x2x4xf32>, tensor<2x4xf32>)
    %2 = stablehlo.transpose %1#1, dims = [1, 0, 2] : (tensor<5x2x4xf32>) -> tensor<2x5x4xf32>
    %cst_5 = stablehlo.constant dense<1.000000e+00> : tensor<4x3xf32>
    %cst_6 = stablehlo.constant dense<1.000000e+00> : tensor<4x4xf32>
    %cst_7 = stablehlo.constant dense<0.000000e+00> : tensor<4xf32>
    %3 = stablehlo.transpose %arg0, dims = [1, 0, 2] : (tensor<2x5x3xf32>) -> tensor<5x2x3xf32>
    %4 = "stablehlo.reverse"(%3) {dimensions = array<i64: 0>} : (tensor<5x2x3xf32>) -> tensor<5x2x3xf32>
    %5:3 = "stablehlo.while"(%c, %cst_2, %arg2) ({
    ^bb0(%iterArg: tensor<i32>, %iterArg_8: tensor<5x2x4xf32>, %iterArg_9: tensor<2x4xf32>):
      %8 = stablehlo.compare LT, %iterArg, %c_3 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %8 : tensor<i1>
    }, {
    ^bb0(%iterArg: tensor<i32>, %iterArg_8: tensor<5x2x4xf32>, %iterArg_9: tensor<2x4xf32>):
      %8 = stablehlo.dynamic_slice %4, %iterArg, %c, %c, sizes = [1, 2, 3] : (tensor<5x2x3xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x2x3xf32>
      %9 = stablehlo.reshape %8 : (tensor<1x2x3xf32>) -> tensor<2x3xf32>
      %10 = stablehlo.dot_general %9, %cst_5, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
      %11 = stablehlo.broadcast_in_dim %cst_7, dims = [1] : (tensor<4xf32>) -> tensor<2x4xf32>
      %12 = stablehlo.add %10, %11 : tensor<2x4xf32>
      %13 = stablehlo.dot_general %iterArg_9, %cst_6, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32>
      %14 = stablehlo.add %12, %13 : tensor<2x4xf32>
      %15 = stablehlo.reshape %14 : (tensor<2x4xf32>) -> tensor<1x2x4xf32>
      %16 = stablehlo.dynamic_update_slice %iterArg_8, %15, %iterArg, %c, %c : (tensor<5x2x4xf32>, tensor<1x2x4xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<5x2x4xf32>
      %17 = stablehlo.add %iterArg, %c_4 : tensor<i32>
      stablehlo.return %17, %16, %14 : tensor<i32>, tensor<5x2x4xf32>, tensor<2x4xf32>
    }) : (tensor<i32>, tensor<5x2x4xf32>, tensor<2x4xf32>) -> (tensor<i32>, tensor<5x2x4xf32>, tensor<2x4xf32>)
    %6 = "stablehlo.reverse"(%5#1) {dimensions = array<i64: 0>} : (tensor<5x2x4xf32>) -> tensor<5x2x4xf32>
    %7 = stablehlo.transpose %6, dims = [1, 0, 2] : (tensor<5x2x4xf32>) -> tensor<2x5x4xf32>
    return %2, %7, %1#2, %5#2 : tensor<2x5x4xf32>, tensor<2x5x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>
  }
  func.func @init() -> (tensor<2x4xf32>, tensor<2x4xf32>) {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<2x4xf32>
    return %cst, %cst : tensor<2x4xf32>, tensor<2x4xf32>
  }
}

// -----

// + SVDF f32[2,3] f32[4,3]=1 f32[4,5]=1 f32[2]=0 f32[2,20]! -> f32[2,2] SVDFOptions rank=2
module {
  func.func @main(%arg0: tensor<2x3xf32>, %arg1: tensor<2x20xf32>) -> (tensor<2x2xf32>, tensor<2x20xf32>) {
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<4x3xf32>
    %0 = stablehlo.dot_general %arg0, %cst, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<4x5xf32>
    %1 = stablehlo.reshape %arg1 : (tensor<2x20xf32>) -> tensor<2x4x5xf32>
    %2 = stablehlo.slice %1 [0:2, 0:4, 1:5] : (tensor<2x4x5xf32>) -> tensor<2x4x4xf32>
    %3 = stablehlo.reshape %0 : (tensor<2x4xf32>) -> tensor<2x4x1xf32>
    %4 = stablehlo.concatenate %2, %3, dim = 2 : (tensor<2x4x4xf32>, tensor<2x4x1xf32>) -> tensor<2x4x5xf32>
    %5 = stablehlo.reshape %4 : (tensor<2x4x5xf32>) -> tensor<2x20xf32>
    %6 = stablehlo.broadcast_in_dim %cst_0, dims = [1, 2] : (tensor<4x5xf32>) -> tensor<2x4x5xf32>
    %7 = stablehlo.multiply %4, %6 : tensor<2x4x5xf32>
    %8 = stablehlo.reshape %7 : (tensor<2x4x5xf32>) -> tensor<2x2x2x5xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %9 = "stablehlo.reduce"(%8, %cst_1) <{dimensions = array<i64: 2, 3>}> ({
    ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
      %12 = stablehlo.add %arg2, %arg3 : tensor<f32>
      stablehlo.return %12 : tensor<f32>
    }) : (tensor<2x2x2x5xf32>, tensor<f32>) -> tensor<2x2xf32>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<2xf32>
    %10 = stablehlo.broadcast_in_dim %cst_2, dims = [1] : (tensor<2xf32>) -> tensor<2x2xf32>
    %11 = stablehlo.add %9, %10 : tensor<2x2xf32>
    return %11, %5 : tensor<2x2xf32>, tensor<2x20xf32>
  }
  func.func @init() -> tensor<2x20xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<2x20xf32>
    return %cst : tensor<2x20xf32>
  }
}

// -----

// + LSTM u8[1,2]@0.0078125/128 u8[1,2]@0.0078125/128 u8[8,4]@0.01/120=5,200,70 i32[8]@0.000078125=400,-70 i16[1,2]@0.00048828125 -> u8[1,2]@0.0078125/128 i16[1,2]@0.00048828125 u8[1,4]@0.0078125/128 i16[1,8]@0.000244140625 LSTMOptions kernel_type=BASIC fused_activation_function=TANH
module {
  func.func @main(%arg0: tensor<1x2xui8>, %arg1: tensor<1x2xui8>, %arg2: tensor<1x2xi16>) -> (tensor<1x2xui8>, tensor<1x2xi16>, tensor<1x4xui8>, tensor<1x8xi16>) {
    %0 = stablehlo.concatenate %arg0, %arg1, dim = 1 : (tensor<1x2xui8>, tensor<1x2xui8>) -> tensor<1x4xui8>
    %c = stablehlo.constant dense<[[5, 200, 70, 5], [200, 70, 5, 200], [70, 5, 200, 70], [5, 200, 70, 5], [200, 70, 5, 200], [70, 5, 200, 70], [5, 200, 70, 5], [200, 70, 5, 200]]> : tensor<8x4xui8>
    %1 = stablehlo.convert %c : (tensor<8x4xui8>) -> tensor<8x4xi32>
    %c_0 = stablehlo.constant dense<120> : tensor<8x4xi32>
    %2 = stablehlo.subtract %1, %c_0 : tensor<8x4xi32>
    %3 = stablehlo.convert %0 : (tensor<1x4xui8>) -> tensor<1x4xi32>
    %c_1 = stablehlo.constant dense<128> : tensor<1x4xi32>
    %4 = stablehlo.subtract %3, %c_1 : tensor<1x4xi32>
    %5 = stablehlo.dot_general %4, %2, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<1x4xi32>, tensor<8x4xi32>) -> tensor<1x8xi32>
    %c_2 = stablehlo.constant dense<[400, -70, 400, -70, 400, -70, 400, -70]> : tensor<8xi32>
    %6 = stablehlo.broadcast_in_dim %c_2, dims = [1] : (tensor<8xi32>) -> tensor<1x8xi32>
    %7 = stablehlo.add %5, %6 : tensor<1x8xi32>
    %8 = stablehlo.convert %7 : (tensor<1x8xi32>) -> tensor<1x8xi64>
    %c_3 = stablehlo.constant dense<1374389504> : tensor<1x8xi64>
    %9 = stablehlo.multiply %8, %c_3 : tensor<1x8xi64>
    %c_4 = stablehlo.constant dense<1073741824> : tensor<1x8xi64>
    %10 = stablehlo.add %9, %c_4 : tensor<1x8xi64>
    %c_5 = stablehlo.constant dense<31> : tensor<1x8xi64>
    %11 = "stablehlo.shift_right_arithmetic"(%10, %c_5) : (tensor<1x8xi64>, tensor<1x8xi64>) -> tensor<1x8xi64>
    %c_6 = stablehlo.constant dense<1> : tensor<1x8xi64>
    %12 = stablehlo.add %11, %c_6 : tensor<1x8xi64>
    %13 = "stablehlo.shift_right_arithmetic"(%12, %c_6) : (tensor<1x8xi64>, tensor<1x8xi64>) -> tensor<1x8xi64>
    %c_7 = stablehlo.constant dense<-32768> : tensor<i64>
    %c_8 = stablehlo.constant dense<32767> : tensor<i64>
    %14 = stablehlo.clamp %c_7, %13, %c_8 : (tensor<i64>, tensor<1x8xi64>, tensor<i64>) -> tensor<1x8xi64>
    %15 = stablehlo.slice %14 [0:1, 0:2] : (tensor<1x8xi64>) -> tensor<1x2xi64>
    %16 = stablehlo.slice %14 [0:1, 2:4] : (tensor<1x8xi64>) -> tensor<1x2xi64>
    %17 = stablehlo.slice %14 [0:1, 4:6] : (tensor<1x8xi64>) -> tensor<1x2xi64>
    %18 = stablehlo.slice %14 [0:1, 6:8] : (tensor<1x8xi64>) -> tensor<1x2xi64>
    %19 = call @tanh_0(%16) : (tensor<1x2xi64>) -> tensor<1x2xi64>
    %20 = call @logistic_1(%15) : (tensor<1x2xi64>) -> tensor<1x2xi64>
    %21 = stablehlo.multiply %20, %19 : tensor<1x2xi64>
    %c_9 = stablehlo.constant dense<16384> : tensor<1x2xi64>
    %22 = stablehlo.add %21, %c_9 : tensor<1x2xi64>
    %c_10 = stablehlo.constant dense<15> : tensor<1x2xi64>
    %23 = "stablehlo.shift_right_arithmetic"(%22, %c_10) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %c_11 = stablehlo.constant dense<63> : tensor<1x2xi64>
    %24 = "stablehlo.shift_right_arithmetic"(%23, %c_11) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %c_12 = stablehlo.constant dense<8> : tensor<1x2xi64>
    %25 = stablehlo.add %24, %c_12 : tensor<1x2xi64>
    %26 = stablehlo.add %23, %25 : tensor<1x2xi64>
    %c_13 = stablehlo.constant dense<4> : tensor<1x2xi64>
    %27 = "stablehlo.shift_right_arithmetic"(%26, %c_13) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %28 = stablehlo.convert %arg2 : (tensor<1x2xi16>) -> tensor<1x2xi64>
    %29 = call @logistic_1(%17) : (tensor<1x2xi64>) -> tensor<1x2xi64>
    %30 = stablehlo.multiply %29, %28 : tensor<1x2xi64>
    %31 = stablehlo.add %30, %c_9 : tensor<1x2xi64>
    %32 = "stablehlo.shift_right_arithmetic"(%31, %c_10) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %33 = stablehlo.add %27, %32 : tensor<1x2xi64>
    %34 = stablehlo.clamp %c_7, %33, %c_8 : (tensor<i64>, tensor<1x2xi64>, tensor<i64>) -> tensor<1x2xi64>
    %c_14 = stablehlo.constant dense<1> : tensor<1x2xi64>
    %35 = stablehlo.shift_left %34, %c_14 : tensor<1x2xi64>
    %36 = stablehlo.clamp %c_7, %35, %c_8 : (tensor<i64>, tensor<1x2xi64>, tensor<i64>) -> tensor<1x2xi64>
    %37 = call @tanh_0(%36) : (tensor<1x2xi64>) -> tensor<1x2xi64>
    %38 = call @logistic_1(%18) : (tensor<1x2xi64>) -> tensor<1x2xi64>
    %39 = stablehlo.multiply %38, %37 : tensor<1x2xi64>
    %40 = stablehlo.add %39, %c_9 : tensor<1x2xi64>
    %41 = "stablehlo.shift_right_arithmetic"(%40, %c_10) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %42 = "stablehlo.shift_right_arithmetic"(%41, %c_11) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %c_15 = stablehlo.constant dense<128> : tensor<1x2xi64>
    %43 = stablehlo.add %42, %c_15 : tensor<1x2xi64>
    %44 = stablehlo.add %41, %43 : tensor<1x2xi64>
    %45 = "stablehlo.shift_right_arithmetic"(%44, %c_12) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %46 = stablehlo.add %45, %c_15 : tensor<1x2xi64>
    %c_16 = stablehlo.constant dense<0> : tensor<i64>
    %c_17 = stablehlo.constant dense<255> : tensor<i64>
    %47 = stablehlo.clamp %c_16, %46, %c_17 : (tensor<i64>, tensor<1x2xi64>, tensor<i64>) -> tensor<1x2xi64>
    %48 = stablehlo.convert %47 : (tensor<1x2xi64>) -> tensor<1x2xui8>
    %49 = stablehlo.convert %34 : (tensor<1x2xi64>) -> tensor<1x2xi16>
    %50 = stablehlo.convert %14 : (tensor<1x8xi64>) -> tensor<1x8xi16>
    return %48, %49, %0, %50 : tensor<1x2xui8>, tensor<1x2xi16>, tensor<1x4xui8>, tensor<1x8xi16>
  }
  func.func private @tanh_0(%arg0: tensor<1x2xi64>) -> tensor<1x2xi64> {
    %0 = stablehlo.abs %arg0 : tensor<1x2xi64>
    %1 = stablehlo.negate %0 : tensor<1x2xi64>
    %c = stablehlo.constant dense<511> : tensor<1x2xi64>
    %2 = stablehlo.and %1, %c : tensor<1x2xi64>
    %c_0 = stablehlo.constant dense<512> : tensor<1x2xi64>
    %3 = stablehlo.subtract %2, %c_0 : tensor<1x2xi64>
    %c_1 = stablehlo.constant dense<4> : tensor<1x2xi64>
    %4 = stablehlo.shift_left %3, %c_1 : tensor<1x2xi64>
    %c_2 = stablehlo.constant dense<4096> : tensor<1x2xi64>
    %5 = stablehlo.add %4, %c_2 : tensor<1x2xi64>
    %6 = stablehlo.multiply %5, %5 : tensor<1x2xi64>
    %c_3 = stablehlo.constant dense<16384> : tensor<1x2xi64>
    %7 = stablehlo.add %6, %c_3 : tensor<1x2xi64>
    %c_4 = stablehlo.constant dense<15> : tensor<1x2xi64>
    %8 = "stablehlo.shift_right_arithmetic"(%7, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %9 = stablehlo.multiply %8, %5 : tensor<1x2xi64>
    %10 = stablehlo.add %9, %c_3 : tensor<1x2xi64>
    %11 = "stablehlo.shift_right_arithmetic"(%10, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %12 = stablehlo.multiply %8, %8 : tensor<1x2xi64>
    %13 = stablehlo.add %12, %c_3 : tensor<1x2xi64>
    %14 = "stablehlo.shift_right_arithmetic"(%13, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %c_5 = stablehlo.constant dense<63> : tensor<1x2xi64>
    %15 = "stablehlo.shift_right_arithmetic"(%14, %c_5) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %c_6 = stablehlo.constant dense<2> : tensor<1x2xi64>
    %16 = stablehlo.add %15, %c_6 : tensor<1x2xi64>
    %17 = stablehlo.add %14, %16 : tensor<1x2xi64>
    %18 = "stablehlo.shift_right_arithmetic"(%17, %c_6) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %19 = stablehlo.add %18, %11 : tensor<1x2xi64>
    %c_7 = stablehlo.constant dense<10923> : tensor<1x2xi64>
    %20 = stablehlo.multiply %19, %c_7 : tensor<1x2xi64>
    %21 = stablehlo.add %20, %c_3 : tensor<1x2xi64>
    %22 = "stablehlo.shift_right_arithmetic"(%21, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %23 = stablehlo.add %22, %8 : tensor<1x2xi64>
    %24 = "stablehlo.shift_right_arithmetic"(%23, %c_5) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %c_8 = stablehlo.constant dense<1> : tensor<1x2xi64>
    %25 = stablehlo.add %24, %c_8 : tensor<1x2xi64>
    %26 = stablehlo.add %23, %25 : tensor<1x2xi64>
    %27 = "stablehlo.shift_right_arithmetic"(%26, %c_8) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %28 = stablehlo.add %5, %27 : tensor<1x2xi64>
    %c_9 = stablehlo.constant dense<28918> : tensor<1x2xi64>
    %29 = stablehlo.multiply %28, %c_9 : tensor<1x2xi64>
    %30 = stablehlo.add %29, %c_3 : tensor<1x2xi64>
    %31 = "stablehlo.shift_right_arithmetic"(%30, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %32 = stablehlo.add %31, %c_9 : tensor<1x2xi64>
    %c_10 = stablehlo.constant dense<32767> : tensor<1x2xi64>
    %33 = stablehlo.minimum %32, %c_10 : tensor<1x2xi64>
    %34 = stablehlo.subtract %3, %1 : tensor<1x2xi64>
    %c_11 = stablehlo.constant dense<54> : tensor<1x2xi64>
    %35 = stablehlo.shift_left %34, %c_11 : tensor<1x2xi64>
    %c_12 = stablehlo.constant dense<25520> : tensor<1x2xi64>
    %36 = stablehlo.multiply %33, %c_12 : tensor<1x2xi64>
    %37 = stablehlo.add %36, %c_3 : tensor<1x2xi64>
    %38 = "stablehlo.shift_right_arithmetic"(%37, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %c_13 = stablehlo.constant dense<0> : tensor<1x2xi64>
    %39 = stablehlo.compare LT, %35, %c_13 : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi1>
    %40 = stablehlo.select %39, %38, %33 : tensor<1x2xi1>, tensor<1x2xi64>
    %c_14 = stablehlo.constant dense<53> : tensor<1x2xi64>
    %41 = stablehlo.shift_left %34, %c_14 : tensor<1x2xi64>
    %c_15 = stablehlo.constant dense<19875> : tensor<1x2xi64>
    %42 = stablehlo.multiply %40, %c_15 : tensor<1x2xi64>
    %43 = stablehlo.add %42, %c_3 : tensor<1x2xi64>
    %44 = "stablehlo.shift_right_arithmetic"(%43, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %45 = stablehlo.compare LT, %41, %c_13 : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi1>
    %46 = stablehlo.select %45, %44, %40 : tensor<1x2xi1>, tensor<1x2xi64>
    %c_16 = stablehlo.constant dense<52> : tensor<1x2xi64>
    %47 = stablehlo.shift_left %34, %c_16 : tensor<1x2xi64>
    %c_17 = stablehlo.constant dense<12055> : tensor<1x2xi64>
    %48 = stablehlo.multiply %46, %c_17 : tensor<1x2xi64>
    %49 = stablehlo.add %48, %c_3 : tensor<1x2xi64>
    %50 = "stablehlo.shift_right_arithmetic"(%49, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %51 = stablehlo.compare LT, %47, %c_13 : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi1>
    %52 = stablehlo.select %51, %50, %46 : tensor<1x2xi1>, tensor<1x2xi64>
    %c_18 = stablehlo.constant dense<51> : tensor<1x2xi64>
    %53 = stablehlo.shift_left %34, %c_18 : tensor<1x2xi64>
    %c_19 = stablehlo.constant dense<4435> : tensor<1x2xi64>
    %54 = stablehlo.multiply %52, %c_19 : tensor<1x2xi64>
    %55 = stablehlo.add %54, %c_3 : tensor<1x2xi64>
    %56 = "stablehlo.shift_right_arithmetic"(%55, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %57 = stablehlo.compare LT, %53, %c_13 : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi1>
    %58 = stablehlo.select %57, %56, %52 : tensor<1x2xi1>, tensor<1x2xi64>
    %c_20 = stablehlo.constant dense<50> : tensor<1x2xi64>
    %59 = stablehlo.shift_left %34, %c_20 : tensor<1x2xi64>
    %c_21 = stablehlo.constant dense<600> : tensor<1x2xi64>
    %60 = stablehlo.multiply %58, %c_21 : tensor<1x2xi64>
    %61 = stablehlo.add %60, %c_3 : tensor<1x2xi64>
    %62 = "stablehlo.shift_right_arithmetic"(%61, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %63 = stablehlo.compare LT, %59, %c_13 : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi1>
    %64 = stablehlo.select %63, %62, %58 : tensor<1x2xi1>, tensor<1x2xi64>
    %c_22 = stablehlo.constant dense<49> : tensor<1x2xi64>
    %65 = stablehlo.shift_left %34, %c_22 : tensor<1x2xi64>
    %c_23 = stablehlo.constant dense<11> : tensor<1x2xi64>
    %66 = stablehlo.multiply %64, %c_23 : tensor<1x2xi64>
    %67 = stablehlo.add %66, %c_3 : tensor<1x2xi64>
    %68 = "stablehlo.shift_right_arithmetic"(%67, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %69 = stablehlo.compare LT, %65, %c_13 : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi1>
    %70 = stablehlo.select %69, %68, %64 : tensor<1x2xi1>, tensor<1x2xi64>
    %71 = stablehlo.compare LT, %1, %c_13 : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi1>
    %72 = stablehlo.select %71, %70, %c_10 : tensor<1x2xi1>, tensor<1x2xi64>
    %73 = stablehlo.add %72, %c_10 : tensor<1x2xi64>
    %74 = stablehlo.add %73, %c_8 : tensor<1x2xi64>
    %75 = "stablehlo.shift_right_arithmetic"(%74, %c_8) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %c_24 = stablehlo.constant dense<-15420> : tensor<1x2xi64>
    %76 = stablehlo.multiply %75, %c_24 : tensor<1x2xi64>
    %77 = stablehlo.add %76, %c_3 : tensor<1x2xi64>
    %78 = "stablehlo.shift_right_arithmetic"(%77, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %c_25 = stablehlo.constant dense<23130> : tensor<1x2xi64>
    %79 = stablehlo.add %78, %c_25 : tensor<1x2xi64>
    %80 = stablehlo.multiply %75, %79 : tensor<1x2xi64>
    %81 = stablehlo.add %80, %c_3 : tensor<1x2xi64>
    %82 = "stablehlo.shift_right_arithmetic"(%81, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %c_26 = stablehlo.constant dense<8192> : tensor<1x2xi64>
    %83 = stablehlo.subtract %c_26, %82 : tensor<1x2xi64>
    %84 = stablehlo.multiply %79, %83 : tensor<1x2xi64>
    %85 = stablehlo.add %84, %c_3 : tensor<1x2xi64>
    %86 = "stablehlo.shift_right_arithmetic"(%85, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %87 = stablehlo.shift_left %86, %c_6 : tensor<1x2xi64>
    %c_27 = stablehlo.constant dense<-32768> : tensor<i64>
    %c_28 = stablehlo.constant dense<32767> : tensor<i64>
    %88 = stablehlo.clamp %c_27, %87, %c_28 : (tensor<i64>, tensor<1x2xi64>, tensor<i64>) -> tensor<1x2xi64>
    %89 = stablehlo.add %79, %88 : tensor<1x2xi64>
    %90 = stablehlo.multiply %75, %89 : tensor<1x2xi64>
    %91 = stablehlo.add %90, %c_3 : tensor<1x2xi64>
    %92 = "stablehlo.shift_right_arithmetic"(%91, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %93 = stablehlo.subtract %c_26, %92 : tensor<1x2xi64>
    %94 = stablehlo.multiply %89, %93 : tensor<1x2xi64>
    %95 = stablehlo.add %94, %c_3 : tensor<1x2xi64>
    %96 = "stablehlo.shift_right_arithmetic"(%95, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %97 = stablehlo.shift_left %96, %c_6 : tensor<1x2xi64>
    %98 = stablehlo.clamp %c_27, %97, %c_28 : (tensor<i64>, tensor<1x2xi64>, tensor<i64>) -> tensor<1x2xi64>
    %99 = stablehlo.add %89, %98 : tensor<1x2xi64>
    %100 = stablehlo.multiply %75, %99 : tensor<1x2xi64>
    %101 = stablehlo.add %100, %c_3 : tensor<1x2xi64>
    %102 = "stablehlo.shift_right_arithmetic"(%101, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %103 = stablehlo.subtract %c_26, %102 : tensor<1x2xi64>
    %104 = stablehlo.multiply %99, %103 : tensor<1x2xi64>
    %105 = stablehlo.add %104, %c_3 : tensor<1x2xi64>
    %106 = "stablehlo.shift_right_arithmetic"(%105, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %107 = stablehlo.shift_left %106, %c_6 : tensor<1x2xi64>
    %108 = stablehlo.clamp %c_27, %107, %c_28 : (tensor<i64>, tensor<1x2xi64>, tensor<i64>) -> tensor<1x2xi64>
    %109 = stablehlo.add %99, %108 : tensor<1x2xi64>
    %110 = stablehlo.subtract %109, %c_26 : tensor<1x2xi64>
    %111 = stablehlo.shift_left %110, %c_6 : tensor<1x2xi64>
    %112 = stablehlo.clamp %c_27, %111, %c_28 : (tensor<i64>, tensor<1x2xi64>, tensor<i64>) -> tensor<1x2xi64>
    %113 = stablehlo.negate %112 : tensor<1x2xi64>
    %114 = stablehlo.negate %arg0 : tensor<1x2xi64>
    %115 = stablehlo.compare LT, %114, %c_13 : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi1>
    %116 = stablehlo.select %115, %112, %c_13 : tensor<1x2xi1>, tensor<1x2xi64>
    %117 = stablehlo.compare LT, %arg0, %c_13 : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi1>
    %118 = stablehlo.select %117, %113, %116 : tensor<1x2xi1>, tensor<1x2xi64>
    return %118 : tensor<1x2xi64>
  }
  func.func private @logistic_1(%arg0: tensor<1x2xi64>) -> tensor<1x2xi64> {
    %0 = stablehlo.abs %arg0 : tensor<1x2xi64>
    %1 = stablehlo.negate %0 : tensor<1x2xi64>
    %c = stablehlo.constant dense<1023> : tensor<1x2xi64>
    %2 = stablehlo.and %1, %c : tensor<1x2xi64>
    %c_0 = stablehlo.constant dense<1024> : tensor<1x2xi64>
    %3 = stablehlo.subtract %2, %c_0 : tensor<1x2xi64>
    %c_1 = stablehlo.constant dense<3> : tensor<1x2xi64>
    %4 = stablehlo.shift_left %3, %c_1 : tensor<1x2xi64>
    %c_2 = stablehlo.constant dense<4096> : tensor<1x2xi64>
    %5 = stablehlo.add %4, %c_2 : tensor<1x2xi64>
    %6 = stablehlo.multiply %5, %5 : tensor<1x2xi64>
    %c_3 = stablehlo.constant dense<16384> : tensor<1x2xi64>
    %7 = stablehlo.add %6, %c_3 : tensor<1x2xi64>
    %c_4 = stablehlo.constant dense<15> : tensor<1x2xi64>
    %8 = "stablehlo.shift_right_arithmetic"(%7, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %9 = stablehlo.multiply %8, %5 : tensor<1x2xi64>
    %10 = stablehlo.add %9, %c_3 : tensor<1x2xi64>
    %11 = "stablehlo.shift_right_arithmetic"(%10, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %12 = stablehlo.multiply %8, %8 : tensor<1x2xi64>
    %13 = stablehlo.add %12, %c_3 : tensor<1x2xi64>
    %14 = "stablehlo.shift_right_arithmetic"(%13, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %c_5 = stablehlo.constant dense<63> : tensor<1x2xi64>
    %15 = "stablehlo.shift_right_arithmetic"(%14, %c_5) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %c_6 = stablehlo.constant dense<2> : tensor<1x2xi64>
    %16 = stablehlo.add %15, %c_6 : tensor<1x2xi64>
    %17 = stablehlo.add %14, %16 : tensor<1x2xi64>
    %18 = "stablehlo.shift_right_arithmetic"(%17, %c_6) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %19 = stablehlo.add %18, %11 : tensor<1x2xi64>
    %c_7 = stablehlo.constant dense<10923> : tensor<1x2xi64>
    %20 = stablehlo.multiply %19, %c_7 : tensor<1x2xi64>
    %21 = stablehlo.add %20, %c_3 : tensor<1x2xi64>
    %22 = "stablehlo.shift_right_arithmetic"(%21, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %23 = stablehlo.add %22, %8 : tensor<1x2xi64>
    %24 = "stablehlo.shift_right_arithmetic"(%23, %c_5) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %c_8 = stablehlo.constant dense<1> : tensor<1x2xi64>
    %25 = stablehlo.add %24, %c_8 : tensor<1x2xi64>
    %26 = stablehlo.add %23, %25 : tensor<1x2xi64>
    %27 = "stablehlo.shift_right_arithmetic"(%26, %c_8) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %28 = stablehlo.add %5, %27 : tensor<1x2xi64>
    %c_9 = stablehlo.constant dense<28918> : tensor<1x2xi64>
    %29 = stablehlo.multiply %28, %c_9 : tensor<1x2xi64>
    %30 = stablehlo.add %29, %c_3 : tensor<1x2xi64>
    %31 = "stablehlo.shift_right_arithmetic"(%30, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %32 = stablehlo.add %31, %c_9 : tensor<1x2xi64>
    %c_10 = stablehlo.constant dense<32767> : tensor<1x2xi64>
    %33 = stablehlo.minimum %32, %c_10 : tensor<1x2xi64>
    %34 = stablehlo.subtract %3, %1 : tensor<1x2xi64>
    %c_11 = stablehlo.constant dense<53> : tensor<1x2xi64>
    %35 = stablehlo.shift_left %34, %c_11 : tensor<1x2xi64>
    %c_12 = stablehlo.constant dense<25520> : tensor<1x2xi64>
    %36 = stablehlo.multiply %33, %c_12 : tensor<1x2xi64>
    %37 = stablehlo.add %36, %c_3 : tensor<1x2xi64>
    %38 = "stablehlo.shift_right_arithmetic"(%37, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %c_13 = stablehlo.constant dense<0> : tensor<1x2xi64>
    %39 = stablehlo.compare LT, %35, %c_13 : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi1>
    %40 = stablehlo.select %39, %38, %33 : tensor<1x2xi1>, tensor<1x2xi64>
    %c_14 = stablehlo.constant dense<52> : tensor<1x2xi64>
    %41 = stablehlo.shift_left %34, %c_14 : tensor<1x2xi64>
    %c_15 = stablehlo.constant dense<19875> : tensor<1x2xi64>
    %42 = stablehlo.multiply %40, %c_15 : tensor<1x2xi64>
    %43 = stablehlo.add %42, %c_3 : tensor<1x2xi64>
    %44 = "stablehlo.shift_right_arithmetic"(%43, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %45 = stablehlo.compare LT, %41, %c_13 : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi1>
    %46 = stablehlo.select %45, %44, %40 : tensor<1x2xi1>, tensor<1x2xi64>
    %c_16 = stablehlo.constant dense<51> : tensor<1x2xi64>
    %47 = stablehlo.shift_left %34, %c_16 : tensor<1x2xi64>
    %c_17 = stablehlo.constant dense<12055> : tensor<1x2xi64>
    %48 = stablehlo.multiply %46, %c_17 : tensor<1x2xi64>
    %49 = stablehlo.add %48, %c_3 : tensor<1x2xi64>
    %50 = "stablehlo.shift_right_arithmetic"(%49, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %51 = stablehlo.compare LT, %47, %c_13 : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi1>
    %52 = stablehlo.select %51, %50, %46 : tensor<1x2xi1>, tensor<1x2xi64>
    %c_18 = stablehlo.constant dense<50> : tensor<1x2xi64>
    %53 = stablehlo.shift_left %34, %c_18 : tensor<1x2xi64>
    %c_19 = stablehlo.constant dense<4435> : tensor<1x2xi64>
    %54 = stablehlo.multiply %52, %c_19 : tensor<1x2xi64>
    %55 = stablehlo.add %54, %c_3 : tensor<1x2xi64>
    %56 = "stablehlo.shift_right_arithmetic"(%55, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %57 = stablehlo.compare LT, %53, %c_13 : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi1>
    %58 = stablehlo.select %57, %56, %52 : tensor<1x2xi1>, tensor<1x2xi64>
    %c_20 = stablehlo.constant dense<49> : tensor<1x2xi64>
    %59 = stablehlo.shift_left %34, %c_20 : tensor<1x2xi64>
    %c_21 = stablehlo.constant dense<600> : tensor<1x2xi64>
    %60 = stablehlo.multiply %58, %c_21 : tensor<1x2xi64>
    %61 = stablehlo.add %60, %c_3 : tensor<1x2xi64>
    %62 = "stablehlo.shift_right_arithmetic"(%61, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %63 = stablehlo.compare LT, %59, %c_13 : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi1>
    %64 = stablehlo.select %63, %62, %58 : tensor<1x2xi1>, tensor<1x2xi64>
    %65 = stablehlo.compare LT, %1, %c_13 : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi1>
    %66 = stablehlo.select %65, %64, %c_10 : tensor<1x2xi1>, tensor<1x2xi64>
    %67 = stablehlo.add %66, %c_10 : tensor<1x2xi64>
    %68 = stablehlo.add %67, %c_8 : tensor<1x2xi64>
    %69 = "stablehlo.shift_right_arithmetic"(%68, %c_8) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %c_22 = stablehlo.constant dense<-15420> : tensor<1x2xi64>
    %70 = stablehlo.multiply %69, %c_22 : tensor<1x2xi64>
    %71 = stablehlo.add %70, %c_3 : tensor<1x2xi64>
    %72 = "stablehlo.shift_right_arithmetic"(%71, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %c_23 = stablehlo.constant dense<23130> : tensor<1x2xi64>
    %73 = stablehlo.add %72, %c_23 : tensor<1x2xi64>
    %74 = stablehlo.multiply %69, %73 : tensor<1x2xi64>
    %75 = stablehlo.add %74, %c_3 : tensor<1x2xi64>
    %76 = "stablehlo.shift_right_arithmetic"(%75, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %c_24 = stablehlo.constant dense<8192> : tensor<1x2xi64>
    %77 = stablehlo.subtract %c_24, %76 : tensor<1x2xi64>
    %78 = stablehlo.multiply %73, %77 : tensor<1x2xi64>
    %79 = stablehlo.add %78, %c_3 : tensor<1x2xi64>
    %80 = "stablehlo.shift_right_arithmetic"(%79, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %81 = stablehlo.shift_left %80, %c_6 : tensor<1x2xi64>
    %c_25 = stablehlo.constant dense<-32768> : tensor<i64>
    %c_26 = stablehlo.constant dense<32767> : tensor<i64>
    %82 = stablehlo.clamp %c_25, %81, %c_26 : (tensor<i64>, tensor<1x2xi64>, tensor<i64>) -> tensor<1x2xi64>
    %83 = stablehlo.add %73, %82 : tensor<1x2xi64>
    %84 = stablehlo.multiply %69, %83 : tensor<1x2xi64>
    %85 = stablehlo.add %84, %c_3 : tensor<1x2xi64>
    %86 = "stablehlo.shift_right_arithmetic"(%85, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %87 = stablehlo.subtract %c_24, %86 : tensor<1x2xi64>
    %88 = stablehlo.multiply %83, %87 : tensor<1x2xi64>
    %89 = stablehlo.add %88, %c_3 : tensor<1x2xi64>
    %90 = "stablehlo.shift_right_arithmetic"(%89, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %91 = stablehlo.shift_left %90, %c_6 : tensor<1x2xi64>
    %92 = stablehlo.clamp %c_25, %91, %c_26 : (tensor<i64>, tensor<1x2xi64>, tensor<i64>) -> tensor<1x2xi64>
    %93 = stablehlo.add %83, %92 : tensor<1x2xi64>
    %94 = stablehlo.multiply %69, %93 : tensor<1x2xi64>
    %95 = stablehlo.add %94, %c_3 : tensor<1x2xi64>
    %96 = "stablehlo.shift_right_arithmetic"(%95, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %97 = stablehlo.subtract %c_24, %96 : tensor<1x2xi64>
    %98 = stablehlo.multiply %93, %97 : tensor<1x2xi64>
    %99 = stablehlo.add %98, %c_3 : tensor<1x2xi64>
    %100 = "stablehlo.shift_right_arithmetic"(%99, %c_4) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %101 = stablehlo.shift_left %100, %c_6 : tensor<1x2xi64>
    %102 = stablehlo.clamp %c_25, %101, %c_26 : (tensor<i64>, tensor<1x2xi64>, tensor<i64>) -> tensor<1x2xi64>
    %103 = stablehlo.add %93, %102 : tensor<1x2xi64>
    %104 = stablehlo.shift_left %103, %c_8 : tensor<1x2xi64>
    %105 = stablehlo.clamp %c_25, %104, %c_26 : (tensor<i64>, tensor<1x2xi64>, tensor<i64>) -> tensor<1x2xi64>
    %106 = stablehlo.negate %105 : tensor<1x2xi64>
    %107 = stablehlo.add %106, %c_10 : tensor<1x2xi64>
    %108 = stablehlo.negate %arg0 : tensor<1x2xi64>
    %109 = stablehlo.compare LT, %108, %c_13 : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi1>
    %110 = stablehlo.select %109, %105, %c_3 : tensor<1x2xi1>, tensor<1x2xi64>
    %111 = stablehlo.compare LT, %arg0, %c_13 : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi1>
    %112 = stablehlo.select %111, %107, %110 : tensor<1x2xi1>, tensor<1x2xi64>
    return %112 : tensor<1x2xi64>
  }
}

// -----

// + LSTM f32[1,3] _ w:f32[2,3]=0.5,-1 w w _ r:f32[2,2]=0.3,1,-2 r r _ p:f32[2]=0.1,0.7 p _ p p p r p f32[1,2]! f32[1,2]! _ p p p -> f32[1,2] LSTMOptions fused_activation_function=TANH cell_clip=3 proj_clip=2
module {
  func.func @main(%arg0: tensor<1x3xf32>, %arg1: tensor<1x2xf32>, %arg2: tensor<1x2xf32>) -> (tensor<1x2xf32>, tensor<1x2xf32>, tensor<1x2xf32>) {
    %cst = stablehlo.constant dense<[[5.000000e-01, -1.000000e+00, 5.000000e-01], [-1.000000e+00, 5.000000e-01, -1.000000e+00]]> : tensor<2x3xf32>
    %cst_0 = stablehlo.constant dense<[[3.000000e-01, 1.000000e+00], [-2.000000e+00, 3.000000e-01]]> : tensor<2x2xf32>
    %cst_1 = stablehlo.constant dense<[1.000000e-01, 0.699999988]> : tensor<2xf32>
    %0 = stablehlo.reshape %arg0 : (tensor<1x3xf32>) -> tensor<1x1x3xf32>
    %1 = stablehlo.reshape %0 : (tensor<1x1x3xf32>) -> tensor<1x3xf32>
    %2 = stablehlo.dot_general %1, %cst, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<1x3xf32>, tensor<2x3xf32>) -> tensor<1x2xf32>
    %3 = stablehlo.dot_general %arg1, %cst_0, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
    %4 = stablehlo.add %2, %3 : tensor<1x2xf32>
    %5 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<2xf32>) -> tensor<1x2xf32>
    %6 = stablehlo.multiply %arg2, %5 : tensor<1x2xf32>
    %7 = stablehlo.add %4, %6 : tensor<1x2xf32>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %8 = "stablehlo.reduce"(%7, %cst_2) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
      %84 = stablehlo.add %arg3, %arg4 : tensor<f32>
      stablehlo.return %84 : tensor<f32>
    }) : (tensor<1x2xf32>, tensor<f32>) -> tensor<1xf32>
    %9 = stablehlo.reshape %8 : (tensor<1xf32>) -> tensor<1x1xf32>
    %cst_3 = stablehlo.constant dense<2.000000e+00> : tensor<1x1xf32>
    %10 = stablehlo.divide %9, %cst_3 : tensor<1x1xf32>
    %11 = stablehlo.broadcast_in_dim %10, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x2xf32>
    %12 = stablehlo.subtract %7, %11 : tensor<1x2xf32>
    %13 = stablehlo.multiply %12, %12 : tensor<1x2xf32>
    %14 = "stablehlo.reduce"(%13, %cst_2) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
      %84 = stablehlo.add %arg3, %arg4 : tensor<f32>
      stablehlo.return %84 : tensor<f32>
    }) : (tensor<1x2xf32>, tensor<f32>) -> tensor<1xf32>
    %15 = stablehlo.reshape %14 : (tensor<1xf32>) -> tensor<1x1xf32>
    %16 = stablehlo.divide %15, %cst_3 : tensor<1x1xf32>
    %cst_4 = stablehlo.constant dense<9.99999993E-9> : tensor<1x1xf32>
    %17 = stablehlo.add %16, %cst_4 : tensor<1x1xf32>
    %18 = stablehlo.rsqrt %17 : tensor<1x1xf32>
    %19 = stablehlo.broadcast_in_dim %18, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x2xf32>
    %20 = stablehlo.multiply %12, %19 : tensor<1x2xf32>
    %21 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<2xf32>) -> tensor<1x2xf32>
    %22 = stablehlo.multiply %20, %21 : tensor<1x2xf32>
    %23 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<2xf32>) -> tensor<1x2xf32>
    %24 = stablehlo.add %22, %23 : tensor<1x2xf32>
    %25 = stablehlo.logistic %24 : tensor<1x2xf32>
    %26 = stablehlo.negate %25 : tensor<1x2xf32>
    %cst_5 = stablehlo.constant dense<1.000000e+00> : tensor<1x2xf32>
    %27 = stablehlo.add %26, %cst_5 : tensor<1x2xf32>
    %28 = stablehlo.dot_general %1, %cst, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<1x3xf32>, tensor<2x3xf32>) -> tensor<1x2xf32>
    %29 = stablehlo.dot_general %arg1, %cst_0, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
    %30 = stablehlo.add %28, %29 : tensor<1x2xf32>
    %31 = "stablehlo.reduce"(%30, %cst_2) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
      %84 = stablehlo.add %arg3, %arg4 : tensor<f32>
      stablehlo.return %84 : tensor<f32>
    }) : (tensor<1x2xf32>, tensor<f32>) -> tensor<1xf32>
    %32 = stablehlo.reshape %31 : (tensor<1xf32>) -> tensor<1x1xf32>
    %33 = stablehlo.divide %32, %cst_3 : tensor<1x1xf32>
    %34 = stablehlo.broadcast_in_dim %33, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x2xf32>
    %35 = stablehlo.subtract %30, %34 : tensor<1x2xf32>
    %36 = stablehlo.multiply %35, %35 : tensor<1x2xf32>
    %37 = "stablehlo.reduce"(%36, %cst_2) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
      %84 = stablehlo.add %arg3, %arg4 : tensor<f32>
      stablehlo.return %84 : tensor<f32>
    }) : (tensor<1x2xf32>, tensor<f32>) -> tensor<1xf32>
    %38 = stablehlo.reshape %37 : (tensor<1xf32>) -> tensor<1x1xf32>
    %39 = stablehlo.divide %38, %cst_3 : tensor<1x1xf32>
    %40 = stablehlo.add %39, %cst_4 : tensor<1x1xf32>
    %41 = stablehlo.rsqrt %40 : tensor<1x1xf32>
    %42 = stablehlo.broadcast_in_dim %41, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x2xf32>
    %43 = stablehlo.multiply %35, %42 : tensor<1x2xf32>
    %44 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<2xf32>) -> tensor<1x2xf32>
    %45 = stablehlo.multiply %43, %44 : tensor<1x2xf32>
    %46 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<2xf32>) -> tensor<1x2xf32>
    %47 = stablehlo.add %45, %46 : tensor<1x2xf32>
    %48 = stablehlo.tanh %47 : tensor<1x2xf32>
    %49 = stablehlo.multiply %25, %arg2 : tensor<1x2xf32>
    %50 = stablehlo.multiply %27, %48 : tensor<1x2xf32>
    %51 = stablehlo.add %49, %50 : tensor<1x2xf32>
    %cst_6 = stablehlo.constant dense<-3.000000e+00> : tensor<f32>
    %cst_7 = stablehlo.constant dense<3.000000e+00> : tensor<f32>
    %52 = stablehlo.clamp %cst_6, %51, %cst_7 : (tensor<f32>, tensor<1x2xf32>, tensor<f32>) -> tensor<1x2xf32>
    %53 = stablehlo.dot_general %1, %cst, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<1x3xf32>, tensor<2x3xf32>) -> tensor<1x2xf32>
    %54 = stablehlo.dot_general %arg1, %cst_0, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
    %55 = stablehlo.add %53, %54 : tensor<1x2xf32>
    %56 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<2xf32>) -> tensor<1x2xf32>
    %57 = stablehlo.multiply %52, %56 : tensor<1x2xf32>
    %58 = stablehlo.add %55, %57 : tensor<1x2xf32>
    %59 = "stablehlo.reduce"(%58, %cst_2) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
      %84 = stablehlo.add %arg3, %arg4 : tensor<f32>
      stablehlo.return %84 : tensor<f32>
    }) : (tensor<1x2xf32>, tensor<f32>) -> tensor<1xf32>
    %60 = stablehlo.reshape %59 : (tensor<1xf32>) -> tensor<1x1xf32>
    %61 = stablehlo.divide %60, %cst_3 : tensor<1x1xf32>
    %62 = stablehlo.broadcast_in_dim %61, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x2xf32>
    %63 = stablehlo.subtract %58, %62 : tensor<1x2xf32>
    %64 = stablehlo.multiply %63, %63 : tensor<1x2xf32>
    %65 = "stablehlo.reduce"(%64, %cst_2) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
      %84 = stablehlo.add %arg3, %arg4 : tensor<f32>
      stablehlo.return %84 : tensor<f32>
    }) : (tensor<1x2xf32>, tensor<f32>) -> tensor<1xf32>
    %66 = stablehlo.reshape %65 : (tensor<1xf32>) -> tensor<1x1xf32>
    %67 = stablehlo.divide %66, %cst_3 : tensor<1x1xf32>
    %68 = stablehlo.add %67, %cst_4 : tensor<1x1xf32>
    %69 = stablehlo.rsqrt %68 : tensor<1x1xf32>
    %70 = stablehlo.broadcast_in_dim %69, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x2xf32>
    %71 = stablehlo.multiply %63, %70 : tensor<1x2xf32>
    %72 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<2xf32>) -> tensor<1x2xf32>
    %73 = stablehlo.multiply %71, %72 : tensor<1x2xf32>
    %74 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<2xf32>) -> tensor<1x2xf32>
    %75 = stablehlo.add %73, %74 : tensor<1x2xf32>
    %76 = stablehlo.logistic %75 : tensor<1x2xf32>
    %77 = stablehlo.tanh %52 : tensor<1x2xf32>
    %78 = stablehlo.multiply %76, %77 : tensor<1x2xf32>
    %79 = stablehlo.dot_general %78, %cst_0, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
    %80 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<2xf32>) -> tensor<1x2xf32>
    %81 = stablehlo.add %79, %80 : tensor<1x2xf32>
    %cst_8 = stablehlo.constant dense<-2.000000e+00> : tensor<f32>
    %cst_9 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %82 = stablehlo.clamp %cst_8, %81, %cst_9 : (tensor<f32>, tensor<1x2xf32>, tensor<f32>) -> tensor<1x2xf32>
    %83 = stablehlo.reshape %82 : (tensor<1x2xf32>) -> tensor<1x1x2xf32>
    return %82, %82, %52 : tensor<1x2xf32>, tensor<1x2xf32>, tensor<1x2xf32>
  }
  func.func @init() -> (tensor<1x2xf32>, tensor<1x2xf32>) {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<1x2xf32>
    return %cst, %cst : tensor<1x2xf32>, tensor<1x2xf32>
  }
}

// -----

// + RNN f32[1,3] i8[2,3]@0.01=5,-90 i8[2,2]@0.01=70,2,-9 f32[2]=0.1 f32[1,2]! -> f32[1,2] RNNOptions fused_activation_function=TANH asymmetric_quantize_inputs=true
module {
  func.func @main(%arg0: tensor<1x3xf32>, %arg1: tensor<1x2xf32>) -> (tensor<1x2xf32>, tensor<1x2xf32>) {
    %c = stablehlo.constant dense<[[5, -90, 5], [-90, 5, -90]]> : tensor<2x3xi8>
    %cst = stablehlo.constant dense<0.00999999977> : tensor<f32>
    %0 = call @dequantize_0(%c, %cst) : (tensor<2x3xi8>, tensor<f32>) -> tensor<2x3xf32>
    %c_0 = stablehlo.constant dense<[[70, 2], [-9, 70]]> : tensor<2x2xi8>
    %cst_1 = stablehlo.constant dense<0.00999999977> : tensor<f32>
    %1 = call @dequantize_1(%c_0, %cst_1) : (tensor<2x2xi8>, tensor<f32>) -> tensor<2x2xf32>
    %cst_2 = stablehlo.constant dense<1.000000e-01> : tensor<2xf32>
    %2 = stablehlo.reshape %arg0 : (tensor<1x3xf32>) -> tensor<1x1x3xf32>
    %3 = stablehlo.reshape %2 : (tensor<1x1x3xf32>) -> tensor<1x3xf32>
    %4 = call @round_asymmetric_2(%3) : (tensor<1x3xf32>) -> tensor<1x3xf32>
    %5 = stablehlo.dot_general %4, %0, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<1x3xf32>, tensor<2x3xf32>) -> tensor<1x2xf32>
    %6 = stablehlo.broadcast_in_dim %cst_2, dims = [1] : (tensor<2xf32>) -> tensor<1x2xf32>
    %7 = stablehlo.add %5, %6 : tensor<1x2xf32>
    %8 = call @round_asymmetric_3(%arg1) : (tensor<1x2xf32>) -> tensor<1x2xf32>
    %9 = stablehlo.dot_general %8, %1, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
    %10 = stablehlo.add %7, %9 : tensor<1x2xf32>
    %11 = stablehlo.tanh %10 : tensor<1x2xf32>
    %12 = stablehlo.reshape %11 : (tensor<1x2xf32>) -> tensor<1x1x2xf32>
    return %11, %11 : tensor<1x2xf32>, tensor<1x2xf32>
  }
  func.func @init() -> tensor<1x2xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<1x2xf32>
    return %cst : tensor<1x2xf32>
  }
  func.func private @dequantize_0(%arg0: tensor<2x3xi8>, %arg1: tensor<f32>) -> tensor<2x3xf32> {
    %0 = stablehlo.convert %arg0 : (tensor<2x3xi8>) -> tensor<2x3xf32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<f32>) -> tensor<2x3xf32>
    %2 = stablehlo.multiply %0, %1 : tensor<2x3xf32>
    return %2 : tensor<2x3xf32>
  }
  func.func private @dequantize_1(%arg0: tensor<2x2xi8>, %arg1: tensor<f32>) -> tensor<2x2xf32> {
    %0 = stablehlo.convert %arg0 : (tensor<2x2xi8>) -> tensor<2x2xf32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<f32>) -> tensor<2x2xf32>
    %2 = stablehlo.multiply %0, %1 : tensor<2x2xf32>
    return %2 : tensor<2x2xf32>
  }
  func.func private @round_asymmetric_2(%arg0: tensor<1x3xf32>) -> tensor<1x3xf32> {
    %cst = stablehlo.constant dense<0x7F800000> : tensor<f32>
    %0 = "stablehlo.reduce"(%arg0, %cst) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %25 = stablehlo.minimum %arg1, %arg2 : tensor<f32>
      stablehlo.return %25 : tensor<f32>
    }) : (tensor<1x3xf32>, tensor<f32>) -> tensor<1xf32>
    %1 = stablehlo.reshape %0 : (tensor<1xf32>) -> tensor<1x1xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<1x1xf32>
    %2 = stablehlo.minimum %1, %cst_0 : tensor<1x1xf32>
    %cst_1 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %3 = "stablehlo.reduce"(%arg0, %cst_1) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %25 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
      stablehlo.return %25 : tensor<f32>
    }) : (tensor<1x3xf32>, tensor<f32>) -> tensor<1xf32>
    %4 = stablehlo.reshape %3 : (tensor<1xf32>) -> tensor<1x1xf32>
    %5 = stablehlo.maximum %4, %cst_0 : tensor<1x1xf32>
    %6 = stablehlo.subtract %5, %2 : tensor<1x1xf32>
    %7 = stablehlo.compare NE, %6, %cst_0 : (tensor<1x1xf32>, tensor<1x1xf32>) -> tensor<1x1xi1>
    %cst_2 = stablehlo.constant dense<1.000000e+00> : tensor<1x1xf32>
    %8 = stablehlo.select %7, %6, %cst_2 : tensor<1x1xi1>, tensor<1x1xf32>
    %cst_3 = stablehlo.constant dense<2.550000e+02> : tensor<1x1xf32>
    %9 = stablehlo.divide %8, %cst_3 : tensor<1x1xf32>
    %10 = stablehlo.negate %2 : tensor<1x1xf32>
    %11 = stablehlo.divide %10, %9 : tensor<1x1xf32>
    %cst_4 = stablehlo.constant dense<1.280000e+02> : tensor<1x1xf32>
    %12 = stablehlo.subtract %11, %cst_4 : tensor<1x1xf32>
    %13 = "stablehlo.round_nearest_afz"(%12) : (tensor<1x1xf32>) -> tensor<1x1xf32>
    %14 = stablehlo.divide %cst_2, %9 : tensor<1x1xf32>
    %15 = stablehlo.broadcast_in_dim %14, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x3xf32>
    %16 = stablehlo.multiply %arg0, %15 : tensor<1x3xf32>
    %17 = stablehlo.broadcast_in_dim %13, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x3xf32>
    %18 = stablehlo.add %16, %17 : tensor<1x3xf32>
    %19 = "stablehlo.round_nearest_afz"(%18) : (tensor<1x3xf32>) -> tensor<1x3xf32>
    %cst_5 = stablehlo.constant dense<-1.280000e+02> : tensor<f32>
    %cst_6 = stablehlo.constant dense<1.270000e+02> : tensor<f32>
    %20 = stablehlo.clamp %cst_5, %19, %cst_6 : (tensor<f32>, tensor<1x3xf32>, tensor<f32>) -> tensor<1x3xf32>
    %21 = stablehlo.broadcast_in_dim %13, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x3xf32>
    %22 = stablehlo.subtract %20, %21 : tensor<1x3xf32>
    %23 = stablehlo.broadcast_in_dim %9, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x3xf32>
    %24 = stablehlo.multiply %22, %23 : tensor<1x3xf32>
    return %24 : tensor<1x3xf32>
  }
  func.func private @round_asymmetric_3(%arg0: tensor<1x2xf32>) -> tensor<1x2xf32> {
    %cst = stablehlo.constant dense<0x7F800000> : tensor<f32>
    %0 = "stablehlo.reduce"(%arg0, %cst) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %25 = stablehlo.minimum %arg1, %arg2 : tensor<f32>
      stablehlo.return %25 : tensor<f32>
    }) : (tensor<1x2xf32>, tensor<f32>) -> tensor<1xf32>
    %1 = stablehlo.reshape %0 : (tensor<1xf32>) -> tensor<1x1xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<1x1xf32>
    %2 = stablehlo.minimum %1, %cst_0 : tensor<1x1xf32>
    %cst_1 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %3 = "stablehlo.reduce"(%arg0, %cst_1) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %25 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
      stablehlo.return %25 : tensor<f32>
    }) : (tensor<1x2xf32>, tensor<f32>) -> tensor<1xf32>
    %4 = stablehlo.reshape %3 : (tensor<1xf32>) -> tensor<1x1xf32>
    %5 = stablehlo.maximum %4, %cst_0 : tensor<1x1xf32>
    %6 = stablehlo.subtract %5, %2 : tensor<1x1xf32>
    %7 = stablehlo.compare NE, %6, %cst_0 : (tensor<1x1xf32>, tensor<1x1xf32>) -> tensor<1x1xi1>
    %cst_2 = stablehlo.constant dense<1.000000e+00> : tensor<1x1xf32>
    %8 = stablehlo.select %7, %6, %cst_2 : tensor<1x1xi1>, tensor<1x1xf32>
    %cst_3 = stablehlo.constant dense<2.550000e+02> : tensor<1x1xf32>
    %9 = stablehlo.divide %8, %cst_3 : tensor<1x1xf32>
    %10 = stablehlo.negate %2 : tensor<1x1xf32>
    %11 = stablehlo.divide %10, %9 : tensor<1x1xf32>
    %cst_4 = stablehlo.constant dense<1.280000e+02> : tensor<1x1xf32>
    %12 = stablehlo.subtract %11, %cst_4 : tensor<1x1xf32>
    %13 = "stablehlo.round_nearest_afz"(%12) : (tensor<1x1xf32>) -> tensor<1x1xf32>
    %14 = stablehlo.divide %cst_2, %9 : tensor<1x1xf32>
    %15 = stablehlo.broadcast_in_dim %14, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x2xf32>
    %16 = stablehlo.multiply %arg0, %15 : tensor<1x2xf32>
    %17 = stablehlo.broadcast_in_dim %13, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x2xf32>
    %18 = stablehlo.add %16, %17 : tensor<1x2xf32>
    %19 = "stablehlo.round_nearest_afz"(%18) : (tensor<1x2xf32>) -> tensor<1x2xf32>
    %cst_5 = stablehlo.constant dense<-1.280000e+02> : tensor<f32>
    %cst_6 = stablehlo.constant dense<1.270000e+02> : tensor<f32>
    %20 = stablehlo.clamp %cst_5, %19, %cst_6 : (tensor<f32>, tensor<1x2xf32>, tensor<f32>) -> tensor<1x2xf32>
    %21 = stablehlo.broadcast_in_dim %13, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x2xf32>
    %22 = stablehlo.subtract %20, %21 : tensor<1x2xf32>
    %23 = stablehlo.broadcast_in_dim %9, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x2xf32>
    %24 = stablehlo.multiply %22, %23 : tensor<1x2xf32>
    return %24 : tensor<1x2xf32>
  }
}

// -----

// + SVDF i8[1,3]@0.05/3 i8[2,3]@0.01=5,-90,17,3 i16[2,2]@0.0001=900,-7000,50 i32[2]@0.0000001=4 i16[1,4]@0.001! -> i8[1,2]@0.05/-9 SVDFOptions rank=1 fused_activation_function=RELU
module {
  func.func @main(%arg0: tensor<1x3xi8>, %arg1: tensor<1x4xi16>) -> (tensor<1x2xi8>, tensor<1x4xi16>) {
    %0 = stablehlo.convert %arg0 : (tensor<1x3xi8>) -> tensor<1x3xi32>
    %c = stablehlo.constant dense<3> : tensor<1x3xi32>
    %1 = stablehlo.subtract %0, %c : tensor<1x3xi32>
    %c_0 = stablehlo.constant dense<[[5, -90, 17], [3, 5, -90]]> : tensor<2x3xi8>
    %2 = stablehlo.convert %c_0 : (tensor<2x3xi8>) -> tensor<2x3xi32>
    %3 = stablehlo.dot_general %1, %2, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<1x3xi32>, tensor<2x3xi32>) -> tensor<1x2xi32>
    %4 = stablehlo.convert %3 : (tensor<1x2xi32>) -> tensor<1x2xi64>
    %c_1 = stablehlo.constant dense<1073741824> : tensor<1x2xi64>
    %5 = stablehlo.multiply %4, %c_1 : tensor<1x2xi64>
    %6 = stablehlo.add %5, %c_1 : tensor<1x2xi64>
    %c_2 = stablehlo.constant dense<31> : tensor<1x2xi64>
    %7 = "stablehlo.shift_right_arithmetic"(%6, %c_2) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %c_3 = stablehlo.constant dense<-32768> : tensor<i64>
    %c_4 = stablehlo.constant dense<32767> : tensor<i64>
    %8 = stablehlo.clamp %c_3, %7, %c_4 : (tensor<i64>, tensor<1x2xi64>, tensor<i64>) -> tensor<1x2xi64>
    %9 = stablehlo.convert %8 : (tensor<1x2xi64>) -> tensor<1x2xi16>
    %c_5 = stablehlo.constant dense<[[900, -7000], [50, 900]]> : tensor<2x2xi16>
    %10 = stablehlo.convert %c_5 : (tensor<2x2xi16>) -> tensor<2x2xi32>
    %11 = stablehlo.reshape %arg1 : (tensor<1x4xi16>) -> tensor<1x2x2xi16>
    %12 = stablehlo.slice %11 [0:1, 0:2, 1:2] : (tensor<1x2x2xi16>) -> tensor<1x2x1xi16>
    %13 = stablehlo.reshape %9 : (tensor<1x2xi16>) -> tensor<1x2x1xi16>
    %14 = stablehlo.concatenate %12, %13, dim = 2 : (tensor<1x2x1xi16>, tensor<1x2x1xi16>) -> tensor<1x2x2xi16>
    %15 = stablehlo.reshape %14 : (tensor<1x2x2xi16>) -> tensor<1x4xi16>
    %16 = stablehlo.convert %14 : (tensor<1x2x2xi16>) -> tensor<1x2x2xi32>
    %17 = stablehlo.broadcast_in_dim %10, dims = [1, 2] : (tensor<2x2xi32>) -> tensor<1x2x2xi32>
    %18 = stablehlo.multiply %16, %17 : tensor<1x2x2xi32>
    %19 = stablehlo.reshape %18 : (tensor<1x2x2xi32>) -> tensor<1x2x1x2xi32>
    %c_6 = stablehlo.constant dense<0> : tensor<i32>
    %20 = "stablehlo.reduce"(%19, %c_6) <{dimensions = array<i64: 2, 3>}> ({
    ^bb0(%arg2: tensor<i32>, %arg3: tensor<i32>):
      %34 = stablehlo.add %arg2, %arg3 : tensor<i32>
      stablehlo.return %34 : tensor<i32>
    }) : (tensor<1x2x1x2xi32>, tensor<i32>) -> tensor<1x2xi32>
    %c_7 = stablehlo.constant dense<4> : tensor<2xi32>
    %21 = stablehlo.broadcast_in_dim %c_7, dims = [1] : (tensor<2xi32>) -> tensor<1x2xi32>
    %22 = stablehlo.add %20, %21 : tensor<1x2xi32>
    %23 = stablehlo.convert %22 : (tensor<1x2xi32>) -> tensor<1x2xi64>
    %c_8 = stablehlo.constant dense<1125899904> : tensor<1x2xi64>
    %24 = stablehlo.multiply %23, %c_8 : tensor<1x2xi64>
    %25 = stablehlo.add %24, %c_1 : tensor<1x2xi64>
    %26 = "stablehlo.shift_right_arithmetic"(%25, %c_2) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %c_9 = stablehlo.constant dense<63> : tensor<1x2xi64>
    %27 = "stablehlo.shift_right_arithmetic"(%26, %c_9) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %c_10 = stablehlo.constant dense<131072> : tensor<1x2xi64>
    %28 = stablehlo.add %27, %c_10 : tensor<1x2xi64>
    %29 = stablehlo.add %26, %28 : tensor<1x2xi64>
    %c_11 = stablehlo.constant dense<18> : tensor<1x2xi64>
    %30 = "stablehlo.shift_right_arithmetic"(%29, %c_11) : (tensor<1x2xi64>, tensor<1x2xi64>) -> tensor<1x2xi64>
    %c_12 = stablehlo.constant dense<-9> : tensor<1x2xi64>
    %31 = stablehlo.add %30, %c_12 : tensor<1x2xi64>
    %c_13 = stablehlo.constant dense<-128> : tensor<i64>
    %c_14 = stablehlo.constant dense<127> : tensor<i64>
    %32 = stablehlo.clamp %c_13, %31, %c_14 : (tensor<i64>, tensor<1x2xi64>, tensor<i64>) -> tensor<1x2xi64>
    %33 = stablehlo.convert %32 : (tensor<1x2xi64>) -> tensor<1x2xi8>
    return %33, %15 : tensor<1x2xi8>, tensor<1x4xi16>
  }
  func.func @init() -> tensor<1x4xi16> {
    %c = stablehlo.constant dense<0> : tensor<1x4xi16>
    return %c : tensor<1x4xi16>
  }
}

// -----

// - LSTM f32[2,3] w:f32[4,3]=1 w w w r:f32[4,4]=1 r r r _ _ _ b:f32[4]=0 b b b _ _ f32[2,4]! f32[2,4]! -> f32[2,4] LSTMOptions
// error: cannot convert to StableHLO: LSTM (subgraph 0, operator 0): without an activation, the kernel reads a stale buffer for its cell

// -----

// - BIDIRECTIONAL_SEQUENCE_RNN f32[2,1,3] w:f32[2,3]=0.5,-1 r:f32[2,2]=0.3,1,-2 b:f32[2]=0.1 f32[1,2]! w r b f32[1,2]! f32[2,1,2] r r -> f32[2,1,4] BidirectionalSequenceRNNOptions time_major=true merge_outputs=true
// error: cannot convert to StableHLO: BIDIRECTIONAL_SEQUENCE_RNN (subgraph 0, operator 0): it has an auxiliary input

// -----

// + RNN f32[2,3] f32[4,3]=1,-2 f32[4,4]=1 f32[4]=0 f32[2,4]! -> f32[2,4] RNNOptions fused_activation_function=RELU_N1_TO_1
module {
  func.func @main(%arg0: tensor<2x3xf32>, %arg1: tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<2x4xf32>) {
    %cst = stablehlo.constant dense<[[1.000000e+00, -2.000000e+00, 1.000000e+00], [-2.000000e+00, 1.000000e+00, -2.000000e+00], [1.000000e+00, -2.000000e+00, 1.000000e+00], [-2.000000e+00, 1.000000e+00, -2.000000e+00]]> : tensor<4x3xf32>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<4x4xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<4xf32>
    %0 = stablehlo.reshape %arg0 : (tensor<2x3xf32>) -> tensor<1x2x3xf32>
    %1 = stablehlo.reshape %0 : (tensor<1x2x3xf32>) -> tensor<2x3xf32>
    %2 = stablehlo.dot_general %1, %cst, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
    %3 = stablehlo.broadcast_in_dim %cst_1, dims = [1] : (tensor<4xf32>) -> tensor<2x4xf32>
    %4 = stablehlo.add %2, %3 : tensor<2x4xf32>
    %5 = stablehlo.dot_general %arg1, %cst_0, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32>
    %6 = stablehlo.add %4, %5 : tensor<2x4xf32>
    %cst_2 = stablehlo.constant dense<-1.000000e+00> : tensor<2x4xf32>
    %7 = stablehlo.compare GT, %6, %cst_2 : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xi1>
    %8 = stablehlo.select %7, %6, %cst_2 : tensor<2x4xi1>, tensor<2x4xf32>
    %cst_3 = stablehlo.constant dense<1.000000e+00> : tensor<2x4xf32>
    %9 = stablehlo.minimum %8, %cst_3 : tensor<2x4xf32>
    %10 = stablehlo.reshape %9 : (tensor<2x4xf32>) -> tensor<1x2x4xf32>
    return %9, %9 : tensor<2x4xf32>, tensor<2x4xf32>
  }
  func.func @init() -> tensor<2x4xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<2x4xf32>
    return %cst : tensor<2x4xf32>
  }
}
