// + CONV_2D f32[1,7,5,2] f32[3,2,2,2]=1 f32[3]=0 -> f32[1,3,4,3] Conv2DOptions padding=VALID stride_w=1 stride_h=2 dilation_h_factor=2
module {
  func.func @main(%arg0: tensor<1x7x5x2xf32>) -> tensor<1x3x4x3xf32> {
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<3x2x2x2xf32>
    %0 = stablehlo.transpose %cst, dims = [1, 2, 3, 0] : (tensor<3x2x2x2xf32>) -> tensor<2x2x2x3xf32>
    %1 = call @stored_0(%arg0) {mhlo.frontend_attributes = {inlineable = "false"}} : (tensor<1x7x5x2xf32>) -> tensor<1x7x5x2xf32>
    %2 = stablehlo.convolution(%1, %0) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [2, 1], pad = [[0, 0], [0, 0]], lhs_dilate = [1, 1], rhs_dilate = [2, 1]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision HIGHEST>, #stablehlo<precision HIGHEST>]} : (tensor<1x7x5x2xf32>, tensor<2x2x2x3xf32>) -> tensor<1x3x4x3xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<3xf32>
    %3 = stablehlo.broadcast_in_dim %cst_0, dims = [3] : (tensor<3xf32>) -> tensor<1x3x4x3xf32>
    %4 = stablehlo.add %2, %3 : tensor<1x3x4x3xf32>
    %cst_1 = stablehlo.constant dense<-3.40282347E+38> : tensor<f32>
    %cst_2 = stablehlo.constant dense<3.40282347E+38> : tensor<f32>
    %5 = stablehlo.clamp %cst_1, %4, %cst_2 : (tensor<f32>, tensor<1x3x4x3xf32>, tensor<f32>) -> tensor<1x3x4x3xf32>
    return %5 : tensor<1x3x4x3xf32>
  }
  func.func private @stored_0(%arg0: tensor<1x7x5x2xf32>) -> tensor<1x7x5x2xf32> {
    return %arg0 : tensor<1x7x5x2xf32>
  }
}

// -----

// + CONV_2D f32[1,6,4,2] f32[3,3,3,2]=1,-2 f32[3]=0 -> f32[1,2,1,3] Conv2DOptions padding=VALID stride_w=2 stride_h=2
module {
  func.func @main(%arg0: tensor<1x6x4x2xf32>) -> tensor<1x2x1x3xf32> {
    %cst = stablehlo.constant dense<[[[[1.000000e+00, -2.000000e+00], [1.000000e+00, -2.000000e+00], [1.000000e+00, -2.000000e+00]], [[1.000000e+00, -2.000000e+00], [1.000000e+00, -2.000000e+00], [1.000000e+00, -2.000000e+00]], [[1.000000e+00, -2.000000e+00], [1.000000e+00, -2.000000e+00], [1.000000e+00, -2.000000e+00]]], [[[1.000000e+00, -2.000000e+00], [1.000000e+00, -2.000000e+00], [1.000000e+00, -2.000000e+00]], [[1.000000e+00, -2.000000e+00], [1.000000e+00, -2.000000e+00], [1.000000e+00, -2.000000e+00]], [[1.000000e+00, -2.000000e+00], [1.000000e+00, -2.000000e+00], [1.000000e+00, -2.000000e+00]]], [[[1.000000e+00, -2.000000e+00], [1.000000e+00, -2.000000e+00], [1.000000e+00, -2.000000e+00]], [[1.000000e+00, -2.000000e+00], [1.000000e+00, -2.000000e+00], [1.000000e+00, -2.000000e+00]], [[1.000000e+00, -2.000000e+00], [1.000000e+00, -2.000000e+00], [1.000000e+00, -2.000000e+00]]]]> : tensor<3x3x3x2xf32>
    %0 = stablehlo.transpose %cst, dims = [1, 2, 3, 0] : (tensor<3x3x3x2xf32>) -> tensor<3x3x2x3xf32>
    %1 = stablehlo.slice %arg0 [0:1, 0:6, 0:3, 0:2] : (tensor<1x6x4x2xf32>) -> tensor<1x6x3x2xf32>
    %2 = call @stored_0(%1) {mhlo.frontend_attributes = {inlineable = "false"}} : (tensor<1x6x3x2xf32>) -> tensor<1x6x3x2xf32>
    %3 = stablehlo.convolution(%2, %0) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [2, 2], pad = [[0, 0], [0, 0]], lhs_dilate = [1, 1], rhs_dilate = [1, 1]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision HIGHEST>, #stablehlo<precision HIGHEST>]} : (tensor<1x6x3x2xf32>, tensor<3x3x2x3xf32>) -> tensor<1x2x1x3xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<3xf32>
    %4 = stablehlo.broadcast_in_dim %cst_0, dims = [3] : (tensor<3xf32>) -> tensor<1x2x1x3xf32>
    %5 = stablehlo.add %3, %4 : tensor<1x2x1x3xf32>
    %cst_1 = stablehlo.constant dense<-3.40282347E+38> : tensor<f32>
    %cst_2 = stablehlo.constant dense<3.40282347E+38> : tensor<f32>
    %6 = stablehlo.clamp %cst_1, %5, %cst_2 : (tensor<f32>, tensor<1x2x1x3xf32>, tensor<f32>) -> tensor<1x2x1x3xf32>
    return %6 : tensor<1x2x1x3xf32>
  }
  func.func private @stored_0(%arg0: tensor<1x6x3x2xf32>) -> tensor<1x6x3x2xf32> {
    return %arg0 : tensor<1x6x3x2xf32>
  }
}

// -----

