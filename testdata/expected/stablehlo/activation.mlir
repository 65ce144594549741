// + RELU f32[2,3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<2x3xf32>
    %0 = stablehlo.maximum %arg0, %cst : tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
}

// -----

// + RELU6 f32[2,3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %cst_0 = stablehlo.constant dense<6.000000e+00> : tensor<f32>
    %0 = stablehlo.clamp %cst, %arg0, %cst_0 : (tensor<f32>, tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
}

// -----

// + RELU_0_TO_1 f32[2,3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %0 = stablehlo.clamp %cst, %arg0, %cst_0 : (tensor<f32>, tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
}

// -----

// + RELU_N1_TO_1 f32[2,3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %cst = stablehlo.constant dense<-1.000000e+00> : tensor<f32>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %0 = stablehlo.clamp %cst, %arg0, %cst_0 : (tensor<f32>, tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
}

// -----

// + ELU f32[2,3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<2x3xf32>
    %0 = stablehlo.compare LT, %arg0, %cst : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
    %1 = "stablehlo.exponential_minus_one"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %2 = stablehlo.select %0, %1, %arg0 : tensor<2x3xi1>, tensor<2x3xf32>
    return %2 : tensor<2x3xf32>
  }
}

// -----

// + LEAKY_RELU f32[2,3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<2x3xf32>
    %0 = stablehlo.compare GT, %arg0, %cst : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
    %1 = stablehlo.multiply %arg0, %cst : tensor<2x3xf32>
    %2 = stablehlo.select %0, %arg0, %1 : tensor<2x3xi1>, tensor<2x3xf32>
    return %2 : tensor<2x3xf32>
  }
}

// -----

// + GELU f32[2,3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %cst = stablehlo.constant dense<-0.707106769> : tensor<2x3xf32>
    %0 = stablehlo.multiply %arg0, %cst : tensor<2x3xf32>
    %1 = call @erfc_0(%0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %cst_0 = stablehlo.constant dense<5.000000e-01> : tensor<2x3xf32>
    %2 = stablehlo.multiply %arg0, %cst_0 : tensor<2x3xf32>
    %3 = stablehlo.multiply %2, %1 : tensor<2x3xf32>
    return %3 : tensor<2x3xf32>
  }
  func.func private @erfc_0(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<2x3xf32>
    %0 = stablehlo.abs %arg0 : tensor<2x3xf32>
    %cst_0 = stablehlo.constant dense<0.327591091> : tensor<2x3xf32>
    %1 = stablehlo.multiply %0, %cst_0 : tensor<2x3xf32>
    %2 = stablehlo.add %1, %cst : tensor<2x3xf32>
    %3 = stablehlo.divide %cst, %2 : tensor<2x3xf32>
    %cst_1 = stablehlo.constant dense<1.06140542> : tensor<2x3xf32>
    %4 = stablehlo.multiply %3, %cst_1 : tensor<2x3xf32>
    %cst_2 = stablehlo.constant dense<-1.45315206> : tensor<2x3xf32>
    %5 = stablehlo.add %4, %cst_2 : tensor<2x3xf32>
    %6 = stablehlo.multiply %5, %3 : tensor<2x3xf32>
    %cst_3 = stablehlo.constant dense<1.42141378> : tensor<2x3xf32>
    %7 = stablehlo.add %6, %cst_3 : tensor<2x3xf32>
    %8 = stablehlo.multiply %7, %3 : tensor<2x3xf32>
    %cst_4 = stablehlo.constant dense<-0.284496725> : tensor<2x3xf32>
    %9 = stablehlo.add %8, %cst_4 : tensor<2x3xf32>
    %10 = stablehlo.multiply %9, %3 : tensor<2x3xf32>
    %cst_5 = stablehlo.constant dense<0.254829586> : tensor<2x3xf32>
    %11 = stablehlo.add %10, %cst_5 : tensor<2x3xf32>
    %12 = stablehlo.multiply %11, %3 : tensor<2x3xf32>
    %13 = stablehlo.negate %arg0 : tensor<2x3xf32>
    %14 = stablehlo.multiply %13, %arg0 : tensor<2x3xf32>
    %15 = stablehlo.exponential %14 : tensor<2x3xf32>
    %16 = stablehlo.multiply %12, %15 : tensor<2x3xf32>
    %cst_6 = stablehlo.constant dense<0.000000e+00> : tensor<2x3xf32>
    %17 = stablehlo.compare LT, %arg0, %cst_6 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
    %18 = stablehlo.negate %16 : tensor<2x3xf32>
    %cst_7 = stablehlo.constant dense<2.000000e+00> : tensor<2x3xf32>
    %19 = stablehlo.add %18, %cst_7 : tensor<2x3xf32>
    %20 = stablehlo.select %17, %19, %16 : tensor<2x3xi1>, tensor<2x3xf32>
    return %20 : tensor<2x3xf32>
  }
}

// -----

// + HARD_SWISH f32[2,3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %cst = stablehlo.constant dense<3.000000e+00> : tensor<2x3xf32>
    %0 = stablehlo.add %arg0, %cst : tensor<2x3xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %cst_1 = stablehlo.constant dense<6.000000e+00> : tensor<f32>
    %1 = stablehlo.clamp %cst_0, %0, %cst_1 : (tensor<f32>, tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
    %2 = stablehlo.multiply %arg0, %1 : tensor<2x3xf32>
    %cst_2 = stablehlo.constant dense<6.000000e+00> : tensor<2x3xf32>
    %3 = stablehlo.divide %2, %cst_2 : tensor<2x3xf32>
    return %3 : tensor<2x3xf32>
  }
}

// -----

// + LOGISTIC f32[2,3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = stablehlo.logistic %arg0 : tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
}

// -----

// + TANH f32[2,3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = stablehlo.tanh %arg0 : tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
}

// -----

// + LOG_SOFTMAX f32[2,3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %0 = "stablehlo.reduce"(%arg0, %cst) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %10 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
      stablehlo.return %10 : tensor<f32>
    }) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
    %1 = stablehlo.reshape %0 : (tensor<2xf32>) -> tensor<2x1xf32>
    %2 = stablehlo.broadcast_in_dim %1, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x3xf32>
    %3 = stablehlo.subtract %arg0, %2 : tensor<2x3xf32>
    %4 = stablehlo.exponential %3 : tensor<2x3xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %5 = "stablehlo.reduce"(%4, %cst_0) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %10 = stablehlo.add %arg1, %arg2 : tensor<f32>
      stablehlo.return %10 : tensor<f32>
    }) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
    %6 = stablehlo.reshape %5 : (tensor<2xf32>) -> tensor<2x1xf32>
    %7 = stablehlo.log %6 : tensor<2x1xf32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x3xf32>
    %9 = stablehlo.subtract %3, %8 : tensor<2x3xf32>
    return %9 : tensor<2x3xf32>
  }
}

// -----

// + L2_NORMALIZATION f32[2,3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = stablehlo.multiply %arg0, %arg0 : tensor<2x3xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = "stablehlo.reduce"(%0, %cst) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %7 = stablehlo.add %arg1, %arg2 : tensor<f32>
      stablehlo.return %7 : tensor<f32>
    }) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
    %2 = stablehlo.reshape %1 : (tensor<2xf32>) -> tensor<2x1xf32>
    %3 = "stablehlo.sqrt"(%2) : (tensor<2x1xf32>) -> tensor<2x1xf32>
    %cst_0 = stablehlo.constant dense<9.99999997E-7> : tensor<2x1xf32>
    %4 = stablehlo.maximum %3, %cst_0 : tensor<2x1xf32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x3xf32>
    %6 = stablehlo.divide %arg0, %5 : tensor<2x3xf32>
    return %6 : tensor<2x3xf32>
  }
}

// -----

// + PRELU f32[2,3] f32[3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>) -> tensor<2x3xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<2x3xf32>
    %0 = stablehlo.compare GE, %arg0, %cst : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
    %2 = stablehlo.multiply %arg0, %1 : tensor<2x3xf32>
    %3 = stablehlo.select %0, %arg0, %2 : tensor<2x3xi1>, tensor<2x3xf32>
    return %3 : tensor<2x3xf32>
  }
}

// -----

// + RELU6 i8[4]@0.1/3 -> i8[4]@0.04/-128
module {
  func.func @main(%arg0: tensor<4xi8>) -> tensor<4xi8> {
    %0 = stablehlo.convert %arg0 : (tensor<4xi8>) -> tensor<4xi64>
    %c = stablehlo.constant dense<3> : tensor<4xi64>
    %1 = stablehlo.subtract %0, %c : tensor<4xi64>
    %c_0 = stablehlo.constant dense<2> : tensor<4xi64>
    %2 = stablehlo.shift_left %1, %c_0 : tensor<4xi64>
    %c_1 = stablehlo.constant dense<32> : tensor<4xi64>
    %3 = stablehlo.shift_left %2, %c_1 : tensor<4xi64>
    %4 = "stablehlo.shift_right_arithmetic"(%3, %c_1) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
    %c_2 = stablehlo.constant dense<1342177330> : tensor<4xi64>
    %5 = stablehlo.multiply %4, %c_2 : tensor<4xi64>
    %c_3 = stablehlo.constant dense<1073741824> : tensor<4xi64>
    %6 = stablehlo.add %5, %c_3 : tensor<4xi64>
    %c_4 = stablehlo.constant dense<31> : tensor<4xi64>
    %7 = "stablehlo.shift_right_arithmetic"(%6, %c_4) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
    %c_5 = stablehlo.constant dense<-128> : tensor<4xi64>
    %8 = stablehlo.add %7, %c_5 : tensor<4xi64>
    %c_6 = stablehlo.constant dense<-128> : tensor<i64>
    %c_7 = stablehlo.constant dense<22> : tensor<i64>
    %9 = stablehlo.clamp %c_6, %8, %c_7 : (tensor<i64>, tensor<4xi64>, tensor<i64>) -> tensor<4xi64>
    %10 = stablehlo.convert %9 : (tensor<4xi64>) -> tensor<4xi8>
    return %10 : tensor<4xi8>
  }
}

// -----

// + LEAKY_RELU i8[4]@0.1/3 -> i8[4]@0.07/-60 LeakyReluOptions alpha=0.2
module {
  func.func @main(%arg0: tensor<4xi8>) -> tensor<4xi8> {
    %0 = stablehlo.convert %arg0 : (tensor<4xi8>) -> tensor<4xi64>
    %c = stablehlo.constant dense<3> : tensor<4xi64>
    %1 = stablehlo.subtract %0, %c : tensor<4xi64>
    %c_0 = stablehlo.constant dense<1227133544> : tensor<4xi64>
    %2 = stablehlo.multiply %1, %c_0 : tensor<4xi64>
    %c_1 = stablehlo.constant dense<1073741824> : tensor<4xi64>
    %3 = stablehlo.add %2, %c_1 : tensor<4xi64>
    %c_2 = stablehlo.constant dense<31> : tensor<4xi64>
    %4 = "stablehlo.shift_right_arithmetic"(%3, %c_2) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
    %c_3 = stablehlo.constant dense<63> : tensor<4xi64>
    %5 = "stablehlo.shift_right_arithmetic"(%4, %c_3) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
    %c_4 = stablehlo.constant dense<1> : tensor<4xi64>
    %6 = stablehlo.add %5, %c_4 : tensor<4xi64>
    %7 = stablehlo.add %4, %6 : tensor<4xi64>
    %8 = "stablehlo.shift_right_arithmetic"(%7, %c_4) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
    %9 = stablehlo.shift_left %1, %c_4 : tensor<4xi64>
    %c_5 = stablehlo.constant dense<32> : tensor<4xi64>
    %10 = stablehlo.shift_left %9, %c_5 : tensor<4xi64>
    %11 = "stablehlo.shift_right_arithmetic"(%10, %c_5) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
    %c_6 = stablehlo.constant dense<1533916908> : tensor<4xi64>
    %12 = stablehlo.multiply %11, %c_6 : tensor<4xi64>
    %13 = stablehlo.add %12, %c_1 : tensor<4xi64>
    %14 = "stablehlo.shift_right_arithmetic"(%13, %c_2) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
    %c_7 = stablehlo.constant dense<0> : tensor<4xi64>
    %15 = stablehlo.compare LT, %1, %c_7 : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi1>
    %16 = stablehlo.select %15, %8, %14 : tensor<4xi1>, tensor<4xi64>
    %c_8 = stablehlo.constant dense<-60> : tensor<4xi64>
    %17 = stablehlo.add %16, %c_8 : tensor<4xi64>
    %c_9 = stablehlo.constant dense<-128> : tensor<i64>
    %c_10 = stablehlo.constant dense<127> : tensor<i64>
    %18 = stablehlo.clamp %c_9, %17, %c_10 : (tensor<i64>, tensor<4xi64>, tensor<i64>) -> tensor<4xi64>
    %19 = stablehlo.convert %18 : (tensor<4xi64>) -> tensor<4xi8>
    return %19 : tensor<4xi8>
  }
}

// -----