// + DEPTHWISE_CONV_2D f32[1,5,5,2] f32[1,3,3,4]=1 f32[4]=0 -> f32[1,3,3,4] DepthwiseConv2DOptions stride_w=2 stride_h=2
module {
  func.func @main(%arg0: tensor<1x5x5x2xf32>) -> tensor<1x3x3x4xf32> {
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<1x3x3x4xf32>
    %0 = stablehlo.reshape %cst : (tensor<1x3x3x4xf32>) -> tensor<3x3x1x4xf32>
    %1 = call @stored_0(%arg0) {mhlo.frontend_attributes = {inlineable = "false"}} : (tensor<1x5x5x2xf32>) -> tensor<1x5x5x2xf32>
    %2 = stablehlo.convolution(%1, %0) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [2, 2], pad = [[1, 1], [1, 1]], lhs_dilate = [1, 1], rhs_dilate = [1, 1]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64, precision_config = [#stablehlo<precision HIGHEST>, #stablehlo<precision HIGHEST>]} : (tensor<1x5x5x2xf32>, tensor<3x3x1x4xf32>) -> tensor<1x3x3x4xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<4xf32>
    %3 = stablehlo.broadcast_in_dim %cst_0, dims = [3] : (tensor<4xf32>) -> tensor<1x3x3x4xf32>
    %4 = stablehlo.add %2, %3 : tensor<1x3x3x4xf32>
    %cst_1 = stablehlo.constant dense<-3.40282347E+38> : tensor<f32>
    %cst_2 = stablehlo.constant dense<3.40282347E+38> : tensor<f32>
    %5 = stablehlo.clamp %cst_1, %4, %cst_2 : (tensor<f32>, tensor<1x3x3x4xf32>, tensor<f32>) -> tensor<1x3x3x4xf32>
    return %5 : tensor<1x3x3x4xf32>
  }
  func.func private @stored_0(%arg0: tensor<1x5x5x2xf32>) -> tensor<1x5x5x2xf32> {
    return %arg0 : tensor<1x5x5x2xf32>
  }
}

// -----

// + TRANSPOSE_CONV i32[4]=1,4,4,3 f32[3,2,2,2]=1 f32[1,2,2,2] -> f32[1,4,4,3] TransposeConvOptions stride_w=2 stride_h=2
module {
  func.func @main(%arg0: tensor<1x2x2x2xf32>) -> tensor<1x4x4x3xf32> {
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<3x2x2x2xf32>
    %0 = stablehlo.transpose %cst, dims = [1, 2, 3, 0] : (tensor<3x2x2x2xf32>) -> tensor<2x2x2x3xf32>
    %1 = "stablehlo.reverse"(%0) {dimensions = array<i64: 0, 1>} : (tensor<2x2x2x3xf32>) -> tensor<2x2x2x3xf32>
    %2 = call @stored_0(%arg0) {mhlo.frontend_attributes = {inlineable = "false"}} : (tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
    %3 = stablehlo.convolution(%2, %1) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[1, 1], [1, 1]], lhs_dilate = [2, 2], rhs_dilate = [1, 1]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision HIGHEST>, #stablehlo<precision HIGHEST>]} : (tensor<1x2x2x2xf32>, tensor<2x2x2x3xf32>) -> tensor<1x4x4x3xf32>
    %cst_0 = stablehlo.constant dense<-3.40282347E+38> : tensor<f32>
    %cst_1 = stablehlo.constant dense<3.40282347E+38> : tensor<f32>
    %4 = stablehlo.clamp %cst_0, %3, %cst_1 : (tensor<f32>, tensor<1x4x4x3xf32>, tensor<f32>) -> tensor<1x4x4x3xf32>
    return %4 : tensor<1x4x4x3xf32>
  }
  func.func private @stored_0(%arg0: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
    return %arg0 : tensor<1x2x2x2xf32>
  }
}

// -----

// + CONV_3D f32[1,3,3,3,2] f32[2,2,2,2,4]=1 -> f32[1,2,2,2,4] Conv3DOptions padding=VALID stride_d=1 stride_w=1 stride_h=1
module {
  func.func @main(%arg0: tensor<1x3x3x3x2xf32>) -> tensor<1x2x2x2x4xf32> {
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<2x2x2x2x4xf32>
    %0 = call @stored_0(%arg0) {mhlo.frontend_attributes = {inlineable = "false"}} : (tensor<1x3x3x3x2xf32>) -> tensor<1x3x3x3x2xf32>
    %1 = stablehlo.convolution(%0, %cst) dim_numbers = [b, 0, 1, 2, f]x[0, 1, 2, i, o]->[b, 0, 1, 2, f], window = {stride = [1, 1, 1], pad = [[0, 0], [0, 0], [0, 0]], lhs_dilate = [1, 1, 1], rhs_dilate = [1, 1, 1]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision HIGHEST>, #stablehlo<precision HIGHEST>]} : (tensor<1x3x3x3x2xf32>, tensor<2x2x2x2x4xf32>) -> tensor<1x2x2x2x4xf32>
    %cst_0 = stablehlo.constant dense<-3.40282347E+38> : tensor<f32>
    %cst_1 = stablehlo.constant dense<3.40282347E+38> : tensor<f32>
    %2 = stablehlo.clamp %cst_0, %1, %cst_1 : (tensor<f32>, tensor<1x2x2x2x4xf32>, tensor<f32>) -> tensor<1x2x2x2x4xf32>
    return %2 : tensor<1x2x2x2x4xf32>
  }
  func.func private @stored_0(%arg0: tensor<1x3x3x3x2xf32>) -> tensor<1x3x3x3x2xf32> {
    return %arg0 : tensor<1x3x3x3x2xf32>
  }
}

// -----

// + CONV_3D_TRANSPOSE i32[5]=1,3,3,3,4 f32[2,2,2,4,2]=1 f32[1,2,2,2,2] -> f32[1,3,3,3,4] Conv3DOptions padding=VALID stride_d=1 stride_w=1 stride_h=1
module {
  func.func @main(%arg0: tensor<1x2x2x2x2xf32>) -> tensor<1x3x3x3x4xf32> {
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<2x2x2x4x2xf32>
    %0 = stablehlo.transpose %cst, dims = [0, 1, 2, 4, 3] : (tensor<2x2x2x4x2xf32>) -> tensor<2x2x2x2x4xf32>
    %1 = "stablehlo.reverse"(%0) {dimensions = array<i64: 0, 1, 2>} : (tensor<2x2x2x2x4xf32>) -> tensor<2x2x2x2x4xf32>
    %2 = call @stored_0(%arg0) {mhlo.frontend_attributes = {inlineable = "false"}} : (tensor<1x2x2x2x2xf32>) -> tensor<1x2x2x2x2xf32>
    %3 = stablehlo.convolution(%2, %1) dim_numbers = [b, 0, 1, 2, f]x[0, 1, 2, i, o]->[b, 0, 1, 2, f], window = {stride = [1, 1, 1], pad = [[1, 1], [1, 1], [1, 1]], lhs_dilate = [1, 1, 1], rhs_dilate = [1, 1, 1]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision HIGHEST>, #stablehlo<precision HIGHEST>]} : (tensor<1x2x2x2x2xf32>, tensor<2x2x2x2x4xf32>) -> tensor<1x3x3x3x4xf32>
    %cst_0 = stablehlo.constant dense<-3.40282347E+38> : tensor<f32>
    %cst_1 = stablehlo.constant dense<3.40282347E+38> : tensor<f32>
    %4 = stablehlo.clamp %cst_0, %3, %cst_1 : (tensor<f32>, tensor<1x3x3x3x4xf32>, tensor<f32>) -> tensor<1x3x3x3x4xf32>
    return %4 : tensor<1x3x3x3x4xf32>
  }
  func.func private @stored_0(%arg0: tensor<1x2x2x2x2xf32>) -> tensor<1x2x2x2x2xf32> {
    return %arg0 : tensor<1x2x2x2x2xf32>
  }
}

// -----

// + FULLY_CONNECTED f32[2,3,4] f32[5,4]=1 f32[5]=0 -> f32[6,5]
module {
  func.func @main(%arg0: tensor<2x3x4xf32>) -> tensor<6x5xf32> {
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<5x4xf32>
    %0 = stablehlo.reshape %arg0 : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
    %1 = stablehlo.dot_general %0, %cst, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<6x4xf32>, tensor<5x4xf32>) -> tensor<6x5xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<5xf32>
    %2 = stablehlo.broadcast_in_dim %cst_0, dims = [1] : (tensor<5xf32>) -> tensor<6x5xf32>
    %3 = stablehlo.add %1, %2 : tensor<6x5xf32>
    %cst_1 = stablehlo.constant dense<-3.40282347E+38> : tensor<f32>
    %cst_2 = stablehlo.constant dense<3.40282347E+38> : tensor<f32>
    %4 = stablehlo.clamp %cst_1, %3, %cst_2 : (tensor<f32>, tensor<6x5xf32>, tensor<f32>) -> tensor<6x5xf32>
    return %4 : tensor<6x5xf32>
  }
}

// -----

// + BATCH_MATMUL f32[2,1,3,4] f32[5,6,4] -> f32[2,5,3,6] BatchMatMulOptions adj_y=true
module {
  func.func @main(%arg0: tensor<2x1x3x4xf32>, %arg1: tensor<5x6x4xf32>) -> tensor<2x5x3x6xf32> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1, 2, 3] : (tensor<2x1x3x4xf32>) -> tensor<2x5x3x4xf32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [1, 2, 3] : (tensor<5x6x4xf32>) -> tensor<2x5x6x4xf32>
    %2 = stablehlo.dot_general %0, %1, batching_dims = [0, 1] x [0, 1], contracting_dims = [3] x [3], precision = [HIGHEST, HIGHEST] : (tensor<2x5x3x4xf32>, tensor<2x5x6x4xf32>) -> tensor<2x5x3x6xf32>
    return %2 : tensor<2x5x3x6xf32>
  }
}

// -----

// + AVERAGE_POOL_2D f32[1,5,5,2] -> f32[1,2,2,2] Pool2DOptions padding=VALID stride_w=2 stride_h=2 filter_width=2 filter_height=2
module {
  func.func @main(%arg0: tensor<1x5x5x2xf32>) -> tensor<1x2x2x2xf32> {
    %cst = stablehlo.constant dense<4.000000e+00> : tensor<f32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = call @stored_0(%arg0) {mhlo.frontend_attributes = {inlineable = "false"}} : (tensor<1x5x5x2xf32>) -> tensor<1x5x5x2xf32>
    %1 = "stablehlo.reduce_window"(%0, %cst_0) <{padding = dense<0> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %5 = stablehlo.add %arg1, %arg2 : tensor<f32>
      stablehlo.return %5 : tensor<f32>
    }) : (tensor<1x5x5x2xf32>, tensor<f32>) -> tensor<1x2x2x2xf32>
    %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<1x2x2x2xf32>
    %3 = stablehlo.divide %1, %2 : tensor<1x2x2x2xf32>
    %cst_1 = stablehlo.constant dense<-3.40282347E+38> : tensor<f32>
    %cst_2 = stablehlo.constant dense<3.40282347E+38> : tensor<f32>
    %4 = stablehlo.clamp %cst_1, %3, %cst_2 : (tensor<f32>, tensor<1x2x2x2xf32>, tensor<f32>) -> tensor<1x2x2x2xf32>
    return %4 : tensor<1x2x2x2xf32>
  }
  func.func private @stored_0(%arg0: tensor<1x5x5x2xf32>) -> tensor<1x5x5x2xf32> {
    return %arg0 : tensor<1x5x5x2xf32>
  }
}

// -----