// + PRELU i8[2,2]@0.1/3 i8[2]@0.01=20,-30 -> i8[2,2]@0.07/-60
module {
  func.func @main(%arg0: tensor<2x2xi8>) -> tensor<2x2xi8> {
    %0 = stablehlo.convert %arg0 : (tensor<2x2xi8>) -> tensor<2x2xi64>
    %c = stablehlo.constant dense<3> : tensor<2x2xi64>
    %1 = stablehlo.subtract %0, %c : tensor<2x2xi64>
    %c_0 = stablehlo.constant dense<[20, -30]> : tensor<2xi8>
    %2 = stablehlo.convert %c_0 : (tensor<2xi8>) -> tensor<2xi64>
    %3 = stablehlo.broadcast_in_dim %2, dims = [1] : (tensor<2xi64>) -> tensor<2x2xi64>
    %4 = stablehlo.multiply %1, %3 : tensor<2x2xi64>
    %c_1 = stablehlo.constant dense<1963413598> : tensor<2x2xi64>
    %5 = stablehlo.multiply %4, %c_1 : tensor<2x2xi64>
    %c_2 = stablehlo.constant dense<1073741824> : tensor<2x2xi64>
    %6 = stablehlo.add %5, %c_2 : tensor<2x2xi64>
    %c_3 = stablehlo.constant dense<31> : tensor<2x2xi64>
    %7 = "stablehlo.shift_right_arithmetic"(%6, %c_3) : (tensor<2x2xi64>, tensor<2x2xi64>) -> tensor<2x2xi64>
    %c_4 = stablehlo.constant dense<63> : tensor<2x2xi64>
    %8 = "stablehlo.shift_right_arithmetic"(%7, %c_4) : (tensor<2x2xi64>, tensor<2x2xi64>) -> tensor<2x2xi64>
    %c_5 = stablehlo.constant dense<32> : tensor<2x2xi64>
    %9 = stablehlo.add %8, %c_5 : tensor<2x2xi64>
    %10 = stablehlo.add %7, %9 : tensor<2x2xi64>
    %c_6 = stablehlo.constant dense<6> : tensor<2x2xi64>
    %11 = "stablehlo.shift_right_arithmetic"(%10, %c_6) : (tensor<2x2xi64>, tensor<2x2xi64>) -> tensor<2x2xi64>
    %c_7 = stablehlo.constant dense<1> : tensor<2x2xi64>
    %12 = stablehlo.shift_left %1, %c_7 : tensor<2x2xi64>
    %13 = stablehlo.shift_left %12, %c_5 : tensor<2x2xi64>
    %14 = "stablehlo.shift_right_arithmetic"(%13, %c_5) : (tensor<2x2xi64>, tensor<2x2xi64>) -> tensor<2x2xi64>
    %c_8 = stablehlo.constant dense<1533916908> : tensor<2x2xi64>
    %15 = stablehlo.multiply %14, %c_8 : tensor<2x2xi64>
    %16 = stablehlo.add %15, %c_2 : tensor<2x2xi64>
    %17 = "stablehlo.shift_right_arithmetic"(%16, %c_3) : (tensor<2x2xi64>, tensor<2x2xi64>) -> tensor<2x2xi64>
    %c_9 = stablehlo.constant dense<0> : tensor<2x2xi64>
    %18 = stablehlo.compare LT, %1, %c_9 : (tensor<2x2xi64>, tensor<2x2xi64>) -> tensor<2x2xi1>
    %19 = stablehlo.select %18, %11, %17 : tensor<2x2xi1>, tensor<2x2xi64>
    %c_10 = stablehlo.constant dense<-60> : tensor<2x2xi64>
    %20 = stablehlo.add %19, %c_10 : tensor<2x2xi64>
    %c_11 = stablehlo.constant dense<-128> : tensor<i64>
    %c_12 = stablehlo.constant dense<127> : tensor<i64>
    %21 = stablehlo.clamp %c_11, %20, %c_12 : (tensor<i64>, tensor<2x2xi64>, tensor<i64>) -> tensor<2x2xi64>
    %22 = stablehlo.convert %21 : (tensor<2x2xi64>) -> tensor<2x2xi8>
    return %22 : tensor<2x2xi8>
  }
}

// -----

// + ELU i8[4]@0.05/3 -> i8[4]@0.03/-90
module {
  func.func @main(%arg0: tensor<4xi8>) -> tensor<4xi8> {
    %c = stablehlo.constant dense<"0x8585858585858585858585858585858585858585858585858585858585858585858585858585858585858585858585858585858585858585858586868686868686868686868686868687878787878787878788888888888889898989898A8A8A8A8B8B8B8C8C8C8D8D8E8E8F8F909091929293949495969798999A9B9C9D9FA0A1A3A4A6A8A9ABADAEB0B2B3B5B7B8BABCBDBFC1C2C4C6C7C9CBCCCED0D1D3D5D6D8DADBDDDFE0E2E4E5E7E9EAECEEEFF1F3F4F6F8F9FBFDFE0002030507080A0C0D0F1112141617191B1C1E2021232526282A2B2D2F3032343537393A3C3E3F4143444648494B4D4E5052535557585A5C5D5F6162646667696B6C6E70717375"> : tensor<256xi8>
    %0 = stablehlo.convert %arg0 : (tensor<4xi8>) -> tensor<4xi32>
    %c_0 = stablehlo.constant dense<-128> : tensor<4xi32>
    %1 = stablehlo.subtract %0, %c_0 : tensor<4xi32>
    %2 = stablehlo.reshape %1 : (tensor<4xi32>) -> tensor<4x1xi32>
    %3 = "stablehlo.gather"(%c, %2) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<256xi8>, tensor<4x1xi32>) -> tensor<4xi8>
    return %3 : tensor<4xi8>
  }
}

// -----

// + GELU i8[4]@0.05/3 -> i8[4]@0.03/-120
module {
  func.func @main(%arg0: tensor<4xi8>) -> tensor<4xi8> {
    %c = stablehlo.constant dense<"0x888888888888888888888888888888888888888888888888888888888888888888888888888888888888888888888888888888888888888888888888888888888888888888888888888888888888888888878787878787878787878686868686868585858585848484848483838383838382828282828283838383838484858586868788898A8B8C8D8E8F9192949597989A9B9D9FA0A2A4A6A8AAABADAFB1B3B5B7B9BABCBEC0C2C4C6C7C9CBCDCFD0D2D4D6D7D9DBDDDEE0E2E3E5E7E8EAECEEEFF1F3F4F6F8F9FBFDFE0002030507080A0C0D0F1112141617191B1C1E2021232526282A2B2D2F3032343537393A3C3E3F4143444648494B4D4E5052535557"> : tensor<256xi8>
    %0 = stablehlo.convert %arg0 : (tensor<4xi8>) -> tensor<4xi32>
    %c_0 = stablehlo.constant dense<-128> : tensor<4xi32>
    %1 = stablehlo.subtract %0, %c_0 : tensor<4xi32>
    %2 = stablehlo.reshape %1 : (tensor<4xi32>) -> tensor<4x1xi32>
    %3 = "stablehlo.gather"(%c, %2) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<256xi8>, tensor<4x1xi32>) -> tensor<4xi8>
    return %3 : tensor<4xi8>
  }
}

// -----

// + GELU f32[4] -> f32[4] GeluOptions approximate=true
module {
  func.func @main(%arg0: tensor<4xf32>) -> tensor<4xf32> {
    %0 = stablehlo.multiply %arg0, %arg0 : tensor<4xf32>
    %1 = stablehlo.multiply %0, %arg0 : tensor<4xf32>
    %cst = stablehlo.constant dense<4.471500e-02> : tensor<4xf32>
    %2 = stablehlo.multiply %1, %cst : tensor<4xf32>
    %3 = stablehlo.add %arg0, %2 : tensor<4xf32>
    %cst_0 = stablehlo.constant dense<0.797884583> : tensor<4xf32>
    %4 = stablehlo.multiply %3, %cst_0 : tensor<4xf32>
    %5 = stablehlo.tanh %4 : tensor<4xf32>
    %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<4xf32>
    %6 = stablehlo.add %5, %cst_1 : tensor<4xf32>
    %cst_2 = stablehlo.constant dense<5.000000e-01> : tensor<4xf32>
    %7 = stablehlo.multiply %arg0, %cst_2 : tensor<4xf32>
    %8 = stablehlo.multiply %7, %6 : tensor<4xf32>
    return %8 : tensor<4xf32>
  }
}

// -----

// + HARD_SWISH u8[4]@0.05/128 -> u8[4]@0.03/13
module {
  func.func @main(%arg0: tensor<4xui8>) -> tensor<4xui8> {
    %c = stablehlo.constant dense<"0x0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0D0C0B0B0A0908080707060605050404030303020202010101010101010100010101010101010102020202030304040505060607070808090A0B0B0C0D0E0F101112121415161718191A1B1D1E1F202223252628292B2C2E2F3133343638393B3D3F41434547494B4D4F51535557595C5E606265676A6C6F7173747678797B7D7E8082838587888A8C8D8F9192949697999B9C9EA0A1A3A5A6A8AAABADAFB0B2B4B5B7B9BABCBEBFC1C3C4C6C8C9CBCDCED0D2D3D5D7D8DADCDDDFE1"> : tensor<256xui8>
    %0 = stablehlo.convert %arg0 : (tensor<4xui8>) -> tensor<4xi32>
    %1 = stablehlo.reshape %0 : (tensor<4xi32>) -> tensor<4x1xi32>
    %2 = "stablehlo.gather"(%c, %1) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<256xui8>, tensor<4x1xi32>) -> tensor<4xui8>
    return %2 : tensor<4xui8>
  }
}

// -----

// + LOGISTIC i8[4]@0.05/3 -> i8[4]@0.00390625/-128
module {
  func.func @main(%arg0: tensor<4xi8>) -> tensor<4xi8> {
    %c = stablehlo.constant dense<"0x8080808080808081818181818181818181818181818181818181818181828282828282828282828383838383838384848484848585858586868686878788888889898A8A8B8B8C8C8D8D8E8F8F909192939394959697989A9B9C9D9FA0A1A3A4A6A8A9ABADAFB1B3B5B7B9BBBEC0C2C5C7CACDCFD2D5D8DBDEE1E4E7EAEDF0F3F6FAFD0003060A0D101316191C1F2225282B2E313336393B3E40424547494B4D4F51535557585A5C5D5F60616364656668696A6B6C6D6D6E6F707171727373747475757676777778787879797A7A7A7A7B7B7B7B7C7C7C7C7C7D7D7D7D7D7D7D7E7E7E7E7E7E7E7E7E7E7F7F7F7F7F7F7F7F7F7F7F7F7F7F7F7F7F7F7F7F7F7F"> : tensor<256xi8>
    %0 = stablehlo.convert %arg0 : (tensor<4xi8>) -> tensor<4xi32>
    %c_0 = stablehlo.constant dense<-128> : tensor<4xi32>
    %1 = stablehlo.subtract %0, %c_0 : tensor<4xi32>
    %2 = stablehlo.reshape %1 : (tensor<4xi32>) -> tensor<4x1xi32>
    %3 = "stablehlo.gather"(%c, %2) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<256xi8>, tensor<4x1xi32>) -> tensor<4xi8>
    return %3 : tensor<4xi8>
  }
}

// -----

// + LOGISTIC i16[4]@0.0003 -> i16[4]@0.000030517578125
module {
  func.func @main(%arg0: tensor<4xi16>) -> tensor<4xi16> {
    %0 = stablehlo.convert %arg0 : (tensor<4xi16>) -> tensor<4xi64>
    %c = stablehlo.constant dense<30198> : tensor<4xi64>
    %1 = stablehlo.multiply %0, %c : tensor<4xi64>
    %c_0 = stablehlo.constant dense<4096> : tensor<4xi64>
    %2 = stablehlo.add %1, %c_0 : tensor<4xi64>
    %c_1 = stablehlo.constant dense<13> : tensor<4xi64>
    %3 = "stablehlo.shift_right_arithmetic"(%2, %c_1) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
    %4 = stablehlo.abs %3 : tensor<4xi64>
    %c_2 = stablehlo.constant dense<9> : tensor<4xi64>
    %5 = "stablehlo.shift_right_arithmetic"(%4, %c_2) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
    %c_3 = stablehlo.constant dense<254> : tensor<4xi64>
    %6 = stablehlo.minimum %5, %c_3 : tensor<4xi64>
    %c_4 = stablehlo.constant dense<"0x00800000AB82000055850000FD870000A58A0000498D0000EB8F00008992000024950000B99700004A9A0000D59C00005A9F0000D8A1000050A40000C0A6000028A9000088AB0000DFAD00002EB0000073B20000AFB40000E1B6000009B9000027BB00003BBD000044BF000043C1000037C3000020C50000FEC60000D1C8000099CA000057CC000009CE0000B1CF00004DD10000DFD2000066D40000E3D5000055D70000BDD800001ADA00006EDB0000B7DC0000F7DD00002DDF000059E000007CE1000097E20000A8E30000B0E40000B0E50000A8E6000098E700007FE800005FE9000037EA000008EB0000D2EB000095EC000051ED000007EE0000B6EE00005FEF000001F000009FF0000036F10000C8F1000054F20000DCF200005EF30000DCF3000055F40000CAF400003AF50000A6F500000EF6000072F60000D2F600002FF7000088F70000DEF7000030F800007FF80000CBF8000015F900005BF900009FF90000E0F900001EFA00005AFA000094FA0000CCFA000001FB000034FB000065FB000095FB0000C2FB0000EEFB000018FC000040FC000066FC00008CFC0000AFFC0000D1FC0000F2FC000012FD000030FD00004DFD000069FD000084FD00009EFD0000B6FD0000CEFD0000E5FD0000FBFD00000FFE000024FE000037FE000049FE00005BFE00006CFE00007DFE00008CFE00009BFE0000AAFE0000B8FE0000C5FE0000D2FE0000DEFE0000EAFE0000F5FE000000FF00000BFF000015FF00001EFF000027FF000030FF000039FF000041FF000048FF000050FF000057FF00005EFF000065FF00006BFF000071FF000077FF00007CFF000082FF000087FF00008CFF000091FF000095FF000099FF00009EFF0000A2FF0000A5FF0000A9FF0000ADFF0000B0FF0000B3FF0000B6FF0000B9FF0000BCFF0000BFFF0000C2FF0000C4FF0000C7FF0000C9FF0000CBFF0000CDFF0000D0FF0000D1FF0000D3FF0000D5FF0000D7FF0000D9FF0000DAFF0000DCFF0000DDFF0000DFFF0000E0FF0000E1FF0000E3FF0000E4FF0000E5FF0000E6FF0000E7FF0000E8FF0000E9FF0000EAFF0000EBFF0000ECFF0000EDFF0000EDFF0000EEFF0000EFFF0000F0FF0000F0FF0000F1FF0000F2FF0000F2FF0000F3FF0000F3FF0000F4FF0000F4FF0000F5FF0000F5FF0000F6FF0000F6FF0000F6FF0000F7FF0000F7FF0000F8FF0000F8FF0000F8FF0000F9FF0000F9FF0000F9FF0000F9FF0000FAFF0000FAFF0000FAFF0000FAFF0000FBFF0000FBFF0000FBFF0000FBFF0000FBFF0000FCFF0000FCFF0000FCFF0000FCFF0000FCFF0000FCFF0000FDFF0000FDFF0000FDFF0000FDFF0000FDFF0000FDFF0000FDFF0000FDFF0000FEFF0000FEFF0000FEFF0000FEFF0000FEFF0000FEFF0000FEFF0000FEFF0000FEFF0000FEFF0000FFFF0000"> : tensor<256xi32>
    %c_5 = stablehlo.constant dense<1> : tensor<4xi64>
    %7 = stablehlo.add %6, %c_5 : tensor<4xi64>
    %8 = stablehlo.reshape %6 : (tensor<4xi64>) -> tensor<4x1xi64>
    %9 = "stablehlo.gather"(%c_4, %8) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<256xi32>, tensor<4x1xi64>) -> tensor<4xi32>
    %10 = stablehlo.convert %9 : (tensor<4xi32>) -> tensor<4xi64>
    %11 = stablehlo.reshape %7 : (tensor<4xi64>) -> tensor<4x1xi64>
    %12 = "stablehlo.gather"(%c_4, %11) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<256xi32>, tensor<4x1xi64>) -> tensor<4xi32>
    %13 = stablehlo.convert %12 : (tensor<4xi32>) -> tensor<4xi64>
    %14 = stablehlo.subtract %13, %10 : tensor<4xi64>
    %c_6 = stablehlo.constant dense<255> : tensor<4xi64>
    %15 = stablehlo.subtract %5, %c_6 : tensor<4xi64>
    %16 = stablehlo.shift_left %10, %c_2 : tensor<4xi64>
    %c_7 = stablehlo.constant dense<511> : tensor<4xi64>
    %17 = stablehlo.and %4, %c_7 : tensor<4xi64>
    %18 = stablehlo.multiply %14, %17 : tensor<4xi64>
    %19 = stablehlo.add %16, %18 : tensor<4xi64>
    %c_8 = stablehlo.constant dense<0> : tensor<4xi64>
    %20 = stablehlo.compare LT, %15, %c_8 : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi1>
    %c_9 = stablehlo.constant dense<33553408> : tensor<4xi64>
    %21 = stablehlo.select %20, %19, %c_9 : tensor<4xi1>, tensor<4xi64>
    %22 = stablehlo.negate %21 : tensor<4xi64>
    %c_10 = stablehlo.constant dense<33554431> : tensor<4xi64>
    %23 = stablehlo.add %22, %c_10 : tensor<4xi64>
    %24 = stablehlo.compare LT, %3, %c_8 : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi1>
    %25 = stablehlo.select %24, %23, %21 : tensor<4xi1>, tensor<4xi64>
    %c_11 = stablehlo.constant dense<512> : tensor<4xi64>
    %26 = stablehlo.add %25, %c_11 : tensor<4xi64>
    %c_12 = stablehlo.constant dense<10> : tensor<4xi64>
    %27 = "stablehlo.shift_right_arithmetic"(%26, %c_12) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
    %28 = stablehlo.convert %27 : (tensor<4xi64>) -> tensor<4xi16>
    return %28 : tensor<4xi16>
  }
}

// -----

// + TANH u8[4]@0.03/128 -> u8[4]@0.0078125/128
module {
  func.func @main(%arg0: tensor<4xui8>) -> tensor<4xui8> {
    %c = stablehlo.constant dense<"0x00000000000000000000000000000000000000000000000000010101010101010101010101010101010101020202020202020202030303030304040404050505050606060707080809090A0A0B0B0C0D0E0E0F1011121314151618191A1C1D1F21222426282A2C2F313336393B3E4144474A4D5054575B5E6266696D7175787C8084888B8F93979A9EA2A5A9ACB0B3B6B9BCBFC2C5C7CACDCFD1D4D6D8DADCDEDFE1E3E4E6E7E8EAEBECEDEEEFF0F1F2F2F3F4F5F5F6F6F7F7F8F8F9F9FAFAFAFBFBFBFBFCFCFCFCFDFDFDFDFDFEFEFEFEFEFEFEFEFEFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF"> : tensor<256xui8>
    %0 = stablehlo.convert %arg0 : (tensor<4xui8>) -> tensor<4xi32>
    %1 = stablehlo.reshape %0 : (tensor<4xi32>) -> tensor<4x1xi32>
    %2 = "stablehlo.gather"(%c, %1) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<256xui8>, tensor<4x1xi32>) -> tensor<4xui8>
    return %2 : tensor<4xui8>
  }
}

// -----

// + TANH i16[4]@0.000244140625 -> i16[4]@0.000030517578125
module {
  func.func @main(%arg0: tensor<4xi16>) -> tensor<4xi16> {
    %0 = stablehlo.convert %arg0 : (tensor<4xi16>) -> tensor<4xi64>
    %c = stablehlo.constant dense<3> : tensor<4xi64>
    %1 = stablehlo.multiply %0, %c : tensor<4xi64>
    %2 = stablehlo.abs %1 : tensor<4xi64>
    %c_0 = stablehlo.constant dense<8> : tensor<4xi64>
    %3 = "stablehlo.shift_right_arithmetic"(%2, %c_0) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
    %c_1 = stablehlo.constant dense<254> : tensor<4xi64>
    %4 = stablehlo.minimum %3, %c_1 : tensor<4xi64>
    %c_2 = stablehlo.constant dense<"0x00800000AB82000055850000FD870000A58A0000498D0000EB8F00008992000024950000B99700004A9A0000D59C00005A9F0000D8A1000050A40000C0A6000028A9000088AB0000DFAD00002EB0000073B20000AFB40000E1B6000009B9000027BB00003BBD000044BF000043C1000037C3000020C50000FEC60000D1C8000099CA000057CC000009CE0000B1CF00004DD10000DFD2000066D40000E3D5000055D70000BDD800001ADA00006EDB0000B7DC0000F7DD00002DDF000059E000007CE1000097E20000A8E30000B0E40000B0E50000A8E6000098E700007FE800005FE9000037EA000008EB0000D2EB000095EC000051ED000007EE0000B6EE00005FEF000001F000009FF0000036F10000C8F1000054F20000DCF200005EF30000DCF3000055F40000CAF400003AF50000A6F500000EF6000072F60000D2F600002FF7000088F70000DEF7000030F800007FF80000CBF8000015F900005BF900009FF90000E0F900001EFA00005AFA000094FA0000CCFA000001FB000034FB000065FB000095FB0000C2FB0000EEFB000018FC000040FC000066FC00008CFC0000AFFC0000D1FC0000F2FC000012FD000030FD00004DFD000069FD000084FD00009EFD0000B6FD0000CEFD0000E5FD0000FBFD00000FFE000024FE000037FE000049FE00005BFE00006CFE00007DFE00008CFE00009BFE0000AAFE0000B8FE0000C5FE0000D2FE0000DEFE0000EAFE0000F5FE000000FF00000BFF000015FF00001EFF000027FF000030FF000039FF000041FF000048FF000050FF000057FF00005EFF000065FF00006BFF000071FF000077FF00007CFF000082FF000087FF00008CFF000091FF000095FF000099FF00009EFF0000A2FF0000A5FF0000A9FF0000ADFF0000B0FF0000B3FF0000B6FF0000B9FF0000BCFF0000BFFF0000C2FF0000C4FF0000C7FF0000C9FF0000CBFF0000CDFF0000D0FF0000D1FF0000D3FF0000D5FF0000D7FF0000D9FF0000DAFF0000DCFF0000DDFF0000DFFF0000E0FF0000E1FF0000E3FF0000E4FF0000E5FF0000E6FF0000E7FF0000E8FF0000E9FF0000EAFF0000EBFF0000ECFF0000EDFF0000EDFF0000EEFF0000EFFF0000F0FF0000F0FF0000F1FF0000F2FF0000F2FF0000F3FF0000F3FF0000F4FF0000F4FF0000F5FF0000F5FF0000F6FF0000F6FF0000F6FF0000F7FF0000F7FF0000F8FF0000F8FF0000F8FF0000F9FF0000F9FF0000F9FF0000F9FF0000FAFF0000FAFF0000FAFF0000FAFF0000FBFF0000FBFF0000FBFF0000FBFF0000FBFF0000FCFF0000FCFF0000FCFF0000FCFF0000FCFF0000FCFF0000FDFF0000FDFF0000FDFF0000FDFF0000FDFF0000FDFF0000FDFF0000FDFF0000FEFF0000FEFF0000FEFF0000FEFF0000FEFF0000FEFF0000FEFF0000FEFF0000FEFF0000FEFF0000FFFF0000"> : tensor<256xi32>
    %c_3 = stablehlo.constant dense<1> : tensor<4xi64>
    %5 = stablehlo.add %4, %c_3 : tensor<4xi64>
    %6 = stablehlo.reshape %4 : (tensor<4xi64>) -> tensor<4x1xi64>
    %7 = "stablehlo.gather"(%c_2, %6) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<256xi32>, tensor<4x1xi64>) -> tensor<4xi32>
    %8 = stablehlo.convert %7 : (tensor<4xi32>) -> tensor<4xi64>
    %9 = stablehlo.reshape %5 : (tensor<4xi64>) -> tensor<4x1xi64>
    %10 = "stablehlo.gather"(%c_2, %9) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<256xi32>, tensor<4x1xi64>) -> tensor<4xi32>
    %11 = stablehlo.convert %10 : (tensor<4xi32>) -> tensor<4xi64>
    %12 = stablehlo.subtract %11, %8 : tensor<4xi64>
    %c_4 = stablehlo.constant dense<255> : tensor<4xi64>
    %13 = stablehlo.subtract %3, %c_4 : tensor<4xi64>
    %14 = stablehlo.shift_left %8, %c_0 : tensor<4xi64>
    %15 = stablehlo.and %2, %c_4 : tensor<4xi64>
    %16 = stablehlo.multiply %12, %15 : tensor<4xi64>
    %17 = stablehlo.add %14, %16 : tensor<4xi64>
    %c_5 = stablehlo.constant dense<0> : tensor<4xi64>
    %18 = stablehlo.compare LT, %13, %c_5 : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi1>
    %c_6 = stablehlo.constant dense<16776960> : tensor<4xi64>
    %19 = stablehlo.select %18, %17, %c_6 : tensor<4xi1>, tensor<4xi64>
    %c_7 = stablehlo.constant dense<8388608> : tensor<4xi64>
    %20 = stablehlo.subtract %19, %c_7 : tensor<4xi64>
    %21 = stablehlo.negate %20 : tensor<4xi64>
    %22 = stablehlo.subtract %21, %c_3 : tensor<4xi64>
    %23 = stablehlo.compare LT, %1, %c_5 : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi1>
    %24 = stablehlo.select %23, %22, %20 : tensor<4xi1>, tensor<4xi64>
    %c_8 = stablehlo.constant dense<128> : tensor<4xi64>
    %25 = stablehlo.add %24, %c_8 : tensor<4xi64>
    %26 = "stablehlo.shift_right_arithmetic"(%25, %c_0) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
    %27 = stablehlo.convert %26 : (tensor<4xi64>) -> tensor<4xi16>
    return %27 : tensor<4xi16>
  }
}

// -----