// + MAX_POOL_2D f32[1,5,5,2] -> f32[1,2,2,2] Pool2DOptions padding=VALID stride_w=2 stride_h=2 filter_width=2 filter_height=2
module {
  func.func @main(%arg0: tensor<1x5x5x2xf32>) -> tensor<1x2x2x2xf32> {
    %cst = stablehlo.constant dense<-3.40282347E+38> : tensor<1x5x5x2xf32>
    %0 = stablehlo.compare GT, %arg0, %cst : (tensor<1x5x5x2xf32>, tensor<1x5x5x2xf32>) -> tensor<1x5x5x2xi1>
    %1 = stablehlo.select %0, %arg0, %cst : tensor<1x5x5x2xi1>, tensor<1x5x5x2xf32>
    %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %2 = call @stored_0(%1) {mhlo.frontend_attributes = {inlineable = "false"}} : (tensor<1x5x5x2xf32>) -> tensor<1x5x5x2xf32>
    %3 = "stablehlo.reduce_window"(%2, %cst_0) <{padding = dense<0> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %5 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
      stablehlo.return %5 : tensor<f32>
    }) : (tensor<1x5x5x2xf32>, tensor<f32>) -> tensor<1x2x2x2xf32>
    %cst_1 = stablehlo.constant dense<-3.40282347E+38> : tensor<f32>
    %cst_2 = stablehlo.constant dense<3.40282347E+38> : tensor<f32>
    %4 = stablehlo.clamp %cst_1, %3, %cst_2 : (tensor<f32>, tensor<1x2x2x2xf32>, tensor<f32>) -> tensor<1x2x2x2xf32>
    return %4 : tensor<1x2x2x2xf32>
  }
  func.func private @stored_0(%arg0: tensor<1x5x5x2xf32>) -> tensor<1x5x5x2xf32> {
    return %arg0 : tensor<1x5x5x2xf32>
  }
}

// -----

// + L2_POOL_2D f32[1,5,5,2] -> f32[1,2,2,2] Pool2DOptions padding=VALID stride_w=2 stride_h=2 filter_width=2 filter_height=2
module {
  func.func @main(%arg0: tensor<1x5x5x2xf32>) -> tensor<1x2x2x2xf32> {
    %0 = stablehlo.multiply %arg0, %arg0 : tensor<1x5x5x2xf32>
    %cst = stablehlo.constant dense<4.000000e+00> : tensor<f32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = call @stored_0(%0) {mhlo.frontend_attributes = {inlineable = "false"}} : (tensor<1x5x5x2xf32>) -> tensor<1x5x5x2xf32>
    %2 = "stablehlo.reduce_window"(%1, %cst_0) <{padding = dense<0> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %7 = stablehlo.add %arg1, %arg2 : tensor<f32>
      stablehlo.return %7 : tensor<f32>
    }) : (tensor<1x5x5x2xf32>, tensor<f32>) -> tensor<1x2x2x2xf32>
    %3 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<1x2x2x2xf32>
    %4 = stablehlo.divide %2, %3 : tensor<1x2x2x2xf32>
    %5 = "stablehlo.sqrt"(%4) : (tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
    %cst_1 = stablehlo.constant dense<-3.40282347E+38> : tensor<f32>
    %cst_2 = stablehlo.constant dense<3.40282347E+38> : tensor<f32>
    %6 = stablehlo.clamp %cst_1, %5, %cst_2 : (tensor<f32>, tensor<1x2x2x2xf32>, tensor<f32>) -> tensor<1x2x2x2xf32>
    return %6 : tensor<1x2x2x2xf32>
  }
  func.func private @stored_0(%arg0: tensor<1x5x5x2xf32>) -> tensor<1x5x5x2xf32> {
    return %arg0 : tensor<1x5x5x2xf32>
  }
}

// -----