// + SOFTMAX i8[2,4]@0.05/3 -> i8[2,4]@0.00390625/-128 SoftmaxOptions beta=1
module {
  func.func @main(%arg0: tensor<2x4xi8>) -> tensor<2x4xi8> {
    %0 = stablehlo.convert %arg0 : (tensor<2x4xi8>) -> tensor<2x4xi32>
    %c = stablehlo.constant dense<-2147483648> : tensor<i32>
    %1 = "stablehlo.reduce"(%0, %c) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<i32>, %arg2: tensor<i32>):
      %78 = stablehlo.maximum %arg1, %arg2 : tensor<i32>
      stablehlo.return %78 : tensor<i32>
    }) : (tensor<2x4xi32>, tensor<i32>) -> tensor<2xi32>
    %2 = stablehlo.reshape %1 : (tensor<2xi32>) -> tensor<2x1xi32>
    %3 = stablehlo.broadcast_in_dim %2, dims = [0, 1] : (tensor<2x1xi32>) -> tensor<2x4xi32>
    %4 = stablehlo.subtract %0, %3 : tensor<2x4xi32>
    %c_0 = stablehlo.constant dense<"0xFFFFFF7FA3E2C17974B6D173C7AD2B6E782BCC6853C0AF638F21D35E1938335A120CCD55B6CC9D5162CDA24DA67DD949A5753F465B65D242871B903FE180763C6E9C83394A88B5367C790A34DBBA8031ABAB162F83C2CA2C03859B2AAF8D87282F888D26D82FAC244F52E222DFC82E21397D901F3466061EFD868F1CF8F02A1BB4BED7195E1795187A2C62171E393E1684832815EC5820147E1025136709361259AA521198627A10F3A6AC0FE7F3E80E40CC2E0E8DB87D0D1A48D50C7D0E350C53A59C0B10AB0B0BB3C2810A7394FE09E9CB81094F190B09B2309A089FC92E08C09FC8075171670735000B074411B306166C5F066EDB0F06162CC405AD2D7C0524B237058B8DF6046A96B804E1A47D0444934504B13D1004F181DD03B93FAD03FC577F0361AD5303F7232A0318A102039F0BDD025C4BB9027449970224F07602AC2A580276E53A02AC0D1F02809104020360EB010869D301509DBC012FEEA601C94D9201EBAE7E01FE046C0121445A01E760490186503901B6082A01A87F1B011EAC0D01308500017602F400F01BE800FBC9DC006205D20037C7C700EE08BE004BC4B4005DF3AB008590A30060969B00D3FF930004C88C0050EA85005A627F00ED2B790011437300FEA36D00184B6800F8346300585E5E0020C459005F635500463951002E434D00897E4900F1E8450019804200D1413F000A2C3C00C73C39002772360061CA3300C2433100ADDC2E0098932C000B672A00A35528000C5E2600067F24005CB72200EB0521009D691F006BE11D005A6C1C007B091B00EBB71900D17618005F451700D4221600740E15008F0714007C0D13009B1F1200553D11001766100059990F0097D60E00541D0E001B6D0D007AC50C0006260C00588E0B0011FE0A00D3740A0046F2090017760900F6FF0800998F0800B62408000ABF0700535E070054020700D1AA0600935706006408060012BD05006D7505004531050071F00400C6B204001D780400514004003D0B0400BFD80300B9A80300097B0300954F03003E260300ECFE020085D90200F1B5020019940200E77302004855020026380200711C02001502020003E9010029D101007ABA0100E5A401005E900100D87C0100456A01009A580100CB470100CF3701009A280100231A0100600C010049FF0000D6F20000FEE60000BADB000003D10000D1C600001FBD0000E6B3000020AB0000C7A20000D79A00004A9300001B8C000045850000C57E000097780000B57200001D6D0000CB670000BB620000EA5D000056590000FA540000D5500000E44C000024490000934500002E420000F43E0000E23B0000F63800002F3600008B33000007310000A32E00005D2C0000332A0000242800002F260000522400008D220000DD200000431F0000BD1D0000491C0000E81A00009819000059180000"> : tensor<256xi32>
    %5 = stablehlo.negate %4 : tensor<2x4xi32>
    %6 = stablehlo.reshape %5 : (tensor<2x4xi32>) -> tensor<2x4x1xi32>
    %7 = "stablehlo.gather"(%c_0, %6) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>, slice_sizes = array<i64: 1>}> : (tensor<256xi32>, tensor<2x4x1xi32>) -> tensor<2x4xi32>
    %8 = stablehlo.convert %7 : (tensor<2x4xi32>) -> tensor<2x4xi64>
    %c_1 = stablehlo.constant dense<63> : tensor<2x4xi64>
    %9 = "stablehlo.shift_right_arithmetic"(%8, %c_1) : (tensor<2x4xi64>, tensor<2x4xi64>) -> tensor<2x4xi64>
    %c_2 = stablehlo.constant dense<2048> : tensor<2x4xi64>
    %10 = stablehlo.add %9, %c_2 : tensor<2x4xi64>
    %11 = stablehlo.add %8, %10 : tensor<2x4xi64>
    %c_3 = stablehlo.constant dense<12> : tensor<2x4xi64>
    %12 = "stablehlo.shift_right_arithmetic"(%11, %c_3) : (tensor<2x4xi64>, tensor<2x4xi64>) -> tensor<2x4xi64>
    %c_4 = stablehlo.constant dense<0> : tensor<i64>
    %13 = "stablehlo.reduce"(%12, %c_4) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<i64>, %arg2: tensor<i64>):
      %78 = stablehlo.add %arg1, %arg2 : tensor<i64>
      stablehlo.return %78 : tensor<i64>
    }) : (tensor<2x4xi64>, tensor<i64>) -> tensor<2xi64>
    %14 = stablehlo.reshape %13 : (tensor<2xi64>) -> tensor<2x1xi64>
    %15 = stablehlo.convert %4 : (tensor<2x4xi32>) -> tensor<2x4xi64>
    %16 = "stablehlo.count_leading_zeros"(%14) : (tensor<2x1xi64>) -> tensor<2x1xi64>
    %c_5 = stablehlo.constant dense<32> : tensor<2x1xi64>
    %17 = stablehlo.subtract %16, %c_5 : tensor<2x1xi64>
    %18 = stablehlo.shift_left %14, %17 : tensor<2x1xi64>
    %c_6 = stablehlo.constant dense<2147483648> : tensor<2x1xi64>
    %19 = stablehlo.subtract %18, %c_6 : tensor<2x1xi64>
    %c_7 = stablehlo.constant dense<2147483647> : tensor<2x1xi64>
    %20 = stablehlo.add %19, %c_7 : tensor<2x1xi64>
    %c_8 = stablehlo.constant dense<1> : tensor<2x1xi64>
    %21 = stablehlo.add %20, %c_8 : tensor<2x1xi64>
    %22 = "stablehlo.shift_right_arithmetic"(%21, %c_8) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %c_9 = stablehlo.constant dense<-1010580540> : tensor<2x1xi64>
    %23 = stablehlo.multiply %22, %c_9 : tensor<2x1xi64>
    %c_10 = stablehlo.constant dense<1073741824> : tensor<2x1xi64>
    %24 = stablehlo.add %23, %c_10 : tensor<2x1xi64>
    %c_11 = stablehlo.constant dense<31> : tensor<2x1xi64>
    %25 = "stablehlo.shift_right_arithmetic"(%24, %c_11) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %c_12 = stablehlo.constant dense<1515870810> : tensor<2x1xi64>
    %26 = stablehlo.add %25, %c_12 : tensor<2x1xi64>
    %27 = stablehlo.multiply %22, %26 : tensor<2x1xi64>
    %28 = stablehlo.add %27, %c_10 : tensor<2x1xi64>
    %29 = "stablehlo.shift_right_arithmetic"(%28, %c_11) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %c_13 = stablehlo.constant dense<536870912> : tensor<2x1xi64>
    %30 = stablehlo.subtract %c_13, %29 : tensor<2x1xi64>
    %31 = stablehlo.multiply %26, %30 : tensor<2x1xi64>
    %32 = stablehlo.add %31, %c_10 : tensor<2x1xi64>
    %33 = "stablehlo.shift_right_arithmetic"(%32, %c_11) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %c_14 = stablehlo.constant dense<2> : tensor<2x1xi64>
    %34 = stablehlo.shift_left %33, %c_14 : tensor<2x1xi64>
    %c_15 = stablehlo.constant dense<-2147483648> : tensor<i64>
    %c_16 = stablehlo.constant dense<2147483647> : tensor<i64>
    %35 = stablehlo.clamp %c_15, %34, %c_16 : (tensor<i64>, tensor<2x1xi64>, tensor<i64>) -> tensor<2x1xi64>
    %36 = stablehlo.add %26, %35 : tensor<2x1xi64>
    %37 = stablehlo.multiply %22, %36 : tensor<2x1xi64>
    %38 = stablehlo.add %37, %c_10 : tensor<2x1xi64>
    %39 = "stablehlo.shift_right_arithmetic"(%38, %c_11) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %40 = stablehlo.subtract %c_13, %39 : tensor<2x1xi64>
    %41 = stablehlo.multiply %36, %40 : tensor<2x1xi64>
    %42 = stablehlo.add %41, %c_10 : tensor<2x1xi64>
    %43 = "stablehlo.shift_right_arithmetic"(%42, %c_11) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %44 = stablehlo.shift_left %43, %c_14 : tensor<2x1xi64>
    %45 = stablehlo.clamp %c_15, %44, %c_16 : (tensor<i64>, tensor<2x1xi64>, tensor<i64>) -> tensor<2x1xi64>
    %46 = stablehlo.add %36, %45 : tensor<2x1xi64>
    %47 = stablehlo.multiply %22, %46 : tensor<2x1xi64>
    %48 = stablehlo.add %47, %c_10 : tensor<2x1xi64>
    %49 = "stablehlo.shift_right_arithmetic"(%48, %c_11) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %50 = stablehlo.subtract %c_13, %49 : tensor<2x1xi64>
    %51 = stablehlo.multiply %46, %50 : tensor<2x1xi64>
    %52 = stablehlo.add %51, %c_10 : tensor<2x1xi64>
    %53 = "stablehlo.shift_right_arithmetic"(%52, %c_11) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %54 = stablehlo.shift_left %53, %c_14 : tensor<2x1xi64>
    %55 = stablehlo.clamp %c_15, %54, %c_16 : (tensor<i64>, tensor<2x1xi64>, tensor<i64>) -> tensor<2x1xi64>
    %56 = stablehlo.add %46, %55 : tensor<2x1xi64>
    %57 = stablehlo.shift_left %56, %c_8 : tensor<2x1xi64>
    %58 = stablehlo.clamp %c_15, %57, %c_16 : (tensor<i64>, tensor<2x1xi64>, tensor<i64>) -> tensor<2x1xi64>
    %c_17 = stablehlo.constant dense<12> : tensor<2x1xi64>
    %59 = stablehlo.subtract %17, %c_17 : tensor<2x1xi64>
    %60 = stablehlo.negate %59 : tensor<2x1xi64>
    %c_18 = stablehlo.constant dense<23> : tensor<2x1xi64>
    %61 = stablehlo.add %60, %c_18 : tensor<2x1xi64>
    %62 = stablehlo.broadcast_in_dim %58, dims = [0, 1] : (tensor<2x1xi64>) -> tensor<2x4xi64>
    %63 = stablehlo.multiply %8, %62 : tensor<2x4xi64>
    %c_19 = stablehlo.constant dense<1073741824> : tensor<2x4xi64>
    %64 = stablehlo.add %63, %c_19 : tensor<2x4xi64>
    %c_20 = stablehlo.constant dense<31> : tensor<2x4xi64>
    %65 = "stablehlo.shift_right_arithmetic"(%64, %c_20) : (tensor<2x4xi64>, tensor<2x4xi64>) -> tensor<2x4xi64>
    %66 = "stablehlo.shift_right_arithmetic"(%65, %c_1) : (tensor<2x4xi64>, tensor<2x4xi64>) -> tensor<2x4xi64>
    %67 = stablehlo.shift_left %c_8, %61 : tensor<2x1xi64>
    %68 = "stablehlo.shift_right_arithmetic"(%67, %c_8) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %69 = stablehlo.broadcast_in_dim %68, dims = [0, 1] : (tensor<2x1xi64>) -> tensor<2x4xi64>
    %70 = stablehlo.add %66, %69 : tensor<2x4xi64>
    %c_21 = stablehlo.constant dense<0> : tensor<2x4xi64>
    %71 = stablehlo.maximum %70, %c_21 : tensor<2x4xi64>
    %72 = stablehlo.add %65, %71 : tensor<2x4xi64>
    %73 = stablehlo.broadcast_in_dim %61, dims = [0, 1] : (tensor<2x1xi64>) -> tensor<2x4xi64>
    %74 = "stablehlo.shift_right_arithmetic"(%72, %73) : (tensor<2x4xi64>, tensor<2x4xi64>) -> tensor<2x4xi64>
    %c_22 = stablehlo.constant dense<-128> : tensor<2x4xi64>
    %75 = stablehlo.add %74, %c_22 : tensor<2x4xi64>
    %c_23 = stablehlo.constant dense<-128> : tensor<i64>
    %c_24 = stablehlo.constant dense<127> : tensor<i64>
    %76 = stablehlo.clamp %c_23, %75, %c_24 : (tensor<i64>, tensor<2x4xi64>, tensor<i64>) -> tensor<2x4xi64>
    %77 = stablehlo.convert %76 : (tensor<2x4xi64>) -> tensor<2x4xi8>
    return %77 : tensor<2x4xi8>
  }
}

// -----

// + SOFTMAX i16[2,4]@0.0001 -> i16[2,4]@0.000030517578125 SoftmaxOptions beta=1
module {
  func.func @main(%arg0: tensor<2x4xi16>) -> tensor<2x4xi16> {
    %0 = stablehlo.convert %arg0 : (tensor<2x4xi16>) -> tensor<2x4xi32>
    %c = stablehlo.constant dense<-2147483648> : tensor<i32>
    %1 = "stablehlo.reduce"(%0, %c) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<i32>, %arg2: tensor<i32>):
      %67 = stablehlo.maximum %arg1, %arg2 : tensor<i32>
      stablehlo.return %67 : tensor<i32>
    }) : (tensor<2x4xi32>, tensor<i32>) -> tensor<2xi32>
    %2 = stablehlo.reshape %1 : (tensor<2xi32>) -> tensor<2x1xi32>
    %3 = stablehlo.broadcast_in_dim %2, dims = [0, 1] : (tensor<2x1xi32>) -> tensor<2x4xi32>
    %4 = stablehlo.subtract %0, %3 : tensor<2x4xi32>
    %5 = stablehlo.convert %4 : (tensor<2x4xi32>) -> tensor<2x4xi64>
    %c_0 = stablehlo.constant dense<1407353373> : tensor<2x4xi64>
    %6 = stablehlo.multiply %5, %c_0 : tensor<2x4xi64>
    %c_1 = stablehlo.constant dense<1073741824> : tensor<2x4xi64>
    %7 = stablehlo.add %6, %c_1 : tensor<2x4xi64>
    %c_2 = stablehlo.constant dense<31> : tensor<2x4xi64>
    %8 = "stablehlo.shift_right_arithmetic"(%7, %c_2) : (tensor<2x4xi64>, tensor<2x4xi64>) -> tensor<2x4xi64>
    %c_3 = stablehlo.constant dense<32767> : tensor<2x4xi64>
    %9 = stablehlo.add %8, %c_3 : tensor<2x4xi64>
    %c_4 = stablehlo.constant dense<-32768> : tensor<i64>
    %c_5 = stablehlo.constant dense<32767> : tensor<i64>
    %10 = stablehlo.clamp %c_4, %9, %c_5 : (tensor<i64>, tensor<2x4xi64>, tensor<i64>) -> tensor<2x4xi64>
    %c_6 = stablehlo.constant dense<7> : tensor<2x4xi64>
    %11 = "stablehlo.shift_right_arithmetic"(%10, %c_6) : (tensor<2x4xi64>, tensor<2x4xi64>) -> tensor<2x4xi64>
    %c_7 = stablehlo.constant dense<256> : tensor<2x4xi64>
    %12 = stablehlo.add %11, %c_7 : tensor<2x4xi64>
    %c_8 = stablehlo.constant dense<"0x02000000020000000200000002000000020000000200000002000000020000000200000002000000020000000200000002000000020000000200000002000000020000000200000002000000020000000200000002000000020000000200000002000000020000000200000003000000030000000300000003000000030000000300000003000000030000000300000003000000030000000300000003000000030000000300000003000000030000000400000004000000040000000400000004000000040000000400000004000000040000000400000004000000040000000400000005000000050000000500000005000000050000000500000005000000050000000500000005000000060000000600000006000000060000000600000006000000060000000600000007000000070000000700000007000000070000000700000007000000070000000800000008000000080000000800000008000000080000000900000009000000090000000900000009000000090000000A0000000A0000000A0000000A0000000A0000000B0000000B0000000B0000000B0000000B0000000C0000000C0000000C0000000C0000000D0000000D0000000D0000000D0000000E0000000E0000000E0000000E0000000F0000000F0000000F000000100000001000000010000000110000001100000011000000120000001200000012000000130000001300000013000000140000001400000015000000150000001500000016000000160000001700000017000000180000001800000019000000190000001A0000001A0000001B0000001B0000001C0000001C0000001D0000001D0000001E0000001E0000001F00000020000000200000002100000022000000220000002300000024000000240000002500000025000000260000002700000028000000280000002A0000002A0000002B0000002C0000002D0000002D0000002E0000002F000000300000003100000032000000330000003400000035000000360000003700000038000000390000003B0000003C0000003C0000003E0000003F000000410000004100000043000000440000004500000047000000490000004A0000004B0000004D0000004E0000005000000051000000530000005500000056000000580000005A0000005C0000005D0000005F00000061000000630000006500000067000000690000006B0000006D00000070000000720000007400000076000000790000007B0000007E000000800000008300000085000000870000008B0000008D000000900000009300000095000000980000009B0000009E000000A2000000A5000000A8000000AB000000AE000000B2000000B5000000B9000000BD000000C0000000C4000000C8000000CC000000D0000000D4000000D9000000DD000000E1000000E6000000EA000000EF000000F3000000F8000000FD00000002010000070100000C01000011010000170100001C01000022010000280100002E010000340100003A01000040010000470100004D010000540100005A01000061010000680100006E010000760100007D010000850100008D010000940100009D010000A5010000AD010000B5010000BE010000C7010000D0010000D9010000E2010000EC010000F5010000FF0100000A020000140200001F02000029020000340200003F0200004A02000056020000620200006E0200007A0200008602000093020000A0020000AD020000BB020000C9020000D7020000E5020000F402000003030000120300002103000031030000410300005203000062030000740300008503000097030000A9030000BB030000CE030000E1030000F5030000090400001D04000032040000470400005D0400007304000089040000A0040000B7040000D0040000E8040000010500001A050000340500004E0500006905000084050000A0050000BC050000D9050000F70500001506000033060000530600007306000093060000B4060000D6060000F90600001C07000040070000640700008A070000B0070000D6070000FE07000027080000500800007A080000A4080000D0080000FC0800002A0900005809000087090000B8090000E90900001B0A00004E0A0000820A0000B70A0000EC0A0000240B00005C0B0000960B0000D00B00000C0C0000490C0000870C0000C60C0000060D0000480D00008B0D0000CF0D0000150E00005D0E0000A50E0000EE0E00003A0F0000870F0000D50F00002510000076100000C91000001F11000075110000CD1100002712000083120000E11200003F130000A01300000414000069140000D014000039150000A51500001116000081160000F316000067170000DD17000056180000D01800004D190000CD190000501A0000D41A00005C1B0000E51B0000721C0000031D0000941D00002A1E0000C21E00005E1F0000FC1F00009E20000042210000EB2100009622000044230000F6230000AB2400006425000022260000E2260000A72700006F2800003B2900000B2A0000E02A0000B72B0000942C0000752D00005B2E0000462F000035300000273100001F3200001D3300001E3400002635000032360000443700005B380000773900009A3A0000C13B0000EF3C0000233E00005D3F00009D400000E34100002F43000083440000DC4500003D470000A5480000144A00008A4B0000074D00008C4E000019500000AD5100004A530000EE5400009B560000505800000E5A0000D55B0000A55D00007D5F0000606100004B6300004165000040670000496900005D6B00007B6D0000A46F0000D77100001674000060760000B6780000187B0000857D0000FF7F0000"> : tensor<513xi32>
    %c_9 = stablehlo.constant dense<1> : tensor<2x4xi64>
    %13 = stablehlo.add %12, %c_9 : tensor<2x4xi64>
    %14 = stablehlo.reshape %12 : (tensor<2x4xi64>) -> tensor<2x4x1xi64>
    %15 = "stablehlo.gather"(%c_8, %14) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>, slice_sizes = array<i64: 1>}> : (tensor<513xi32>, tensor<2x4x1xi64>) -> tensor<2x4xi32>
    %16 = stablehlo.convert %15 : (tensor<2x4xi32>) -> tensor<2x4xi64>
    %17 = stablehlo.reshape %13 : (tensor<2x4xi64>) -> tensor<2x4x1xi64>
    %18 = "stablehlo.gather"(%c_8, %17) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>, slice_sizes = array<i64: 1>}> : (tensor<513xi32>, tensor<2x4x1xi64>) -> tensor<2x4xi32>
    %19 = stablehlo.convert %18 : (tensor<2x4xi32>) -> tensor<2x4xi64>
    %20 = stablehlo.subtract %19, %16 : tensor<2x4xi64>
    %c_10 = stablehlo.constant dense<48> : tensor<2x4xi64>
    %21 = stablehlo.shift_left %20, %c_10 : tensor<2x4xi64>
    %22 = "stablehlo.shift_right_arithmetic"(%21, %c_10) : (tensor<2x4xi64>, tensor<2x4xi64>) -> tensor<2x4xi64>
    %c_11 = stablehlo.constant dense<127> : tensor<2x4xi64>
    %23 = stablehlo.and %10, %c_11 : tensor<2x4xi64>
    %24 = stablehlo.multiply %22, %23 : tensor<2x4xi64>
    %c_12 = stablehlo.constant dense<64> : tensor<2x4xi64>
    %25 = stablehlo.add %24, %c_12 : tensor<2x4xi64>
    %26 = "stablehlo.shift_right_arithmetic"(%25, %c_6) : (tensor<2x4xi64>, tensor<2x4xi64>) -> tensor<2x4xi64>
    %27 = stablehlo.add %16, %26 : tensor<2x4xi64>
    %c_13 = stablehlo.constant dense<0> : tensor<i64>
    %28 = "stablehlo.reduce"(%27, %c_13) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<i64>, %arg2: tensor<i64>):
      %67 = stablehlo.add %arg1, %arg2 : tensor<i64>
      stablehlo.return %67 : tensor<i64>
    }) : (tensor<2x4xi64>, tensor<i64>) -> tensor<2xi64>
    %29 = stablehlo.reshape %28 : (tensor<2xi64>) -> tensor<2x1xi64>
    %30 = "stablehlo.count_leading_zeros"(%29) : (tensor<2x1xi64>) -> tensor<2x1xi64>
    %c_14 = stablehlo.constant dense<32> : tensor<2x1xi64>
    %31 = stablehlo.subtract %30, %c_14 : tensor<2x1xi64>
    %c_15 = stablehlo.constant dense<1> : tensor<2x1xi64>
    %32 = stablehlo.subtract %31, %c_15 : tensor<2x1xi64>
    %33 = stablehlo.shift_left %29, %32 : tensor<2x1xi64>
    %c_16 = stablehlo.constant dense<8192> : tensor<2x1xi64>
    %34 = stablehlo.add %33, %c_16 : tensor<2x1xi64>
    %c_17 = stablehlo.constant dense<14> : tensor<2x1xi64>
    %35 = "stablehlo.shift_right_arithmetic"(%34, %c_17) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %c_18 = stablehlo.constant dense<98304> : tensor<2x1xi64>
    %36 = stablehlo.subtract %35, %c_18 : tensor<2x1xi64>
    %37 = stablehlo.clamp %c_4, %36, %c_5 : (tensor<i64>, tensor<2x1xi64>, tensor<i64>) -> tensor<2x1xi64>
    %c_19 = stablehlo.constant dense<7> : tensor<2x1xi64>
    %38 = "stablehlo.shift_right_arithmetic"(%37, %c_19) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %c_20 = stablehlo.constant dense<256> : tensor<2x1xi64>
    %39 = stablehlo.add %38, %c_20 : tensor<2x1xi64>
    %c_21 = stablehlo.constant dense<"0xFF7F0000C07F0000807F0000427F0000027F0000C37E0000847E0000467E0000087E0000CA7D00008D7D00004F7D0000127D0000D57C0000987C00005B7C00001F7C0000E37B0000A77B00006C7B0000317B0000F47A0000BA7A00007F7A0000457A00000A7A0000D0790000977900005D79000023790000EA780000B1780000787800004078000007780000CF770000977700006077000028770000F1760000BA760000837600004B76000015760000DF750000A9750000737500003D75000008750000D27400009D7400006874000032740000FE730000CA73000095730000617300002E730000FA720000C672000093720000607200002D720000F9710000C7710000947100006271000030710000FE700000CD7000009B700000697000003870000007700000D66F0000A56F0000746F0000446F0000146F0000E46E0000B46E0000846E0000546E0000256E0000F66D0000C76D0000986D0000686D00003A6D00000B6D0000DD6C0000AF6C0000816C0000536C0000256C0000F86B0000CA6B00009D6B0000706B0000436B0000156B0000E96A0000BC6A0000906A0000646A0000386A00000C6A0000E0690000B4690000886900005D6900003269000007690000DC680000B1680000866800005B6800003168000006680000DC670000B2670000886700005F670000356700000C670000E2660000B96600008F660000666600003E66000014660000EC650000C36500009B650000736500004B65000023650000FB640000D3640000AC640000846400005D640000356400000E640000E7630000C063000099630000726300004C63000025630000FF620000D9620000B36200008D62000067620000416200001C620000F6610000D1610000AB61000087610000606100003C61000017610000F2600000CD600000A960000085600000606000003C60000018600000F45F0000D05F0000AC5F0000895F0000655F0000415F00001E5F0000FB5E0000D85E0000B55E0000925E00006F5E00004C5E0000295E0000065E0000E45D0000C25D00009F5D00007D5D00005B5D0000395D0000175D0000F65C0000D45C0000B25C0000915C0000705C00004E5C00002D5C00000C5C0000EA5B0000CA5B0000A95B0000885B0000675B0000465B0000265B0000065B0000E55A0000C55A0000A55A0000855A0000655A0000455A0000255A0000065A0000E6590000C6590000A75900008859000068590000495900002A5900000B590000EC580000CD580000AF5800009058000071580000535800003458000016580000F8570000DA570000BB5700009D5700008057000062570000445700002657000009570000EB560000CD560000B05600009356000076560000585600003B5600001E56000001560000E4550000C7550000AB5500008E5500007255000055550000395500001C55000000550000E4540000C8540000AC5400009054000074540000585400003D5400002154000005540000EA530000CF530000B3530000985300007C53000061530000465300002B53000010530000F5520000DA520000BF520000A55200008A5200006F520000555200003A5200002052000006520000EB510000D1510000B75100009D51000083510000695100004F510000365100001C51000002510000E9500000CF500000B65000009C500000835000006A50000050500000375000001E50000005500000EC4F0000D34F0000BA4F0000A14F0000884F0000704F0000574F00003F4F0000264F00000E4F0000F54E0000DD4E0000C54E0000AD4E0000954E00007C4E0000644E00004C4E0000354E00001D4E0000054E0000ED4D0000D64D0000BE4D0000A64D00008F4D0000784D0000604D0000484D0000324D00001A4D0000034D0000EC4C0000D44C0000BD4C0000A64C0000904C0000794C0000614C00004B4C0000344C00001D4C0000074C0000F04B0000DA4B0000C34B0000AD4B0000974B0000804B00006A4B0000544B00003E4B0000284B0000124B0000FC4A0000E64A0000D04A0000BA4A0000A54A00008F4A0000794A0000644A00004E4A0000384A0000234A00000E4A0000F8490000E3490000CD490000B8490000A34900008E49000079490000634900004E490000394900002549000010490000FA480000E6480000D1480000BC480000A8480000934800007F4800006A48000056480000414800002D4800001948000004480000F0470000DC470000C8470000B4470000A04700008C4700007847000064470000504700003C470000284700001547000001470000ED460000DA460000C6460000B34600009F4600008B4600007846000065460000514600003E4600002B4600001846000004460000F1450000DE450000CB450000B8450000A5450000924500007F4500006C4500005A4500004745000034450000214500000F450000FC440000E9440000D7440000C4440000B2440000A04400008D4400007B44000069440000564400004444000032440000204400000E440000FC430000EA430000D8430000C6430000B4430000A2430000904300007E4300006D4300005B4300004943000038430000264300001443000003430000F1420000E0420000CE420000BD420000AB4200009A4200008942000077420000674200005542000044420000334200002242000011420000FF410000EE410000DE410000CD410000BC410000AA4100009A410000894100007841000067410000574100004641000035410000254100001441000004410000F3400000E3400000D2400000C2400000B2400000A140000091400000814000007140000060400000504000004040000030400000204000001040000000400000"> : tensor<513xi32>
    %40 = stablehlo.add %39, %c_15 : tensor<2x1xi64>
    %41 = stablehlo.reshape %39 : (tensor<2x1xi64>) -> tensor<2x1x1xi64>
    %42 = "stablehlo.gather"(%c_21, %41) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>, slice_sizes = array<i64: 1>}> : (tensor<513xi32>, tensor<2x1x1xi64>) -> tensor<2x1xi32>
    %43 = stablehlo.convert %42 : (tensor<2x1xi32>) -> tensor<2x1xi64>
    %44 = stablehlo.reshape %40 : (tensor<2x1xi64>) -> tensor<2x1x1xi64>
    %45 = "stablehlo.gather"(%c_21, %44) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>, slice_sizes = array<i64: 1>}> : (tensor<513xi32>, tensor<2x1x1xi64>) -> tensor<2x1xi32>
    %46 = stablehlo.convert %45 : (tensor<2x1xi32>) -> tensor<2x1xi64>
    %47 = stablehlo.subtract %46, %43 : tensor<2x1xi64>
    %c_22 = stablehlo.constant dense<48> : tensor<2x1xi64>
    %48 = stablehlo.shift_left %47, %c_22 : tensor<2x1xi64>
    %49 = "stablehlo.shift_right_arithmetic"(%48, %c_22) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %c_23 = stablehlo.constant dense<127> : tensor<2x1xi64>
    %50 = stablehlo.and %37, %c_23 : tensor<2x1xi64>
    %51 = stablehlo.multiply %49, %50 : tensor<2x1xi64>
    %c_24 = stablehlo.constant dense<64> : tensor<2x1xi64>
    %52 = stablehlo.add %51, %c_24 : tensor<2x1xi64>
    %53 = "stablehlo.shift_right_arithmetic"(%52, %c_19) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %54 = stablehlo.add %43, %53 : tensor<2x1xi64>
    %55 = stablehlo.broadcast_in_dim %54, dims = [0, 1] : (tensor<2x1xi64>) -> tensor<2x4xi64>
    %56 = stablehlo.multiply %27, %55 : tensor<2x4xi64>
    %57 = stablehlo.negate %31 : tensor<2x1xi64>
    %c_25 = stablehlo.constant dense<31> : tensor<2x1xi64>
    %58 = stablehlo.add %57, %c_25 : tensor<2x1xi64>
    %59 = stablehlo.shift_left %c_15, %58 : tensor<2x1xi64>
    %60 = "stablehlo.shift_right_arithmetic"(%59, %c_15) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %61 = stablehlo.broadcast_in_dim %60, dims = [0, 1] : (tensor<2x1xi64>) -> tensor<2x4xi64>
    %62 = stablehlo.add %56, %61 : tensor<2x4xi64>
    %63 = stablehlo.broadcast_in_dim %58, dims = [0, 1] : (tensor<2x1xi64>) -> tensor<2x4xi64>
    %64 = "stablehlo.shift_right_arithmetic"(%62, %63) : (tensor<2x4xi64>, tensor<2x4xi64>) -> tensor<2x4xi64>
    %65 = stablehlo.clamp %c_13, %64, %c_5 : (tensor<i64>, tensor<2x4xi64>, tensor<i64>) -> tensor<2x4xi64>
    %66 = stablehlo.convert %65 : (tensor<2x4xi64>) -> tensor<2x4xi16>
    return %66 : tensor<2x4xi16>
  }
}