// + CONV_2D i8[1,4,4,2]@0.1/3 i8[2,3,3,2]@0.01,0.02=5,-9,70 i32[2]@0.001,0.002=40,-7 -> i8[1,2,2,2]@0.3/-5 Conv2DOptions stride_w=2 stride_h=2 fused_activation_function=RELU6
module {
  func.func @main(%arg0: tensor<1x4x4x2xi8>) -> tensor<1x2x2x2xi8> {
    %0 = stablehlo.convert %arg0 : (tensor<1x4x4x2xi8>) -> tensor<1x4x4x2xi32>
    %c = stablehlo.constant dense<3> : tensor<1x4x4x2xi32>
    %1 = stablehlo.subtract %0, %c : tensor<1x4x4x2xi32>
    %c_0 = stablehlo.constant dense<[[[[5, -9], [70, 5], [-9, 70]], [[5, -9], [70, 5], [-9, 70]], [[5, -9], [70, 5], [-9, 70]]], [[[5, -9], [70, 5], [-9, 70]], [[5, -9], [70, 5], [-9, 70]], [[5, -9], [70, 5], [-9, 70]]]]> : tensor<2x3x3x2xi8>
    %2 = stablehlo.convert %c_0 : (tensor<2x3x3x2xi8>) -> tensor<2x3x3x2xi32>
    %3 = stablehlo.transpose %2, dims = [1, 2, 3, 0] : (tensor<2x3x3x2xi32>) -> tensor<3x3x2x2xi32>
    %4 = call @stored_0(%1) {mhlo.frontend_attributes = {inlineable = "false"}} : (tensor<1x4x4x2xi32>) -> tensor<1x4x4x2xi32>
    %5 = stablehlo.convolution(%4, %3) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [2, 2], pad = [[0, 1], [0, 1]], lhs_dilate = [1, 1], rhs_dilate = [1, 1]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision HIGHEST>, #stablehlo<precision HIGHEST>]} : (tensor<1x4x4x2xi32>, tensor<3x3x2x2xi32>) -> tensor<1x2x2x2xi32>
    %c_1 = stablehlo.constant dense<[40, -7]> : tensor<2xi32>
    %6 = stablehlo.broadcast_in_dim %c_1, dims = [3] : (tensor<2xi32>) -> tensor<1x2x2x2xi32>
    %7 = stablehlo.add %5, %6 : tensor<1x2x2x2xi32>
    %c_2 = stablehlo.constant dense<1832519293> : tensor<2xi32>
    %c_3 = stablehlo.constant dense<[-8, -7]> : tensor<2xi8>
    %8 = stablehlo.convert %c_2 : (tensor<2xi32>) -> tensor<2xi64>
    %9 = stablehlo.convert %c_3 : (tensor<2xi8>) -> tensor<2xi64>
    %10 = stablehlo.convert %7 : (tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi64>
    %11 = call @rescale_1(%10, %8, %9) : (tensor<1x2x2x2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<1x2x2x2xi64>
    %c_4 = stablehlo.constant dense<-5> : tensor<1x2x2x2xi64>
    %12 = stablehlo.add %11, %c_4 : tensor<1x2x2x2xi64>
    %c_5 = stablehlo.constant dense<-5> : tensor<i64>
    %c_6 = stablehlo.constant dense<15> : tensor<i64>
    %13 = stablehlo.clamp %c_5, %12, %c_6 : (tensor<i64>, tensor<1x2x2x2xi64>, tensor<i64>) -> tensor<1x2x2x2xi64>
    %14 = stablehlo.convert %13 : (tensor<1x2x2x2xi64>) -> tensor<1x2x2x2xi8>
    return %14 : tensor<1x2x2x2xi8>
  }
  func.func private @stored_0(%arg0: tensor<1x4x4x2xi32>) -> tensor<1x4x4x2xi32> {
    return %arg0 : tensor<1x4x4x2xi32>
  }
  func.func private @rescale_1(%arg0: tensor<1x2x2x2xi64>, %arg1: tensor<2xi64>, %arg2: tensor<2xi64>) -> tensor<1x2x2x2xi64> {
    %c = stablehlo.constant dense<0> : tensor<2xi64>
    %0 = stablehlo.maximum %arg2, %c : tensor<2xi64>
    %1 = stablehlo.negate %arg2 : tensor<2xi64>
    %2 = stablehlo.maximum %1, %c : tensor<2xi64>
    %3 = stablehlo.broadcast_in_dim %0, dims = [3] : (tensor<2xi64>) -> tensor<1x2x2x2xi64>
    %4 = stablehlo.shift_left %arg0, %3 : tensor<1x2x2x2xi64>
    %c_0 = stablehlo.constant dense<32> : tensor<1x2x2x2xi64>
    %5 = stablehlo.shift_left %4, %c_0 : tensor<1x2x2x2xi64>
    %6 = "stablehlo.shift_right_arithmetic"(%5, %c_0) : (tensor<1x2x2x2xi64>, tensor<1x2x2x2xi64>) -> tensor<1x2x2x2xi64>
    %7 = stablehlo.broadcast_in_dim %arg1, dims = [3] : (tensor<2xi64>) -> tensor<1x2x2x2xi64>
    %8 = stablehlo.multiply %6, %7 : tensor<1x2x2x2xi64>
    %c_1 = stablehlo.constant dense<1073741824> : tensor<1x2x2x2xi64>
    %9 = stablehlo.add %8, %c_1 : tensor<1x2x2x2xi64>
    %c_2 = stablehlo.constant dense<31> : tensor<1x2x2x2xi64>
    %10 = "stablehlo.shift_right_arithmetic"(%9, %c_2) : (tensor<1x2x2x2xi64>, tensor<1x2x2x2xi64>) -> tensor<1x2x2x2xi64>
    %c_3 = stablehlo.constant dense<63> : tensor<1x2x2x2xi64>
    %11 = "stablehlo.shift_right_arithmetic"(%10, %c_3) : (tensor<1x2x2x2xi64>, tensor<1x2x2x2xi64>) -> tensor<1x2x2x2xi64>
    %c_4 = stablehlo.constant dense<1> : tensor<2xi64>
    %12 = stablehlo.shift_left %c_4, %2 : tensor<2xi64>
    %13 = "stablehlo.shift_right_arithmetic"(%12, %c_4) : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
    %14 = stablehlo.broadcast_in_dim %13, dims = [3] : (tensor<2xi64>) -> tensor<1x2x2x2xi64>
    %15 = stablehlo.add %11, %14 : tensor<1x2x2x2xi64>
    %c_5 = stablehlo.constant dense<0> : tensor<1x2x2x2xi64>
    %16 = stablehlo.maximum %15, %c_5 : tensor<1x2x2x2xi64>
    %17 = stablehlo.add %10, %16 : tensor<1x2x2x2xi64>
    %18 = stablehlo.broadcast_in_dim %2, dims = [3] : (tensor<2xi64>) -> tensor<1x2x2x2xi64>
    %19 = "stablehlo.shift_right_arithmetic"(%17, %18) : (tensor<1x2x2x2xi64>, tensor<1x2x2x2xi64>) -> tensor<1x2x2x2xi64>
    return %19 : tensor<1x2x2x2xi64>
  }
}

// -----

// + CONV_2D u8[1,2,2,2]@0.1 u8[2,1,1,2]@0.01/130=5,200,70 i32[2]@0.001=40,-7 -> u8[1,2,2,2]@0.2/99 Conv2DOptions stride_w=1 stride_h=1
module {
  func.func @main(%arg0: tensor<1x2x2x2xui8>) -> tensor<1x2x2x2xui8> {
    %0 = stablehlo.convert %arg0 : (tensor<1x2x2x2xui8>) -> tensor<1x2x2x2xi32>
    %c = stablehlo.constant dense<255> : tensor<1x2x2x2xi32>
    %1 = stablehlo.and %0, %c : tensor<1x2x2x2xi32>
    %c_0 = stablehlo.constant dense<[[[[5, 200]]], [[[70, 5]]]]> : tensor<2x1x1x2xui8>
    %2 = stablehlo.convert %c_0 : (tensor<2x1x1x2xui8>) -> tensor<2x1x1x2xi32>
    %c_1 = stablehlo.constant dense<130> : tensor<2x1x1x2xi32>
    %3 = stablehlo.subtract %2, %c_1 : tensor<2x1x1x2xi32>
    %4 = stablehlo.reshape %3 : (tensor<2x1x1x2xi32>) -> tensor<2x2xi32>
    %5 = stablehlo.dot_general %1, %4, contracting_dims = [3] x [1], precision = [HIGHEST, HIGHEST] : (tensor<1x2x2x2xi32>, tensor<2x2xi32>) -> tensor<1x2x2x2xi32>
    %c_2 = stablehlo.constant dense<[40, -7]> : tensor<2xi32>
    %6 = stablehlo.broadcast_in_dim %c_2, dims = [3] : (tensor<2xi32>) -> tensor<1x2x2x2xi32>
    %7 = stablehlo.add %5, %6 : tensor<1x2x2x2xi32>
    %8 = stablehlo.convert %7 : (tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi64>
    %c_3 = stablehlo.constant dense<1374389504> : tensor<1x2x2x2xi64>
    %9 = stablehlo.multiply %8, %c_3 : tensor<1x2x2x2xi64>
    %c_4 = stablehlo.constant dense<1073741824> : tensor<1x2x2x2xi64>
    %10 = stablehlo.add %9, %c_4 : tensor<1x2x2x2xi64>
    %c_5 = stablehlo.constant dense<31> : tensor<1x2x2x2xi64>
    %11 = "stablehlo.shift_right_arithmetic"(%10, %c_5) : (tensor<1x2x2x2xi64>, tensor<1x2x2x2xi64>) -> tensor<1x2x2x2xi64>
    %c_6 = stablehlo.constant dense<63> : tensor<1x2x2x2xi64>
    %12 = "stablehlo.shift_right_arithmetic"(%11, %c_6) : (tensor<1x2x2x2xi64>, tensor<1x2x2x2xi64>) -> tensor<1x2x2x2xi64>
    %c_7 = stablehlo.constant dense<64> : tensor<1x2x2x2xi64>
    %13 = stablehlo.add %12, %c_7 : tensor<1x2x2x2xi64>
    %14 = stablehlo.add %11, %13 : tensor<1x2x2x2xi64>
    %c_8 = stablehlo.constant dense<7> : tensor<1x2x2x2xi64>
    %15 = "stablehlo.shift_right_arithmetic"(%14, %c_8) : (tensor<1x2x2x2xi64>, tensor<1x2x2x2xi64>) -> tensor<1x2x2x2xi64>
    %c_9 = stablehlo.constant dense<99> : tensor<1x2x2x2xi64>
    %16 = stablehlo.add %15, %c_9 : tensor<1x2x2x2xi64>
    %c_10 = stablehlo.constant dense<0> : tensor<i64>
    %c_11 = stablehlo.constant dense<255> : tensor<i64>
    %17 = stablehlo.clamp %c_10, %16, %c_11 : (tensor<i64>, tensor<1x2x2x2xi64>, tensor<i64>) -> tensor<1x2x2x2xi64>
    %18 = stablehlo.convert %17 : (tensor<1x2x2x2xi64>) -> tensor<1x2x2x2xui8>
    return %18 : tensor<1x2x2x2xui8>
  }
}

// -----

// + CONV_2D i16[1,3,3,1]@0.001 i8[1,2,2,1]@0.01=5,-9,70 i64[1]@0.00001=40 -> i16[1,2,2,1]@0.002 Conv2DOptions padding=VALID stride_w=1 stride_h=1
module {
  func.func @main(%arg0: tensor<1x3x3x1xi16>) -> tensor<1x2x2x1xi16> {
    %0 = stablehlo.convert %arg0 : (tensor<1x3x3x1xi16>) -> tensor<1x3x3x1xi64>
    %c = stablehlo.constant dense<[[[[5], [-9]], [[70], [5]]]]> : tensor<1x2x2x1xi8>
    %1 = stablehlo.convert %c : (tensor<1x2x2x1xi8>) -> tensor<1x2x2x1xi64>
    %2 = stablehlo.transpose %1, dims = [1, 2, 3, 0] : (tensor<1x2x2x1xi64>) -> tensor<2x2x1x1xi64>
    %3 = call @stored_0(%0) {mhlo.frontend_attributes = {inlineable = "false"}} : (tensor<1x3x3x1xi64>) -> tensor<1x3x3x1xi64>
    %4 = stablehlo.convolution(%3, %2) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[0, 0], [0, 0]], lhs_dilate = [1, 1], rhs_dilate = [1, 1]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision HIGHEST>, #stablehlo<precision HIGHEST>]} : (tensor<1x3x3x1xi64>, tensor<2x2x1x1xi64>) -> tensor<1x2x2x1xi64>
    %c_0 = stablehlo.constant dense<40> : tensor<1xi64>
    %5 = stablehlo.broadcast_in_dim %c_0, dims = [3] : (tensor<1xi64>) -> tensor<1x2x2x1xi64>
    %6 = stablehlo.add %4, %5 : tensor<1x2x2x1xi64>
    %c_1 = stablehlo.constant dense<20972> : tensor<1x2x2x1xi64>
    %7 = stablehlo.multiply %6, %c_1 : tensor<1x2x2x1xi64>
    %c_2 = stablehlo.constant dense<2097152> : tensor<1x2x2x1xi64>
    %8 = stablehlo.add %7, %c_2 : tensor<1x2x2x1xi64>
    %c_3 = stablehlo.constant dense<22> : tensor<1x2x2x1xi64>
    %9 = "stablehlo.shift_right_arithmetic"(%8, %c_3) : (tensor<1x2x2x1xi64>, tensor<1x2x2x1xi64>) -> tensor<1x2x2x1xi64>
    %c_4 = stablehlo.constant dense<-32768> : tensor<i64>
    %c_5 = stablehlo.constant dense<32767> : tensor<i64>
    %10 = stablehlo.clamp %c_4, %9, %c_5 : (tensor<i64>, tensor<1x2x2x1xi64>, tensor<i64>) -> tensor<1x2x2x1xi64>
    %11 = stablehlo.convert %10 : (tensor<1x2x2x1xi64>) -> tensor<1x2x2x1xi16>
    return %11 : tensor<1x2x2x1xi16>
  }
  func.func private @stored_0(%arg0: tensor<1x3x3x1xi64>) -> tensor<1x3x3x1xi64> {
    return %arg0 : tensor<1x3x3x1xi64>
  }
}

// -----

// + CONV_2D i16[1,2,2,1]@0.001 i8[1,1,1,1]@0.01=5 i32[1]@0.00001=40 -> i16[1,2,2,1]@0.002 Conv2DOptions stride_w=1 stride_h=1
module {
  func.func @main(%arg0: tensor<1x2x2x1xi16>) -> tensor<1x2x2x1xi16> {
    %0 = stablehlo.convert %arg0 : (tensor<1x2x2x1xi16>) -> tensor<1x2x2x1xi32>
    %c = stablehlo.constant dense<5> : tensor<1x1x1x1xi8>
    %1 = stablehlo.convert %c : (tensor<1x1x1x1xi8>) -> tensor<1x1x1x1xi32>
    %2 = stablehlo.reshape %1 : (tensor<1x1x1x1xi32>) -> tensor<1x1xi32>
    %3 = stablehlo.dot_general %0, %2, contracting_dims = [3] x [1], precision = [HIGHEST, HIGHEST] : (tensor<1x2x2x1xi32>, tensor<1x1xi32>) -> tensor<1x2x2x1xi32>
    %c_0 = stablehlo.constant dense<40> : tensor<1xi32>
    %4 = stablehlo.broadcast_in_dim %c_0, dims = [3] : (tensor<1xi32>) -> tensor<1x2x2x1xi32>
    %5 = stablehlo.add %3, %4 : tensor<1x2x2x1xi32>
    %6 = stablehlo.convert %5 : (tensor<1x2x2x1xi32>) -> tensor<1x2x2x1xi64>
    %c_1 = stablehlo.constant dense<1374389504> : tensor<1x2x2x1xi64>
    %7 = stablehlo.multiply %6, %c_1 : tensor<1x2x2x1xi64>
    %c_2 = stablehlo.constant dense<1073741824> : tensor<1x2x2x1xi64>
    %8 = stablehlo.add %7, %c_2 : tensor<1x2x2x1xi64>
    %c_3 = stablehlo.constant dense<31> : tensor<1x2x2x1xi64>
    %9 = "stablehlo.shift_right_arithmetic"(%8, %c_3) : (tensor<1x2x2x1xi64>, tensor<1x2x2x1xi64>) -> tensor<1x2x2x1xi64>
    %c_4 = stablehlo.constant dense<63> : tensor<1x2x2x1xi64>
    %10 = "stablehlo.shift_right_arithmetic"(%9, %c_4) : (tensor<1x2x2x1xi64>, tensor<1x2x2x1xi64>) -> tensor<1x2x2x1xi64>
    %c_5 = stablehlo.constant dense<64> : tensor<1x2x2x1xi64>
    %11 = stablehlo.add %10, %c_5 : tensor<1x2x2x1xi64>
    %12 = stablehlo.add %9, %11 : tensor<1x2x2x1xi64>
    %c_6 = stablehlo.constant dense<7> : tensor<1x2x2x1xi64>
    %13 = "stablehlo.shift_right_arithmetic"(%12, %c_6) : (tensor<1x2x2x1xi64>, tensor<1x2x2x1xi64>) -> tensor<1x2x2x1xi64>
    %c_7 = stablehlo.constant dense<-32768> : tensor<i64>
    %c_8 = stablehlo.constant dense<32767> : tensor<i64>
    %14 = stablehlo.clamp %c_7, %13, %c_8 : (tensor<i64>, tensor<1x2x2x1xi64>, tensor<i64>) -> tensor<1x2x2x1xi64>
    %15 = stablehlo.convert %14 : (tensor<1x2x2x1xi64>) -> tensor<1x2x2x1xi16>
    return %15 : tensor<1x2x2x1xi16>
  }
}

// -----

// + CONV_2D f32[1,3,3,1] i8[2,2,2,1]@0.01,0.02=5,-9,70 f32[2]=1 -> f32[1,3,3,2] Conv2DOptions stride_w=1 stride_h=1
module {
  func.func @main(%arg0: tensor<1x3x3x1xf32>) -> tensor<1x3x3x2xf32> {
    %0 = stablehlo.reshape %arg0 : (tensor<1x3x3x1xf32>) -> tensor<1x9xf32>
    %1 = call @round_asymmetric_0(%0) : (tensor<1x9xf32>) -> tensor<1x9xf32>
    %2 = stablehlo.reshape %1 : (tensor<1x9xf32>) -> tensor<1x3x3x1xf32>
    %c = stablehlo.constant dense<[[[[5], [-9]], [[70], [5]]], [[[-9], [70]], [[5], [-9]]]]> : tensor<2x2x2x1xi8>
    %cst = stablehlo.constant dense<[[[[0.00999999977]]], [[[2.000000e-02]]]]> : tensor<2x1x1x1xf32>
    %3 = call @dequantize_1(%c, %cst) : (tensor<2x2x2x1xi8>, tensor<2x1x1x1xf32>) -> tensor<2x2x2x1xf32>
    %4 = stablehlo.transpose %3, dims = [1, 2, 3, 0] : (tensor<2x2x2x1xf32>) -> tensor<2x2x1x2xf32>
    %5 = call @stored_2(%2) {mhlo.frontend_attributes = {inlineable = "false"}} : (tensor<1x3x3x1xf32>) -> tensor<1x3x3x1xf32>
    %6 = stablehlo.convolution(%5, %4) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[0, 1], [0, 1]], lhs_dilate = [1, 1], rhs_dilate = [1, 1]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision HIGHEST>, #stablehlo<precision HIGHEST>]} : (tensor<1x3x3x1xf32>, tensor<2x2x1x2xf32>) -> tensor<1x3x3x2xf32>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<2xf32>
    %7 = stablehlo.broadcast_in_dim %cst_0, dims = [3] : (tensor<2xf32>) -> tensor<1x3x3x2xf32>
    %8 = stablehlo.add %6, %7 : tensor<1x3x3x2xf32>
    %cst_1 = stablehlo.constant dense<-3.40282347E+38> : tensor<f32>
    %cst_2 = stablehlo.constant dense<3.40282347E+38> : tensor<f32>
    %9 = stablehlo.clamp %cst_1, %8, %cst_2 : (tensor<f32>, tensor<1x3x3x2xf32>, tensor<f32>) -> tensor<1x3x3x2xf32>
    return %9 : tensor<1x3x3x2xf32>
  }
  func.func private @round_asymmetric_0(%arg0: tensor<1x9xf32>) -> tensor<1x9xf32> {
    %cst = stablehlo.constant dense<0x7F800000> : tensor<f32>
    %0 = "stablehlo.reduce"(%arg0, %cst) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %25 = stablehlo.minimum %arg1, %arg2 : tensor<f32>
      stablehlo.return %25 : tensor<f32>
    }) : (tensor<1x9xf32>, tensor<f32>) -> tensor<1xf32>
    %1 = stablehlo.reshape %0 : (tensor<1xf32>) -> tensor<1x1xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<1x1xf32>
    %2 = stablehlo.minimum %1, %cst_0 : tensor<1x1xf32>
    %cst_1 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %3 = "stablehlo.reduce"(%arg0, %cst_1) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %25 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
      stablehlo.return %25 : tensor<f32>
    }) : (tensor<1x9xf32>, tensor<f32>) -> tensor<1xf32>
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
    %15 = stablehlo.broadcast_in_dim %14, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x9xf32>
    %16 = stablehlo.multiply %arg0, %15 : tensor<1x9xf32>
    %17 = stablehlo.broadcast_in_dim %13, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x9xf32>
    %18 = stablehlo.add %16, %17 : tensor<1x9xf32>
    %19 = "stablehlo.round_nearest_afz"(%18) : (tensor<1x9xf32>) -> tensor<1x9xf32>
    %cst_5 = stablehlo.constant dense<-1.280000e+02> : tensor<f32>
    %cst_6 = stablehlo.constant dense<1.270000e+02> : tensor<f32>
    %20 = stablehlo.clamp %cst_5, %19, %cst_6 : (tensor<f32>, tensor<1x9xf32>, tensor<f32>) -> tensor<1x9xf32>
    %21 = stablehlo.broadcast_in_dim %13, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x9xf32>
    %22 = stablehlo.subtract %20, %21 : tensor<1x9xf32>
    %23 = stablehlo.broadcast_in_dim %9, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x9xf32>
    %24 = stablehlo.multiply %22, %23 : tensor<1x9xf32>
    return %24 : tensor<1x9xf32>
  }
  func.func private @dequantize_1(%arg0: tensor<2x2x2x1xi8>, %arg1: tensor<2x1x1x1xf32>) -> tensor<2x2x2x1xf32> {
    %0 = stablehlo.convert %arg0 : (tensor<2x2x2x1xi8>) -> tensor<2x2x2x1xf32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [0, 1, 2, 3] : (tensor<2x1x1x1xf32>) -> tensor<2x2x2x1xf32>
    %2 = stablehlo.multiply %0, %1 : tensor<2x2x2x1xf32>
    return %2 : tensor<2x2x2x1xf32>
  }
  func.func private @stored_2(%arg0: tensor<1x3x3x1xf32>) -> tensor<1x3x3x1xf32> {
    return %arg0 : tensor<1x3x3x1xf32>
  }
}

// -----

// + DEPTHWISE_CONV_2D i8[1,3,3,1]@0.1/3 i8[1,2,2,2]@0.01=5,-9,70 i32[2]@0.001=40,-7 -> i8[1,3,3,2]@0.1/-5 DepthwiseConv2DOptions stride_w=1 stride_h=1 depth_multiplier=2
module {
  func.func @main(%arg0: tensor<1x3x3x1xi8>) -> tensor<1x3x3x2xi8> {
    %0 = stablehlo.convert %arg0 : (tensor<1x3x3x1xi8>) -> tensor<1x3x3x1xi32>
    %c = stablehlo.constant dense<3> : tensor<1x3x3x1xi32>
    %1 = stablehlo.subtract %0, %c : tensor<1x3x3x1xi32>
    %c_0 = stablehlo.constant dense<[[[[5, -9], [70, 5]], [[-9, 70], [5, -9]]]]> : tensor<1x2x2x2xi8>
    %2 = stablehlo.convert %c_0 : (tensor<1x2x2x2xi8>) -> tensor<1x2x2x2xi32>
    %3 = stablehlo.broadcast_in_dim %1, dims = [0, 1, 2, 3] : (tensor<1x3x3x1xi32>) -> tensor<1x3x3x1x2xi32>
    %4 = stablehlo.reshape %3 : (tensor<1x3x3x1x2xi32>) -> tensor<1x3x3x2xi32>
    %c_1 = stablehlo.constant dense<0> : tensor<i32>
    %5 = stablehlo.pad %4, %c_1, low = [0, 0, 0, 0], high = [0, 1, 1, 0], interior = [0, 0, 0, 0] : (tensor<1x3x3x2xi32>, tensor<i32>) -> tensor<1x4x4x2xi32>
    %6 = call @stored_0(%5) {mhlo.frontend_attributes = {inlineable = "false"}} : (tensor<1x4x4x2xi32>) -> tensor<1x4x4x2xi32>
    %7 = stablehlo.slice %2 [0:1, 0:1, 0:1, 0:2] : (tensor<1x2x2x2xi32>) -> tensor<1x1x1x2xi32>
    %8 = stablehlo.slice %6 [0:1, 0:3, 0:3, 0:2] : (tensor<1x4x4x2xi32>) -> tensor<1x3x3x2xi32>
    %9 = stablehlo.broadcast_in_dim %7, dims = [0, 1, 2, 3] : (tensor<1x1x1x2xi32>) -> tensor<1x3x3x2xi32>
    %10 = stablehlo.multiply %8, %9 : tensor<1x3x3x2xi32>
    %11 = stablehlo.slice %2 [0:1, 0:1, 1:2, 0:2] : (tensor<1x2x2x2xi32>) -> tensor<1x1x1x2xi32>
    %12 = stablehlo.slice %6 [0:1, 0:3, 1:4, 0:2] : (tensor<1x4x4x2xi32>) -> tensor<1x3x3x2xi32>
    %13 = stablehlo.broadcast_in_dim %11, dims = [0, 1, 2, 3] : (tensor<1x1x1x2xi32>) -> tensor<1x3x3x2xi32>
    %14 = stablehlo.multiply %12, %13 : tensor<1x3x3x2xi32>
    %15 = stablehlo.add %10, %14 : tensor<1x3x3x2xi32>
    %16 = stablehlo.slice %2 [0:1, 1:2, 0:1, 0:2] : (tensor<1x2x2x2xi32>) -> tensor<1x1x1x2xi32>
    %17 = stablehlo.slice %6 [0:1, 1:4, 0:3, 0:2] : (tensor<1x4x4x2xi32>) -> tensor<1x3x3x2xi32>
    %18 = stablehlo.broadcast_in_dim %16, dims = [0, 1, 2, 3] : (tensor<1x1x1x2xi32>) -> tensor<1x3x3x2xi32>
    %19 = stablehlo.multiply %17, %18 : tensor<1x3x3x2xi32>
    %20 = stablehlo.add %15, %19 : tensor<1x3x3x2xi32>
    %21 = stablehlo.slice %2 [0:1, 1:2, 1:2, 0:2] : (tensor<1x2x2x2xi32>) -> tensor<1x1x1x2xi32>
    %22 = stablehlo.slice %6 [0:1, 1:4, 1:4, 0:2] : (tensor<1x4x4x2xi32>) -> tensor<1x3x3x2xi32>
    %23 = stablehlo.broadcast_in_dim %21, dims = [0, 1, 2, 3] : (tensor<1x1x1x2xi32>) -> tensor<1x3x3x2xi32>
    %24 = stablehlo.multiply %22, %23 : tensor<1x3x3x2xi32>
    %25 = stablehlo.add %20, %24 : tensor<1x3x3x2xi32>
    %c_2 = stablehlo.constant dense<[40, -7]> : tensor<2xi32>
    %26 = stablehlo.broadcast_in_dim %c_2, dims = [3] : (tensor<2xi32>) -> tensor<1x3x3x2xi32>
    %27 = stablehlo.add %25, %26 : tensor<1x3x3x2xi32>
    %28 = stablehlo.convert %27 : (tensor<1x3x3x2xi32>) -> tensor<1x3x3x2xi64>
    %c_3 = stablehlo.constant dense<1374389504> : tensor<1x3x3x2xi64>
    %29 = stablehlo.multiply %28, %c_3 : tensor<1x3x3x2xi64>
    %c_4 = stablehlo.constant dense<1073741824> : tensor<1x3x3x2xi64>
    %30 = stablehlo.add %29, %c_4 : tensor<1x3x3x2xi64>
    %c_5 = stablehlo.constant dense<31> : tensor<1x3x3x2xi64>
    %31 = "stablehlo.shift_right_arithmetic"(%30, %c_5) : (tensor<1x3x3x2xi64>, tensor<1x3x3x2xi64>) -> tensor<1x3x3x2xi64>
    %c_6 = stablehlo.constant dense<63> : tensor<1x3x3x2xi64>
    %32 = "stablehlo.shift_right_arithmetic"(%31, %c_6) : (tensor<1x3x3x2xi64>, tensor<1x3x3x2xi64>) -> tensor<1x3x3x2xi64>
    %c_7 = stablehlo.constant dense<32> : tensor<1x3x3x2xi64>
    %33 = stablehlo.add %32, %c_7 : tensor<1x3x3x2xi64>
    %34 = stablehlo.add %31, %33 : tensor<1x3x3x2xi64>
    %c_8 = stablehlo.constant dense<6> : tensor<1x3x3x2xi64>
    %35 = "stablehlo.shift_right_arithmetic"(%34, %c_8) : (tensor<1x3x3x2xi64>, tensor<1x3x3x2xi64>) -> tensor<1x3x3x2xi64>
    %c_9 = stablehlo.constant dense<-5> : tensor<1x3x3x2xi64>
    %36 = stablehlo.add %35, %c_9 : tensor<1x3x3x2xi64>
    %c_10 = stablehlo.constant dense<-128> : tensor<i64>
    %c_11 = stablehlo.constant dense<127> : tensor<i64>
    %37 = stablehlo.clamp %c_10, %36, %c_11 : (tensor<i64>, tensor<1x3x3x2xi64>, tensor<i64>) -> tensor<1x3x3x2xi64>
    %38 = stablehlo.convert %37 : (tensor<1x3x3x2xi64>) -> tensor<1x3x3x2xi8>
    return %38 : tensor<1x3x3x2xi8>
  }
  func.func private @stored_0(%arg0: tensor<1x4x4x2xi32>) -> tensor<1x4x4x2xi32> {
    return %arg0 : tensor<1x4x4x2xi32>
  }
}