// -----

// + LOG_SOFTMAX i8[2,4]@0.05/3 -> i8[2,4]@0.0625/127
module {
  func.func @main(%arg0: tensor<2x4xi8>) -> tensor<2x4xi8> {
    %0 = stablehlo.convert %arg0 : (tensor<2x4xi8>) -> tensor<2x4xi32>
    %c = stablehlo.constant dense<-2147483648> : tensor<i32>
    %1 = "stablehlo.reduce"(%0, %c) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<i32>, %arg2: tensor<i32>):
      %143 = stablehlo.maximum %arg1, %arg2 : tensor<i32>
      stablehlo.return %143 : tensor<i32>
    }) : (tensor<2x4xi32>, tensor<i32>) -> tensor<2xi32>
    %2 = stablehlo.reshape %1 : (tensor<2xi32>) -> tensor<2x1xi32>
    %3 = stablehlo.broadcast_in_dim %2, dims = [0, 1] : (tensor<2x1xi32>) -> tensor<2x4xi32>
    %4 = stablehlo.subtract %0, %3 : tensor<2x4xi32>
    %c_0 = stablehlo.constant dense<"0xFFFFFF7FA3E2C17974B6D173C7AD2B6E782BCC6853C0AF638F21D35E1938335A120CCD55B6CC9D5162CDA24DA67DD949A5753F465B65D242871B903FE180763C6E9C83394A88B5367C790A34DBBA8031ABAB162F83C2CA2C03859B2AAF8D87282F888D26D82FAC244F52E222DFC82E21397D901F3466061EFD868F1CF8F02A1BB4BED7195E1795187A2C62171E393E1684832815EC5820147E1025136709361259AA521198627A10F3A6AC0FE7F3E80E40CC2E0E8DB87D0D1A48D50C7D0E350C53A59C0B10AB0B0BB3C2810A7394FE09E9CB81094F190B09B2309A089FC92E08C09FC8075171670735000B074411B306166C5F066EDB0F06162CC405AD2D7C0524B237058B8DF6046A96B804E1A47D0444934504B13D1004F181DD03B93FAD03FC577F0361AD5303F7232A0318A102039F0BDD025C4BB9027449970224F07602AC2A580276E53A02AC0D1F02809104020360EB010869D301509DBC012FEEA601C94D9201EBAE7E01FE046C0121445A01E760490186503901B6082A01A87F1B011EAC0D01308500017602F400F01BE800FBC9DC006205D20037C7C700EE08BE004BC4B4005DF3AB008590A30060969B00D3FF930004C88C0050EA85005A627F00ED2B790011437300FEA36D00184B6800F8346300585E5E0020C459005F635500463951002E434D00897E4900F1E8450019804200D1413F000A2C3C00C73C39002772360061CA3300C2433100ADDC2E0098932C000B672A00A35528000C5E2600067F24005CB72200EB0521009D691F006BE11D005A6C1C007B091B00EBB71900D17618005F451700D4221600740E15008F0714007C0D13009B1F1200553D11001766100059990F0097D60E00541D0E001B6D0D007AC50C0006260C00588E0B0011FE0A00D3740A0046F2090017760900F6FF0800998F0800B62408000ABF0700535E070054020700D1AA0600935706006408060012BD05006D7505004531050071F00400C6B204001D780400514004003D0B0400BFD80300B9A80300097B0300954F03003E260300ECFE020085D90200F1B5020019940200E77302004855020026380200711C02001502020003E9010029D101007ABA0100E5A401005E900100D87C0100456A01009A580100CB470100CF3701009A280100231A0100600C010049FF0000D6F20000FEE60000BADB000003D10000D1C600001FBD0000E6B3000020AB0000C7A20000D79A00004A9300001B8C000045850000C57E000097780000B57200001D6D0000CB670000BB620000EA5D000056590000FA540000D5500000E44C000024490000934500002E420000F43E0000E23B0000F63800002F3600008B33000007310000A32E00005D2C0000332A0000242800002F260000522400008D220000DD200000431F0000BD1D0000491C0000E81A00009819000059180000"> : tensor<256xi32>
    %5 = stablehlo.negate %4 : tensor<2x4xi32>
    %6 = stablehlo.reshape %5 : (tensor<2x4xi32>) -> tensor<2x4x1xi32>
    %7 = "stablehlo.gather"(%c_0, %6) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>, slice_sizes = array<i64: 1>}> : (tensor<256xi32>, tensor<2x4x1xi32>) -> tensor<2x4xi32>
    %8 = stablehlo.convert %7 : (tensor<2x4xi32>) -> tensor<2x4xi64>
    %c_1 = stablehlo.constant dense<63> : tensor<2x4xi64>
    %9 = "stablehlo.shift_right_arithmetic"(%8, %c_1) : (tensor<2x4xi64>, tensor<2x4xi64>) -> tensor<2x4xi64>
    %c_2 = stablehlo.constant dense<2048> : tensor<2x4xi64>
    %10 = stablehlo.add %9, %c_2 : tensor<2x4xi64>
    %11 = stablehlo.add %8, %10 : tensor<2x4xi64>
    %c_3 = stablehlo.constant dense<12> : tensor<2x4xi64>
    %12 = "stablehlo.shift_right_arithmetic"(%11, %c_3) : (tensor<2x4xi64>, tensor<2x4xi64>) -> tensor<2x4xi64>
    %c_4 = stablehlo.constant dense<0> : tensor<i64>
    %13 = "stablehlo.reduce"(%12, %c_4) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<i64>, %arg2: tensor<i64>):
      %143 = stablehlo.add %arg1, %arg2 : tensor<i64>
      stablehlo.return %143 : tensor<i64>
    }) : (tensor<2x4xi64>, tensor<i64>) -> tensor<2xi64>
    %14 = stablehlo.reshape %13 : (tensor<2xi64>) -> tensor<2x1xi64>
    %15 = stablehlo.convert %4 : (tensor<2x4xi32>) -> tensor<2x4xi64>
    %c_5 = stablehlo.constant dense<22> : tensor<2x4xi64>
    %16 = stablehlo.shift_left %15, %c_5 : tensor<2x4xi64>
    %c_6 = stablehlo.constant dense<32> : tensor<2x4xi64>
    %17 = stablehlo.shift_left %16, %c_6 : tensor<2x4xi64>
    %18 = "stablehlo.shift_right_arithmetic"(%17, %c_6) : (tensor<2x4xi64>, tensor<2x4xi64>) -> tensor<2x4xi64>
    %c_7 = stablehlo.constant dense<1717986944> : tensor<2x4xi64>
    %19 = stablehlo.multiply %18, %c_7 : tensor<2x4xi64>
    %c_8 = stablehlo.constant dense<1073741824> : tensor<2x4xi64>
    %20 = stablehlo.add %19, %c_8 : tensor<2x4xi64>
    %c_9 = stablehlo.constant dense<31> : tensor<2x4xi64>
    %21 = "stablehlo.shift_right_arithmetic"(%20, %c_9) : (tensor<2x4xi64>, tensor<2x4xi64>) -> tensor<2x4xi64>
    %22 = "stablehlo.count_leading_zeros"(%14) : (tensor<2x1xi64>) -> tensor<2x1xi64>
    %c_10 = stablehlo.constant dense<32> : tensor<2x1xi64>
    %23 = stablehlo.subtract %22, %c_10 : tensor<2x1xi64>
    %c_11 = stablehlo.constant dense<1518500250> : tensor<2x1xi64>
    %24 = stablehlo.multiply %14, %c_11 : tensor<2x1xi64>
    %c_12 = stablehlo.constant dense<1073741824> : tensor<2x1xi64>
    %25 = stablehlo.add %24, %c_12 : tensor<2x1xi64>
    %c_13 = stablehlo.constant dense<31> : tensor<2x1xi64>
    %26 = "stablehlo.shift_right_arithmetic"(%25, %c_13) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %27 = "stablehlo.count_leading_zeros"(%26) : (tensor<2x1xi64>) -> tensor<2x1xi64>
    %28 = stablehlo.subtract %27, %c_10 : tensor<2x1xi64>
    %c_14 = stablehlo.constant dense<1> : tensor<2x1xi64>
    %29 = stablehlo.subtract %28, %c_14 : tensor<2x1xi64>
    %30 = stablehlo.subtract %23, %c_14 : tensor<2x1xi64>
    %31 = stablehlo.shift_left %14, %30 : tensor<2x1xi64>
    %32 = stablehlo.multiply %31, %c_11 : tensor<2x1xi64>
    %33 = stablehlo.add %32, %c_12 : tensor<2x1xi64>
    %34 = "stablehlo.shift_right_arithmetic"(%33, %c_13) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %35 = stablehlo.shift_left %34, %c_14 : tensor<2x1xi64>
    %c_15 = stablehlo.constant dense<-2147483648> : tensor<i64>
    %c_16 = stablehlo.constant dense<2147483647> : tensor<i64>
    %36 = stablehlo.clamp %c_15, %35, %c_16 : (tensor<i64>, tensor<2x1xi64>, tensor<i64>) -> tensor<2x1xi64>
    %37 = stablehlo.shift_left %14, %29 : tensor<2x1xi64>
    %38 = stablehlo.clamp %c_15, %37, %c_16 : (tensor<i64>, tensor<2x1xi64>, tensor<i64>) -> tensor<2x1xi64>
    %39 = stablehlo.minimum %36, %38 : tensor<2x1xi64>
    %40 = stablehlo.negate %23 : tensor<2x1xi64>
    %c_17 = stablehlo.constant dense<12> : tensor<2x1xi64>
    %41 = stablehlo.add %40, %c_17 : tensor<2x1xi64>
    %c_18 = stablehlo.constant dense<25> : tensor<2x1xi64>
    %42 = stablehlo.shift_left %41, %c_18 : tensor<2x1xi64>
    %c_19 = stablehlo.constant dense<8388608> : tensor<2x1xi64>
    %43 = stablehlo.add %42, %c_19 : tensor<2x1xi64>
    %44 = stablehlo.negate %29 : tensor<2x1xi64>
    %45 = stablehlo.add %44, %c_17 : tensor<2x1xi64>
    %46 = stablehlo.shift_left %45, %c_18 : tensor<2x1xi64>
    %47 = stablehlo.subtract %46, %c_19 : tensor<2x1xi64>
    %48 = stablehlo.maximum %43, %47 : tensor<2x1xi64>
    %c_20 = stablehlo.constant dense<1805811301> : tensor<2x1xi64>
    %49 = stablehlo.add %39, %c_20 : tensor<2x1xi64>
    %50 = stablehlo.add %49, %c_14 : tensor<2x1xi64>
    %51 = "stablehlo.shift_right_arithmetic"(%50, %c_14) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %52 = stablehlo.subtract %39, %c_20 : tensor<2x1xi64>
    %c_21 = stablehlo.constant dense<2> : tensor<2x1xi64>
    %53 = stablehlo.multiply %52, %c_21 : tensor<2x1xi64>
    %54 = stablehlo.multiply %53, %53 : tensor<2x1xi64>
    %55 = stablehlo.add %54, %c_12 : tensor<2x1xi64>
    %56 = "stablehlo.shift_right_arithmetic"(%55, %c_13) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %57 = stablehlo.multiply %53, %56 : tensor<2x1xi64>
    %58 = stablehlo.add %57, %c_12 : tensor<2x1xi64>
    %59 = "stablehlo.shift_right_arithmetic"(%58, %c_13) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %c_22 = stablehlo.constant dense<117049297> : tensor<2x1xi64>
    %60 = stablehlo.multiply %59, %c_22 : tensor<2x1xi64>
    %61 = stablehlo.add %60, %c_12 : tensor<2x1xi64>
    %62 = "stablehlo.shift_right_arithmetic"(%61, %c_13) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %63 = stablehlo.multiply %53, %39 : tensor<2x1xi64>
    %64 = stablehlo.add %63, %c_12 : tensor<2x1xi64>
    %65 = "stablehlo.shift_right_arithmetic"(%64, %c_13) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %66 = stablehlo.add %65, %62 : tensor<2x1xi64>
    %c_23 = stablehlo.constant dense<1057819769> : tensor<2x1xi64>
    %67 = stablehlo.add %53, %c_23 : tensor<2x1xi64>
    %c_24 = stablehlo.constant dense<127690142> : tensor<2x1xi64>
    %68 = stablehlo.multiply %56, %c_24 : tensor<2x1xi64>
    %69 = stablehlo.add %68, %c_12 : tensor<2x1xi64>
    %70 = "stablehlo.shift_right_arithmetic"(%69, %c_13) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %71 = stablehlo.add %67, %70 : tensor<2x1xi64>
    %72 = stablehlo.multiply %51, %71 : tensor<2x1xi64>
    %73 = stablehlo.add %72, %c_12 : tensor<2x1xi64>
    %74 = "stablehlo.shift_right_arithmetic"(%73, %c_13) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %c_25 = stablehlo.constant dense<638450708> : tensor<2x1xi64>
    %75 = stablehlo.multiply %53, %c_25 : tensor<2x1xi64>
    %76 = stablehlo.add %75, %c_12 : tensor<2x1xi64>
    %77 = "stablehlo.shift_right_arithmetic"(%76, %c_13) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %78 = stablehlo.add %74, %77 : tensor<2x1xi64>
    %c_26 = stablehlo.constant dense<63> : tensor<2x1xi64>
    %79 = "stablehlo.shift_right_arithmetic"(%66, %c_26) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %80 = stablehlo.add %79, %c_10 : tensor<2x1xi64>
    %81 = stablehlo.add %66, %80 : tensor<2x1xi64>
    %c_27 = stablehlo.constant dense<6> : tensor<2x1xi64>
    %82 = "stablehlo.shift_right_arithmetic"(%81, %c_27) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %c_28 = stablehlo.constant dense<2147483647> : tensor<2x1xi64>
    %83 = stablehlo.add %78, %c_28 : tensor<2x1xi64>
    %84 = stablehlo.add %83, %c_14 : tensor<2x1xi64>
    %85 = "stablehlo.shift_right_arithmetic"(%84, %c_14) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %c_29 = stablehlo.constant dense<-1010580540> : tensor<2x1xi64>
    %86 = stablehlo.multiply %85, %c_29 : tensor<2x1xi64>
    %87 = stablehlo.add %86, %c_12 : tensor<2x1xi64>
    %88 = "stablehlo.shift_right_arithmetic"(%87, %c_13) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %c_30 = stablehlo.constant dense<1515870810> : tensor<2x1xi64>
    %89 = stablehlo.add %88, %c_30 : tensor<2x1xi64>
    %90 = stablehlo.multiply %85, %89 : tensor<2x1xi64>
    %91 = stablehlo.add %90, %c_12 : tensor<2x1xi64>
    %92 = "stablehlo.shift_right_arithmetic"(%91, %c_13) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %c_31 = stablehlo.constant dense<536870912> : tensor<2x1xi64>
    %93 = stablehlo.subtract %c_31, %92 : tensor<2x1xi64>
    %94 = stablehlo.multiply %89, %93 : tensor<2x1xi64>
    %95 = stablehlo.add %94, %c_12 : tensor<2x1xi64>
    %96 = "stablehlo.shift_right_arithmetic"(%95, %c_13) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %97 = stablehlo.shift_left %96, %c_21 : tensor<2x1xi64>
    %98 = stablehlo.clamp %c_15, %97, %c_16 : (tensor<i64>, tensor<2x1xi64>, tensor<i64>) -> tensor<2x1xi64>
    %99 = stablehlo.add %89, %98 : tensor<2x1xi64>
    %100 = stablehlo.multiply %85, %99 : tensor<2x1xi64>
    %101 = stablehlo.add %100, %c_12 : tensor<2x1xi64>
    %102 = "stablehlo.shift_right_arithmetic"(%101, %c_13) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %103 = stablehlo.subtract %c_31, %102 : tensor<2x1xi64>
    %104 = stablehlo.multiply %99, %103 : tensor<2x1xi64>
    %105 = stablehlo.add %104, %c_12 : tensor<2x1xi64>
    %106 = "stablehlo.shift_right_arithmetic"(%105, %c_13) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %107 = stablehlo.shift_left %106, %c_21 : tensor<2x1xi64>
    %108 = stablehlo.clamp %c_15, %107, %c_16 : (tensor<i64>, tensor<2x1xi64>, tensor<i64>) -> tensor<2x1xi64>
    %109 = stablehlo.add %99, %108 : tensor<2x1xi64>
    %110 = stablehlo.multiply %85, %109 : tensor<2x1xi64>
    %111 = stablehlo.add %110, %c_12 : tensor<2x1xi64>
    %112 = "stablehlo.shift_right_arithmetic"(%111, %c_13) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %113 = stablehlo.subtract %c_31, %112 : tensor<2x1xi64>
    %114 = stablehlo.multiply %109, %113 : tensor<2x1xi64>
    %115 = stablehlo.add %114, %c_12 : tensor<2x1xi64>
    %116 = "stablehlo.shift_right_arithmetic"(%115, %c_13) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %117 = stablehlo.shift_left %116, %c_21 : tensor<2x1xi64>
    %118 = stablehlo.clamp %c_15, %117, %c_16 : (tensor<i64>, tensor<2x1xi64>, tensor<i64>) -> tensor<2x1xi64>
    %119 = stablehlo.add %109, %118 : tensor<2x1xi64>
    %120 = stablehlo.shift_left %119, %c_14 : tensor<2x1xi64>
    %121 = stablehlo.clamp %c_15, %120, %c_16 : (tensor<i64>, tensor<2x1xi64>, tensor<i64>) -> tensor<2x1xi64>
    %122 = stablehlo.multiply %82, %121 : tensor<2x1xi64>
    %123 = stablehlo.add %122, %c_12 : tensor<2x1xi64>
    %124 = "stablehlo.shift_right_arithmetic"(%123, %c_13) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %c_32 = stablehlo.constant dense<1488522236> : tensor<2x1xi64>
    %125 = stablehlo.multiply %48, %c_32 : tensor<2x1xi64>
    %126 = stablehlo.add %125, %c_12 : tensor<2x1xi64>
    %127 = "stablehlo.shift_right_arithmetic"(%126, %c_13) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %128 = stablehlo.add %127, %124 : tensor<2x1xi64>
    %129 = stablehlo.shift_left %128, %c_14 : tensor<2x1xi64>
    %130 = stablehlo.clamp %c_15, %129, %c_16 : (tensor<i64>, tensor<2x1xi64>, tensor<i64>) -> tensor<2x1xi64>
    %131 = stablehlo.broadcast_in_dim %130, dims = [0, 1] : (tensor<2x1xi64>) -> tensor<2x4xi64>
    %132 = stablehlo.subtract %21, %131 : tensor<2x4xi64>
    %133 = "stablehlo.shift_right_arithmetic"(%132, %c_1) : (tensor<2x4xi64>, tensor<2x4xi64>) -> tensor<2x4xi64>
    %c_33 = stablehlo.constant dense<2097152> : tensor<2x4xi64>
    %134 = stablehlo.add %133, %c_33 : tensor<2x4xi64>
    %135 = stablehlo.add %132, %134 : tensor<2x4xi64>
    %136 = "stablehlo.shift_right_arithmetic"(%135, %c_5) : (tensor<2x4xi64>, tensor<2x4xi64>) -> tensor<2x4xi64>
    %c_34 = stablehlo.constant dense<496> : tensor<2x4xi64>
    %137 = stablehlo.add %c_34, %15 : tensor<2x4xi64>
    %c_35 = stablehlo.constant dense<0> : tensor<2x4xi64>
    %138 = stablehlo.compare LT, %137, %c_35 : (tensor<2x4xi64>, tensor<2x4xi64>) -> tensor<2x4xi1>
    %c_36 = stablehlo.constant dense<-255> : tensor<2x4xi64>
    %139 = stablehlo.select %138, %c_36, %136 : tensor<2x4xi1>, tensor<2x4xi64>
    %c_37 = stablehlo.constant dense<127> : tensor<2x4xi64>
    %140 = stablehlo.add %139, %c_37 : tensor<2x4xi64>
    %c_38 = stablehlo.constant dense<-128> : tensor<i64>
    %c_39 = stablehlo.constant dense<127> : tensor<i64>
    %141 = stablehlo.clamp %c_38, %140, %c_39 : (tensor<i64>, tensor<2x4xi64>, tensor<i64>) -> tensor<2x4xi64>
    %142 = stablehlo.convert %141 : (tensor<2x4xi64>) -> tensor<2x4xi8>
    return %142 : tensor<2x4xi8>
  }
}

// -----

// + L2_NORMALIZATION i8[2,4]@0.05/3 -> i8[2,4]@0.0078125 L2NormOptions
module {
  func.func @main(%arg0: tensor<2x4xi8>) -> tensor<2x4xi8> {
    %0 = stablehlo.convert %arg0 : (tensor<2x4xi8>) -> tensor<2x4xi64>
    %c = stablehlo.constant dense<3> : tensor<2x4xi64>
    %1 = stablehlo.subtract %0, %c : tensor<2x4xi64>
    %2 = stablehlo.multiply %1, %1 : tensor<2x4xi64>
    %c_0 = stablehlo.constant dense<0> : tensor<i64>
    %3 = "stablehlo.reduce"(%2, %c_0) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<i64>, %arg2: tensor<i64>):
      %112 = stablehlo.add %arg1, %arg2 : tensor<i64>
      stablehlo.return %112 : tensor<i64>
    }) : (tensor<2x4xi64>, tensor<i64>) -> tensor<2xi64>
    %4 = stablehlo.reshape %3 : (tensor<2xi64>) -> tensor<2x1xi64>
    %c_1 = stablehlo.constant dense<1> : tensor<2x1xi64>
    %5 = stablehlo.maximum %4, %c_1 : tensor<2x1xi64>
    %6 = "stablehlo.count_leading_zeros"(%5) : (tensor<2x1xi64>) -> tensor<2x1xi64>
    %c_2 = stablehlo.constant dense<32> : tensor<2x1xi64>
    %7 = stablehlo.subtract %6, %c_2 : tensor<2x1xi64>
    %8 = stablehlo.subtract %7, %c_1 : tensor<2x1xi64>
    %9 = "stablehlo.shift_right_arithmetic"(%8, %c_1) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %10 = stablehlo.subtract %9, %c_1 : tensor<2x1xi64>
    %c_3 = stablehlo.constant dense<2> : tensor<2x1xi64>
    %11 = "stablehlo.shift_right_arithmetic"(%4, %c_3) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %c_4 = stablehlo.constant dense<0> : tensor<2x1xi64>
    %12 = stablehlo.maximum %10, %c_4 : tensor<2x1xi64>
    %13 = stablehlo.multiply %12, %c_3 : tensor<2x1xi64>
    %14 = stablehlo.shift_left %4, %13 : tensor<2x1xi64>
    %15 = stablehlo.compare LT, %10, %c_4 : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi1>
    %16 = stablehlo.select %15, %11, %14 : tensor<2x1xi1>, tensor<2x1xi64>
    %17 = "stablehlo.shift_right_arithmetic"(%16, %c_1) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %c_5 = stablehlo.constant dense<63> : tensor<2x1xi64>
    %18 = "stablehlo.shift_right_arithmetic"(%17, %c_5) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %19 = stablehlo.add %18, %c_1 : tensor<2x1xi64>
    %20 = stablehlo.add %17, %19 : tensor<2x1xi64>
    %21 = "stablehlo.shift_right_arithmetic"(%20, %c_1) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %c_6 = stablehlo.constant dense<268435456> : tensor<2x1xi64>
    %22 = stablehlo.multiply %21, %c_6 : tensor<2x1xi64>
    %c_7 = stablehlo.constant dense<1073741824> : tensor<2x1xi64>
    %23 = stablehlo.add %22, %c_7 : tensor<2x1xi64>
    %c_8 = stablehlo.constant dense<31> : tensor<2x1xi64>
    %24 = "stablehlo.shift_right_arithmetic"(%23, %c_8) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %c_9 = stablehlo.constant dense<50331648> : tensor<2x1xi64>
    %25 = stablehlo.subtract %c_9, %24 : tensor<2x1xi64>
    %c_10 = stablehlo.constant dense<3> : tensor<2x1xi64>
    %26 = stablehlo.shift_left %25, %c_10 : tensor<2x1xi64>
    %c_11 = stablehlo.constant dense<-2147483648> : tensor<i64>
    %c_12 = stablehlo.constant dense<2147483647> : tensor<i64>
    %27 = stablehlo.clamp %c_11, %26, %c_12 : (tensor<i64>, tensor<2x1xi64>, tensor<i64>) -> tensor<2x1xi64>
    %28 = stablehlo.multiply %27, %27 : tensor<2x1xi64>
    %29 = stablehlo.add %28, %c_7 : tensor<2x1xi64>
    %30 = "stablehlo.shift_right_arithmetic"(%29, %c_8) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %31 = stablehlo.multiply %30, %27 : tensor<2x1xi64>
    %32 = stablehlo.add %31, %c_7 : tensor<2x1xi64>
    %33 = "stablehlo.shift_right_arithmetic"(%32, %c_8) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %c_13 = stablehlo.constant dense<6> : tensor<2x1xi64>
    %34 = stablehlo.shift_left %33, %c_13 : tensor<2x1xi64>
    %35 = stablehlo.clamp %c_11, %34, %c_12 : (tensor<i64>, tensor<2x1xi64>, tensor<i64>) -> tensor<2x1xi64>
    %c_14 = stablehlo.constant dense<402653184> : tensor<2x1xi64>
    %36 = stablehlo.multiply %27, %c_14 : tensor<2x1xi64>
    %37 = stablehlo.add %36, %c_7 : tensor<2x1xi64>
    %38 = "stablehlo.shift_right_arithmetic"(%37, %c_8) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %39 = stablehlo.multiply %21, %35 : tensor<2x1xi64>
    %40 = stablehlo.add %39, %c_7 : tensor<2x1xi64>
    %41 = "stablehlo.shift_right_arithmetic"(%40, %c_8) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %42 = stablehlo.subtract %38, %41 : tensor<2x1xi64>
    %43 = stablehlo.shift_left %42, %c_10 : tensor<2x1xi64>
    %44 = stablehlo.clamp %c_11, %43, %c_12 : (tensor<i64>, tensor<2x1xi64>, tensor<i64>) -> tensor<2x1xi64>
    %45 = stablehlo.multiply %44, %44 : tensor<2x1xi64>
    %46 = stablehlo.add %45, %c_7 : tensor<2x1xi64>
    %47 = "stablehlo.shift_right_arithmetic"(%46, %c_8) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %48 = stablehlo.multiply %47, %44 : tensor<2x1xi64>
    %49 = stablehlo.add %48, %c_7 : tensor<2x1xi64>
    %50 = "stablehlo.shift_right_arithmetic"(%49, %c_8) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %51 = stablehlo.shift_left %50, %c_13 : tensor<2x1xi64>
    %52 = stablehlo.clamp %c_11, %51, %c_12 : (tensor<i64>, tensor<2x1xi64>, tensor<i64>) -> tensor<2x1xi64>
    %53 = stablehlo.multiply %44, %c_14 : tensor<2x1xi64>
    %54 = stablehlo.add %53, %c_7 : tensor<2x1xi64>
    %55 = "stablehlo.shift_right_arithmetic"(%54, %c_8) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %56 = stablehlo.multiply %21, %52 : tensor<2x1xi64>
    %57 = stablehlo.add %56, %c_7 : tensor<2x1xi64>
    %58 = "stablehlo.shift_right_arithmetic"(%57, %c_8) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %59 = stablehlo.subtract %55, %58 : tensor<2x1xi64>
    %60 = stablehlo.shift_left %59, %c_10 : tensor<2x1xi64>
    %61 = stablehlo.clamp %c_11, %60, %c_12 : (tensor<i64>, tensor<2x1xi64>, tensor<i64>) -> tensor<2x1xi64>
    %62 = stablehlo.multiply %61, %61 : tensor<2x1xi64>
    %63 = stablehlo.add %62, %c_7 : tensor<2x1xi64>
    %64 = "stablehlo.shift_right_arithmetic"(%63, %c_8) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %65 = stablehlo.multiply %64, %61 : tensor<2x1xi64>
    %66 = stablehlo.add %65, %c_7 : tensor<2x1xi64>
    %67 = "stablehlo.shift_right_arithmetic"(%66, %c_8) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %68 = stablehlo.shift_left %67, %c_13 : tensor<2x1xi64>
    %69 = stablehlo.clamp %c_11, %68, %c_12 : (tensor<i64>, tensor<2x1xi64>, tensor<i64>) -> tensor<2x1xi64>
    %70 = stablehlo.multiply %61, %c_14 : tensor<2x1xi64>
    %71 = stablehlo.add %70, %c_7 : tensor<2x1xi64>
    %72 = "stablehlo.shift_right_arithmetic"(%71, %c_8) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %73 = stablehlo.multiply %21, %69 : tensor<2x1xi64>
    %74 = stablehlo.add %73, %c_7 : tensor<2x1xi64>
    %75 = "stablehlo.shift_right_arithmetic"(%74, %c_8) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %76 = stablehlo.subtract %72, %75 : tensor<2x1xi64>
    %77 = stablehlo.shift_left %76, %c_10 : tensor<2x1xi64>
    %78 = stablehlo.clamp %c_11, %77, %c_12 : (tensor<i64>, tensor<2x1xi64>, tensor<i64>) -> tensor<2x1xi64>
    %79 = stablehlo.multiply %78, %78 : tensor<2x1xi64>
    %80 = stablehlo.add %79, %c_7 : tensor<2x1xi64>
    %81 = "stablehlo.shift_right_arithmetic"(%80, %c_8) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %82 = stablehlo.multiply %81, %78 : tensor<2x1xi64>
    %83 = stablehlo.add %82, %c_7 : tensor<2x1xi64>
    %84 = "stablehlo.shift_right_arithmetic"(%83, %c_8) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %85 = stablehlo.shift_left %84, %c_13 : tensor<2x1xi64>
    %86 = stablehlo.clamp %c_11, %85, %c_12 : (tensor<i64>, tensor<2x1xi64>, tensor<i64>) -> tensor<2x1xi64>
    %87 = stablehlo.multiply %78, %c_14 : tensor<2x1xi64>
    %88 = stablehlo.add %87, %c_7 : tensor<2x1xi64>
    %89 = "stablehlo.shift_right_arithmetic"(%88, %c_8) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %90 = stablehlo.multiply %21, %86 : tensor<2x1xi64>
    %91 = stablehlo.add %90, %c_7 : tensor<2x1xi64>
    %92 = "stablehlo.shift_right_arithmetic"(%91, %c_8) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %93 = stablehlo.subtract %89, %92 : tensor<2x1xi64>
    %94 = stablehlo.shift_left %93, %c_10 : tensor<2x1xi64>
    %95 = stablehlo.clamp %c_11, %94, %c_12 : (tensor<i64>, tensor<2x1xi64>, tensor<i64>) -> tensor<2x1xi64>
    %c_15 = stablehlo.constant dense<1518500250> : tensor<2x1xi64>
    %96 = stablehlo.multiply %95, %c_15 : tensor<2x1xi64>
    %97 = stablehlo.add %96, %c_7 : tensor<2x1xi64>
    %98 = "stablehlo.shift_right_arithmetic"(%97, %c_8) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %c_16 = stablehlo.constant dense<11> : tensor<2x1xi64>
    %99 = stablehlo.subtract %10, %c_16 : tensor<2x1xi64>
    %100 = stablehlo.subtract %4, %c_3 : tensor<2x1xi64>
    %101 = stablehlo.maximum %99, %c_4 : tensor<2x1xi64>
    %102 = stablehlo.shift_left %98, %101 : tensor<2x1xi64>
    %103 = stablehlo.compare LT, %100, %c_4 : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi1>
    %c_17 = stablehlo.constant dense<2147483647> : tensor<2x1xi64>
    %104 = stablehlo.select %103, %c_17, %102 : tensor<2x1xi1>, tensor<2x1xi64>
    %105 = stablehlo.minimum %99, %c_4 : tensor<2x1xi64>
    %106 = stablehlo.compare LT, %100, %c_4 : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi1>
    %107 = stablehlo.select %106, %c_4, %105 : tensor<2x1xi1>, tensor<2x1xi64>
    %c_18 = stablehlo.constant dense<7> : tensor<2x1xi64>
    %108 = stablehlo.add %107, %c_18 : tensor<2x1xi64>
    %109 = call @rescale_0(%1, %104, %108) : (tensor<2x4xi64>, tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x4xi64>
    %c_19 = stablehlo.constant dense<-128> : tensor<i64>
    %c_20 = stablehlo.constant dense<127> : tensor<i64>
    %110 = stablehlo.clamp %c_19, %109, %c_20 : (tensor<i64>, tensor<2x4xi64>, tensor<i64>) -> tensor<2x4xi64>
    %111 = stablehlo.convert %110 : (tensor<2x4xi64>) -> tensor<2x4xi8>
    return %111 : tensor<2x4xi8>
  }
  func.func private @rescale_0(%arg0: tensor<2x4xi64>, %arg1: tensor<2x1xi64>, %arg2: tensor<2x1xi64>) -> tensor<2x4xi64> {
    %c = stablehlo.constant dense<0> : tensor<2x1xi64>
    %0 = stablehlo.maximum %arg2, %c : tensor<2x1xi64>
    %1 = stablehlo.negate %arg2 : tensor<2x1xi64>
    %2 = stablehlo.maximum %1, %c : tensor<2x1xi64>
    %3 = stablehlo.broadcast_in_dim %0, dims = [0, 1] : (tensor<2x1xi64>) -> tensor<2x4xi64>
    %4 = stablehlo.shift_left %arg0, %3 : tensor<2x4xi64>
    %c_0 = stablehlo.constant dense<32> : tensor<2x4xi64>
    %5 = stablehlo.shift_left %4, %c_0 : tensor<2x4xi64>
    %6 = "stablehlo.shift_right_arithmetic"(%5, %c_0) : (tensor<2x4xi64>, tensor<2x4xi64>) -> tensor<2x4xi64>
    %7 = stablehlo.broadcast_in_dim %arg1, dims = [0, 1] : (tensor<2x1xi64>) -> tensor<2x4xi64>
    %8 = stablehlo.multiply %6, %7 : tensor<2x4xi64>
    %c_1 = stablehlo.constant dense<1073741824> : tensor<2x4xi64>
    %9 = stablehlo.add %8, %c_1 : tensor<2x4xi64>
    %c_2 = stablehlo.constant dense<31> : tensor<2x4xi64>
    %10 = "stablehlo.shift_right_arithmetic"(%9, %c_2) : (tensor<2x4xi64>, tensor<2x4xi64>) -> tensor<2x4xi64>
    %c_3 = stablehlo.constant dense<63> : tensor<2x4xi64>
    %11 = "stablehlo.shift_right_arithmetic"(%10, %c_3) : (tensor<2x4xi64>, tensor<2x4xi64>) -> tensor<2x4xi64>
    %c_4 = stablehlo.constant dense<1> : tensor<2x1xi64>
    %12 = stablehlo.shift_left %c_4, %2 : tensor<2x1xi64>
    %13 = "stablehlo.shift_right_arithmetic"(%12, %c_4) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %14 = stablehlo.broadcast_in_dim %13, dims = [0, 1] : (tensor<2x1xi64>) -> tensor<2x4xi64>
    %15 = stablehlo.add %11, %14 : tensor<2x4xi64>
    %c_5 = stablehlo.constant dense<0> : tensor<2x4xi64>
    %16 = stablehlo.maximum %15, %c_5 : tensor<2x4xi64>
    %17 = stablehlo.add %10, %16 : tensor<2x4xi64>
    %18 = stablehlo.broadcast_in_dim %2, dims = [0, 1] : (tensor<2x1xi64>) -> tensor<2x4xi64>
    %19 = "stablehlo.shift_right_arithmetic"(%17, %18) : (tensor<2x4xi64>, tensor<2x4xi64>) -> tensor<2x4xi64>
    return %19 : tensor<2x4xi64>
  }
}