// -----

// + TRANSPOSE_CONV i32[4]=1,4,4,1 i8[1,3,3,1]@0.01=5,-9,70,2 i8[1,2,2,1]@0.1/3 -> i8[1,4,4,1]@0.1/-5 TransposeConvOptions stride_w=2 stride_h=2
module {
  func.func @main(%arg0: tensor<1x2x2x1xi8>) -> tensor<1x4x4x1xi8> {
    %0 = stablehlo.convert %arg0 : (tensor<1x2x2x1xi8>) -> tensor<1x2x2x1xi32>
    %c = stablehlo.constant dense<3> : tensor<1x2x2x1xi32>
    %1 = stablehlo.subtract %0, %c : tensor<1x2x2x1xi32>
    %c_0 = stablehlo.constant dense<[[[[5], [-9], [70]], [[2], [5], [-9]], [[70], [2], [5]]]]> : tensor<1x3x3x1xi8>
    %2 = stablehlo.convert %c_0 : (tensor<1x3x3x1xi8>) -> tensor<1x3x3x1xi32>
    %3 = stablehlo.transpose %2, dims = [1, 2, 3, 0] : (tensor<1x3x3x1xi32>) -> tensor<3x3x1x1xi32>
    %4 = "stablehlo.reverse"(%3) {dimensions = array<i64: 0, 1>} : (tensor<3x3x1x1xi32>) -> tensor<3x3x1x1xi32>
    %5 = call @stored_0(%1) {mhlo.frontend_attributes = {inlineable = "false"}} : (tensor<1x2x2x1xi32>) -> tensor<1x2x2x1xi32>
    %6 = stablehlo.convolution(%5, %4) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[2, 1], [2, 1]], lhs_dilate = [2, 2], rhs_dilate = [1, 1]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision HIGHEST>, #stablehlo<precision HIGHEST>]} : (tensor<1x2x2x1xi32>, tensor<3x3x1x1xi32>) -> tensor<1x4x4x1xi32>
    %7 = stablehlo.convert %6 : (tensor<1x4x4x1xi32>) -> tensor<1x4x4x1xi64>
    %c_1 = stablehlo.constant dense<1374389504> : tensor<1x4x4x1xi64>
    %8 = stablehlo.multiply %7, %c_1 : tensor<1x4x4x1xi64>
    %c_2 = stablehlo.constant dense<1073741824> : tensor<1x4x4x1xi64>
    %9 = stablehlo.add %8, %c_2 : tensor<1x4x4x1xi64>
    %c_3 = stablehlo.constant dense<31> : tensor<1x4x4x1xi64>
    %10 = "stablehlo.shift_right_arithmetic"(%9, %c_3) : (tensor<1x4x4x1xi64>, tensor<1x4x4x1xi64>) -> tensor<1x4x4x1xi64>
    %c_4 = stablehlo.constant dense<63> : tensor<1x4x4x1xi64>
    %11 = "stablehlo.shift_right_arithmetic"(%10, %c_4) : (tensor<1x4x4x1xi64>, tensor<1x4x4x1xi64>) -> tensor<1x4x4x1xi64>
    %c_5 = stablehlo.constant dense<32> : tensor<1x4x4x1xi64>
    %12 = stablehlo.add %11, %c_5 : tensor<1x4x4x1xi64>
    %13 = stablehlo.add %10, %12 : tensor<1x4x4x1xi64>
    %c_6 = stablehlo.constant dense<6> : tensor<1x4x4x1xi64>
    %14 = "stablehlo.shift_right_arithmetic"(%13, %c_6) : (tensor<1x4x4x1xi64>, tensor<1x4x4x1xi64>) -> tensor<1x4x4x1xi64>
    %c_7 = stablehlo.constant dense<-5> : tensor<1x4x4x1xi64>
    %15 = stablehlo.add %14, %c_7 : tensor<1x4x4x1xi64>
    %c_8 = stablehlo.constant dense<-128> : tensor<i64>
    %c_9 = stablehlo.constant dense<127> : tensor<i64>
    %16 = stablehlo.clamp %c_8, %15, %c_9 : (tensor<i64>, tensor<1x4x4x1xi64>, tensor<i64>) -> tensor<1x4x4x1xi64>
    %17 = stablehlo.convert %16 : (tensor<1x4x4x1xi64>) -> tensor<1x4x4x1xi8>
    return %17 : tensor<1x4x4x1xi8>
  }
  func.func private @stored_0(%arg0: tensor<1x2x2x1xi32>) -> tensor<1x2x2x1xi32> {
    return %arg0 : tensor<1x2x2x1xi32>
  }
}