// -----

// + LOCAL_RESPONSE_NORMALIZATION f32[1,1,2,5] -> f32[1,1,2,5] LocalResponseNormalizationOptions radius=2 bias=1 alpha=0.5 beta=0.75
// warning: LOCAL_RESPONSE_NORMALIZATION follows the reference kernel, whose window ends one channel before that of LiteRT's default kernel
module {
  func.func @main(%arg0: tensor<1x1x2x5xf32>) -> tensor<1x1x2x5xf32> {
    %0 = stablehlo.multiply %arg0, %arg0 : tensor<1x1x2x5xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = call @stored_0(%0) {mhlo.frontend_attributes = {inlineable = "false"}} : (tensor<1x1x2x5xf32>) -> tensor<1x1x2x5xf32>
    %2 = "stablehlo.reduce_window"(%1, %cst) <{padding = dense<[[0, 0], [0, 0], [0, 0], [2, 1]]> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 1, 1, 4>, window_strides = array<i64: 1, 1, 1, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %7 = stablehlo.add %arg1, %arg2 : tensor<f32>
      stablehlo.return %7 : tensor<f32>
    }) : (tensor<1x1x2x5xf32>, tensor<f32>) -> tensor<1x1x2x5xf32>
    %cst_0 = stablehlo.constant dense<5.000000e-01> : tensor<1x1x2x5xf32>
    %3 = stablehlo.multiply %2, %cst_0 : tensor<1x1x2x5xf32>
    %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<1x1x2x5xf32>
    %4 = stablehlo.add %3, %cst_1 : tensor<1x1x2x5xf32>
    %cst_2 = stablehlo.constant dense<-7.500000e-01> : tensor<1x1x2x5xf32>
    %5 = stablehlo.power %4, %cst_2 : tensor<1x1x2x5xf32>
    %6 = stablehlo.multiply %arg0, %5 : tensor<1x1x2x5xf32>
    return %6 : tensor<1x1x2x5xf32>
  }
  func.func private @stored_0(%arg0: tensor<1x1x2x5xf32>) -> tensor<1x1x2x5xf32> {
    return %arg0 : tensor<1x1x2x5xf32>
  }
}

// -----

// + SOFTMAX f32[2,3] -> f32[2,3] SoftmaxOptions beta=2
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %0 = "stablehlo.reduce"(%arg0, %cst) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %10 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
      stablehlo.return %10 : tensor<f32>
    }) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
    %1 = stablehlo.reshape %0 : (tensor<2xf32>) -> tensor<2x1xf32>
    %2 = stablehlo.broadcast_in_dim %1, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x3xf32>
    %3 = stablehlo.subtract %arg0, %2 : tensor<2x3xf32>
    %cst_0 = stablehlo.constant dense<2.000000e+00> : tensor<2x3xf32>
    %4 = stablehlo.multiply %3, %cst_0 : tensor<2x3xf32>
    %5 = stablehlo.exponential %4 : tensor<2x3xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %6 = "stablehlo.reduce"(%5, %cst_1) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %10 = stablehlo.add %arg1, %arg2 : tensor<f32>
      stablehlo.return %10 : tensor<f32>
    }) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
    %7 = stablehlo.reshape %6 : (tensor<2xf32>) -> tensor<2x1xf32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x3xf32>
    %9 = stablehlo.divide %5, %8 : tensor<2x3xf32>
    return %9 : tensor<2x3xf32>
  }
}

// -----

// - PRELU i16[2]@0.1 i16[2]@0.01=20 -> i16[2]@0.07
// error: cannot convert to StableHLO: PRELU (subgraph 0, operator 0): alpha is INT16, but the kernel reads it as INT8