// -----

// + FULLY_CONNECTED i8[2,3]@0.1/3 i8[2,3]@0.01,0.02=5,-9,70,2 i32[2]@0.001,0.002=40,-7 -> i8[2,2]@0.2/-5 FullyConnectedOptions
module {
  func.func @main(%arg0: tensor<2x3xi8>) -> tensor<2x2xi8> {
    %0 = stablehlo.convert %arg0 : (tensor<2x3xi8>) -> tensor<2x3xi32>
    %c = stablehlo.constant dense<3> : tensor<2x3xi32>
    %1 = stablehlo.subtract %0, %c : tensor<2x3xi32>
    %c_0 = stablehlo.constant dense<[[5, -9, 70], [2, 5, -9]]> : tensor<2x3xi8>
    %2 = stablehlo.convert %c_0 : (tensor<2x3xi8>) -> tensor<2x3xi32>
    %3 = stablehlo.dot_general %1, %2, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x2xi32>
    %c_1 = stablehlo.constant dense<[40, -7]> : tensor<2xi32>
    %4 = stablehlo.broadcast_in_dim %c_1, dims = [1] : (tensor<2xi32>) -> tensor<2x2xi32>
    %5 = stablehlo.add %3, %4 : tensor<2x2xi32>
    %6 = stablehlo.convert %5 : (tensor<2x2xi32>) -> tensor<2x2xf64>
    %cst = stablehlo.constant dense<[0.004999999888241291, 0.0099999997764825821]> : tensor<2xf64>
    %7 = stablehlo.broadcast_in_dim %cst, dims = [1] : (tensor<2xf64>) -> tensor<2x2xf64>
    %8 = stablehlo.multiply %6, %7 : tensor<2x2xf64>
    %9 = "stablehlo.round_nearest_afz"(%8) : (tensor<2x2xf64>) -> tensor<2x2xf64>
    %cst_2 = stablehlo.constant dense<0xC1E0000000000000> : tensor<f64>
    %cst_3 = stablehlo.constant dense<0x41DFFFFFFFC00000> : tensor<f64>
    %10 = stablehlo.clamp %cst_2, %9, %cst_3 : (tensor<f64>, tensor<2x2xf64>, tensor<f64>) -> tensor<2x2xf64>
    %11 = stablehlo.convert %10 : (tensor<2x2xf64>) -> tensor<2x2xi64>
    %c_4 = stablehlo.constant dense<-5> : tensor<2x2xi64>
    %12 = stablehlo.add %11, %c_4 : tensor<2x2xi64>
    %c_5 = stablehlo.constant dense<-128> : tensor<i64>
    %c_6 = stablehlo.constant dense<127> : tensor<i64>
    %13 = stablehlo.clamp %c_5, %12, %c_6 : (tensor<i64>, tensor<2x2xi64>, tensor<i64>) -> tensor<2x2xi64>
    %14 = stablehlo.convert %13 : (tensor<2x2xi64>) -> tensor<2x2xi8>
    return %14 : tensor<2x2xi8>
  }
}

// -----

// + FULLY_CONNECTED i16[2,3]@0.001 i16[2,3]@0.0001=5000,-900,70,2 i32[2]@0.0000001=40,-7 -> i16[2,2]@0.002 FullyConnectedOptions
module {
  func.func @main(%arg0: tensor<2x3xi16>) -> tensor<2x2xi16> {
    %0 = stablehlo.convert %arg0 : (tensor<2x3xi16>) -> tensor<2x3xi64>
    %c = stablehlo.constant dense<[[5000, -900, 70], [2, 5000, -900]]> : tensor<2x3xi16>
    %1 = stablehlo.convert %c : (tensor<2x3xi16>) -> tensor<2x3xi64>
    %2 = stablehlo.dot_general %0, %1, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x3xi64>, tensor<2x3xi64>) -> tensor<2x2xi64>
    %c_0 = stablehlo.constant dense<[40, -7]> : tensor<2xi32>
    %3 = stablehlo.convert %c_0 : (tensor<2xi32>) -> tensor<2xi64>
    %4 = stablehlo.broadcast_in_dim %3, dims = [1] : (tensor<2xi64>) -> tensor<2x2xi64>
    %5 = stablehlo.add %2, %4 : tensor<2x2xi64>
    %c_1 = stablehlo.constant dense<26844> : tensor<2x2xi64>
    %6 = stablehlo.multiply %5, %c_1 : tensor<2x2xi64>
    %c_2 = stablehlo.constant dense<268435456> : tensor<2x2xi64>
    %7 = stablehlo.add %6, %c_2 : tensor<2x2xi64>
    %c_3 = stablehlo.constant dense<29> : tensor<2x2xi64>
    %8 = "stablehlo.shift_right_arithmetic"(%7, %c_3) : (tensor<2x2xi64>, tensor<2x2xi64>) -> tensor<2x2xi64>
    %c_4 = stablehlo.constant dense<-32768> : tensor<i64>
    %c_5 = stablehlo.constant dense<32767> : tensor<i64>
    %9 = stablehlo.clamp %c_4, %8, %c_5 : (tensor<i64>, tensor<2x2xi64>, tensor<i64>) -> tensor<2x2xi64>
    %10 = stablehlo.convert %9 : (tensor<2x2xi64>) -> tensor<2x2xi16>
    return %10 : tensor<2x2xi16>
  }
}

// -----

// + FULLY_CONNECTED f32[2,3] i8[2,3]@0.01=5,-9,70,2 _ -> f32[2,2] FullyConnectedOptions
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x2xf32> {
    %0 = call @round_symmetric_0(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %c = stablehlo.constant dense<[[5, -9, 70], [2, 5, -9]]> : tensor<2x3xi8>
    %cst = stablehlo.constant dense<0.00999999977> : tensor<f32>
    %1 = call @dequantize_1(%c, %cst) : (tensor<2x3xi8>, tensor<f32>) -> tensor<2x3xf32>
    %2 = stablehlo.dot_general %0, %1, contracting_dims = [1] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2xf32>
    %cst_0 = stablehlo.constant dense<-3.40282347E+38> : tensor<f32>
    %cst_1 = stablehlo.constant dense<3.40282347E+38> : tensor<f32>
    %3 = stablehlo.clamp %cst_0, %2, %cst_1 : (tensor<f32>, tensor<2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
    return %3 : tensor<2x2xf32>
  }
  func.func private @round_symmetric_0(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = stablehlo.abs %arg0 : tensor<2x3xf32>
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %1 = "stablehlo.reduce"(%0, %cst) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %12 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
      stablehlo.return %12 : tensor<f32>
    }) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
    %2 = stablehlo.reshape %1 : (tensor<2xf32>) -> tensor<2x1xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<2x1xf32>
    %3 = stablehlo.compare NE, %2, %cst_0 : (tensor<2x1xf32>, tensor<2x1xf32>) -> tensor<2x1xi1>
    %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<2x1xf32>
    %4 = stablehlo.select %3, %2, %cst_1 : tensor<2x1xi1>, tensor<2x1xf32>
    %cst_2 = stablehlo.constant dense<1.270000e+02> : tensor<2x1xf32>
    %5 = stablehlo.divide %cst_2, %4 : tensor<2x1xf32>
    %6 = stablehlo.broadcast_in_dim %5, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x3xf32>
    %7 = stablehlo.multiply %arg0, %6 : tensor<2x3xf32>
    %8 = "stablehlo.round_nearest_afz"(%7) : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %9 = stablehlo.divide %4, %cst_2 : tensor<2x1xf32>
    %10 = stablehlo.broadcast_in_dim %9, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x3xf32>
    %11 = stablehlo.multiply %8, %10 : tensor<2x3xf32>
    return %11 : tensor<2x3xf32>
  }
  func.func private @dequantize_1(%arg0: tensor<2x3xi8>, %arg1: tensor<f32>) -> tensor<2x3xf32> {
    %0 = stablehlo.convert %arg0 : (tensor<2x3xi8>) -> tensor<2x3xf32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<f32>) -> tensor<2x3xf32>
    %2 = stablehlo.multiply %0, %1 : tensor<2x3xf32>
    return %2 : tensor<2x3xf32>
  }
}

// -----

// + BATCH_MATMUL i8[2,2,3]@0.1/3 i8[1,2,3]@0.02/-4 -> i8[2,2,2]@0.5 BatchMatMulOptions adj_y=true
module {
  func.func @main(%arg0: tensor<2x2x3xi8>, %arg1: tensor<1x2x3xi8>) -> tensor<2x2x2xi8> {
    %0 = stablehlo.convert %arg0 : (tensor<2x2x3xi8>) -> tensor<2x2x3xi32>
    %c = stablehlo.constant dense<3> : tensor<2x2x3xi32>
    %1 = stablehlo.subtract %0, %c : tensor<2x2x3xi32>
    %2 = stablehlo.convert %arg1 : (tensor<1x2x3xi8>) -> tensor<1x2x3xi32>
    %c_0 = stablehlo.constant dense<-4> : tensor<1x2x3xi32>
    %3 = stablehlo.subtract %2, %c_0 : tensor<1x2x3xi32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1, 2] : (tensor<1x2x3xi32>) -> tensor<2x2x3xi32>
    %5 = stablehlo.dot_general %1, %4, batching_dims = [0] x [0], contracting_dims = [2] x [2], precision = [HIGHEST, HIGHEST] : (tensor<2x2x3xi32>, tensor<2x2x3xi32>) -> tensor<2x2x2xi32>
    %6 = stablehlo.convert %5 : (tensor<2x2x2xi32>) -> tensor<2x2x2xi64>
    %c_1 = stablehlo.constant dense<1099511620> : tensor<2x2x2xi64>
    %7 = stablehlo.multiply %6, %c_1 : tensor<2x2x2xi64>
    %c_2 = stablehlo.constant dense<1073741824> : tensor<2x2x2xi64>
    %8 = stablehlo.add %7, %c_2 : tensor<2x2x2xi64>
    %c_3 = stablehlo.constant dense<31> : tensor<2x2x2xi64>
    %9 = "stablehlo.shift_right_arithmetic"(%8, %c_3) : (tensor<2x2x2xi64>, tensor<2x2x2xi64>) -> tensor<2x2x2xi64>
    %c_4 = stablehlo.constant dense<63> : tensor<2x2x2xi64>
    %10 = "stablehlo.shift_right_arithmetic"(%9, %c_4) : (tensor<2x2x2xi64>, tensor<2x2x2xi64>) -> tensor<2x2x2xi64>
    %c_5 = stablehlo.constant dense<64> : tensor<2x2x2xi64>
    %11 = stablehlo.add %10, %c_5 : tensor<2x2x2xi64>
    %12 = stablehlo.add %9, %11 : tensor<2x2x2xi64>
    %c_6 = stablehlo.constant dense<7> : tensor<2x2x2xi64>
    %13 = "stablehlo.shift_right_arithmetic"(%12, %c_6) : (tensor<2x2x2xi64>, tensor<2x2x2xi64>) -> tensor<2x2x2xi64>
    %c_7 = stablehlo.constant dense<-128> : tensor<i64>
    %c_8 = stablehlo.constant dense<127> : tensor<i64>
    %14 = stablehlo.clamp %c_7, %13, %c_8 : (tensor<i64>, tensor<2x2x2xi64>, tensor<i64>) -> tensor<2x2x2xi64>
    %15 = stablehlo.convert %14 : (tensor<2x2x2xi64>) -> tensor<2x2x2xi8>
    return %15 : tensor<2x2x2xi8>
  }
}

// -----

// + AVERAGE_POOL_2D i8[1,3,3,1]@0.1/3 -> i8[1,2,2,1]@0.1/3 Pool2DOptions stride_w=2 stride_h=2 filter_width=2 filter_height=2 fused_activation_function=RELU
module {
  func.func @main(%arg0: tensor<1x3x3x1xi8>) -> tensor<1x2x2x1xi8> {
    %0 = stablehlo.convert %arg0 : (tensor<1x3x3x1xi8>) -> tensor<1x3x3x1xi32>
    %c = stablehlo.constant dense<1> : tensor<1x3x3x1xi32>
    %c_0 = stablehlo.constant dense<0> : tensor<i32>
    %1 = call @stored_0(%c) {mhlo.frontend_attributes = {inlineable = "false"}} : (tensor<1x3x3x1xi32>) -> tensor<1x3x3x1xi32>
    %2 = "stablehlo.reduce_window"(%1, %c_0) <{padding = dense<[[0, 0], [0, 1], [0, 1], [0, 0]]> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>}> ({
    ^bb0(%arg1: tensor<i32>, %arg2: tensor<i32>):
      %12 = stablehlo.add %arg1, %arg2 : tensor<i32>
      stablehlo.return %12 : tensor<i32>
    }) : (tensor<1x3x3x1xi32>, tensor<i32>) -> tensor<1x2x2x1xi32>
    %3 = call @stored_0(%0) {mhlo.frontend_attributes = {inlineable = "false"}} : (tensor<1x3x3x1xi32>) -> tensor<1x3x3x1xi32>
    %4 = "stablehlo.reduce_window"(%3, %c_0) <{padding = dense<[[0, 0], [0, 1], [0, 1], [0, 0]]> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>}> ({
    ^bb0(%arg1: tensor<i32>, %arg2: tensor<i32>):
      %12 = stablehlo.add %arg1, %arg2 : tensor<i32>
      stablehlo.return %12 : tensor<i32>
    }) : (tensor<1x3x3x1xi32>, tensor<i32>) -> tensor<1x2x2x1xi32>
    %5 = "stablehlo.sign"(%4) : (tensor<1x2x2x1xi32>) -> tensor<1x2x2x1xi32>
    %c_1 = stablehlo.constant dense<1> : tensor<1x2x2x1xi32>
    %6 = "stablehlo.shift_right_arithmetic"(%2, %c_1) : (tensor<1x2x2x1xi32>, tensor<1x2x2x1xi32>) -> tensor<1x2x2x1xi32>
    %7 = stablehlo.multiply %5, %6 : tensor<1x2x2x1xi32>
    %8 = stablehlo.add %4, %7 : tensor<1x2x2x1xi32>
    %9 = stablehlo.divide %8, %2 : tensor<1x2x2x1xi32>
    %10 = stablehlo.convert %9 : (tensor<1x2x2x1xi32>) -> tensor<1x2x2x1xi8>
    %c_2 = stablehlo.constant dense<3> : tensor<i8>
    %c_3 = stablehlo.constant dense<127> : tensor<i8>
    %11 = stablehlo.clamp %c_2, %10, %c_3 : (tensor<i8>, tensor<1x2x2x1xi8>, tensor<i8>) -> tensor<1x2x2x1xi8>
    return %11 : tensor<1x2x2x1xi8>
  }
  func.func private @stored_0(%arg0: tensor<1x3x3x1xi32>) -> tensor<1x3x3x1xi32> {
    return %arg0 : tensor<1x3x3x1xi32>
  }
}

// -----

// - BATCH_MATMUL i8[2,2]@0.1 i8[2,2]@0.1,0.2=1 -> i8[2,2]@0.5 BatchMatMulOptions
// error: cannot convert to StableHLO: BATCH_MATMUL (subgraph 0, operator 0): rhs has a scale for each channel, which needs a delegate; LiteRT's own kernel gives zeros
