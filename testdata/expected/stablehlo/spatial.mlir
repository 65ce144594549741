// + RESIZE_BILINEAR f32[1,2,2,3] i32[2]=4,5 -> f32[1,4,5,3] ResizeBilinearOptions align_corners=true
module {
  func.func @main(%arg0: tensor<1x2x2x3xf32>) -> tensor<1x4x5x3xf32> {
    %c = stablehlo.constant dense<[0, 0, 0, 1]> : tensor<4xi32>
    %cst = stablehlo.constant dense<[[[1.000000e+00]], [[0.666666627]], [[0.333333313]], [[1.000000e+00]]]> : tensor<4x1x1xf32>
    %c_0 = stablehlo.constant dense<[0, 1, 1, 1]> : tensor<4xi32>
    %cst_1 = stablehlo.constant dense<[[[0.000000e+00]], [[0.333333343]], [[0.666666686]], [[0.000000e+00]]]> : tensor<4x1x1xf32>
    %c_2 = stablehlo.constant dense<[0, 0, 0, 0, 1]> : tensor<5xi32>
    %cst_3 = stablehlo.constant dense<[[1.000000e+00], [7.500000e-01], [5.000000e-01], [2.500000e-01], [1.000000e+00]]> : tensor<5x1xf32>
    %c_4 = stablehlo.constant dense<[0, 1, 1, 1, 1]> : tensor<5xi32>
    %cst_5 = stablehlo.constant dense<[[0.000000e+00], [2.500000e-01], [5.000000e-01], [7.500000e-01], [0.000000e+00]]> : tensor<5x1xf32>
    %0 = stablehlo.reshape %c : (tensor<4xi32>) -> tensor<4x1xi32>
    %1 = "stablehlo.gather"(%arg0, %0) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 2, 3], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 1, 2, 3>}> : (tensor<1x2x2x3xf32>, tensor<4x1xi32>) -> tensor<1x4x2x3xf32>
    %2 = stablehlo.reshape %c_0 : (tensor<4xi32>) -> tensor<4x1xi32>
    %3 = "stablehlo.gather"(%arg0, %2) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 2, 3], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 1, 2, 3>}> : (tensor<1x2x2x3xf32>, tensor<4x1xi32>) -> tensor<1x4x2x3xf32>
    %4 = stablehlo.reshape %c_2 : (tensor<5xi32>) -> tensor<5x1xi32>
    %5 = "stablehlo.gather"(%1, %4) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1, 3], collapsed_slice_dims = [2], start_index_map = [2], index_vector_dim = 1>, slice_sizes = array<i64: 1, 4, 1, 3>}> : (tensor<1x4x2x3xf32>, tensor<5x1xi32>) -> tensor<1x4x5x3xf32>
    %6 = stablehlo.broadcast_in_dim %cst, dims = [1, 2, 3] : (tensor<4x1x1xf32>) -> tensor<1x4x5x3xf32>
    %7 = stablehlo.multiply %5, %6 : tensor<1x4x5x3xf32>
    %8 = stablehlo.broadcast_in_dim %cst_3, dims = [2, 3] : (tensor<5x1xf32>) -> tensor<1x4x5x3xf32>
    %9 = stablehlo.multiply %7, %8 : tensor<1x4x5x3xf32>
    %10 = stablehlo.reshape %c_2 : (tensor<5xi32>) -> tensor<5x1xi32>
    %11 = "stablehlo.gather"(%3, %10) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1, 3], collapsed_slice_dims = [2], start_index_map = [2], index_vector_dim = 1>, slice_sizes = array<i64: 1, 4, 1, 3>}> : (tensor<1x4x2x3xf32>, tensor<5x1xi32>) -> tensor<1x4x5x3xf32>
    %12 = stablehlo.broadcast_in_dim %cst_1, dims = [1, 2, 3] : (tensor<4x1x1xf32>) -> tensor<1x4x5x3xf32>
    %13 = stablehlo.multiply %11, %12 : tensor<1x4x5x3xf32>
    %14 = stablehlo.broadcast_in_dim %cst_3, dims = [2, 3] : (tensor<5x1xf32>) -> tensor<1x4x5x3xf32>
    %15 = stablehlo.multiply %13, %14 : tensor<1x4x5x3xf32>
    %16 = stablehlo.add %9, %15 : tensor<1x4x5x3xf32>
    %17 = stablehlo.reshape %c_4 : (tensor<5xi32>) -> tensor<5x1xi32>
    %18 = "stablehlo.gather"(%1, %17) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1, 3], collapsed_slice_dims = [2], start_index_map = [2], index_vector_dim = 1>, slice_sizes = array<i64: 1, 4, 1, 3>}> : (tensor<1x4x2x3xf32>, tensor<5x1xi32>) -> tensor<1x4x5x3xf32>
    %19 = stablehlo.broadcast_in_dim %cst, dims = [1, 2, 3] : (tensor<4x1x1xf32>) -> tensor<1x4x5x3xf32>
    %20 = stablehlo.multiply %18, %19 : tensor<1x4x5x3xf32>
    %21 = stablehlo.broadcast_in_dim %cst_5, dims = [2, 3] : (tensor<5x1xf32>) -> tensor<1x4x5x3xf32>
    %22 = stablehlo.multiply %20, %21 : tensor<1x4x5x3xf32>
    %23 = stablehlo.add %16, %22 : tensor<1x4x5x3xf32>
    %24 = stablehlo.reshape %c_4 : (tensor<5xi32>) -> tensor<5x1xi32>
    %25 = "stablehlo.gather"(%3, %24) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1, 3], collapsed_slice_dims = [2], start_index_map = [2], index_vector_dim = 1>, slice_sizes = array<i64: 1, 4, 1, 3>}> : (tensor<1x4x2x3xf32>, tensor<5x1xi32>) -> tensor<1x4x5x3xf32>
    %26 = stablehlo.broadcast_in_dim %cst_1, dims = [1, 2, 3] : (tensor<4x1x1xf32>) -> tensor<1x4x5x3xf32>
    %27 = stablehlo.multiply %25, %26 : tensor<1x4x5x3xf32>
    %28 = stablehlo.broadcast_in_dim %cst_5, dims = [2, 3] : (tensor<5x1xf32>) -> tensor<1x4x5x3xf32>
    %29 = stablehlo.multiply %27, %28 : tensor<1x4x5x3xf32>
    %30 = stablehlo.add %23, %29 : tensor<1x4x5x3xf32>
    return %30 : tensor<1x4x5x3xf32>
  }
}

// -----

// + RESIZE_NEAREST_NEIGHBOR f32[1,2,2,3] i32[2]=4,5 -> f32[1,4,5,3]
module {
  func.func @main(%arg0: tensor<1x2x2x3xf32>) -> tensor<1x4x5x3xf32> {
    %c = stablehlo.constant dense<[0, 0, 1, 1]> : tensor<4xi32>
    %0 = stablehlo.reshape %c : (tensor<4xi32>) -> tensor<4x1xi32>
    %1 = "stablehlo.gather"(%arg0, %0) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 2, 3], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 1, 2, 3>}> : (tensor<1x2x2x3xf32>, tensor<4x1xi32>) -> tensor<1x4x2x3xf32>
    %c_0 = stablehlo.constant dense<[0, 0, 0, 1, 1]> : tensor<5xi32>
    %2 = stablehlo.reshape %c_0 : (tensor<5xi32>) -> tensor<5x1xi32>
    %3 = "stablehlo.gather"(%1, %2) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1, 3], collapsed_slice_dims = [2], start_index_map = [2], index_vector_dim = 1>, slice_sizes = array<i64: 1, 4, 1, 3>}> : (tensor<1x4x2x3xf32>, tensor<5x1xi32>) -> tensor<1x4x5x3xf32>
    return %3 : tensor<1x4x5x3xf32>
  }
}

// -----

// + DEPTH_TO_SPACE f32[1,2,3,8] -> f32[1,4,6,2] DepthToSpaceOptions block_size=2
module {
  func.func @main(%arg0: tensor<1x2x3x8xf32>) -> tensor<1x4x6x2xf32> {
    %0 = stablehlo.reshape %arg0 : (tensor<1x2x3x8xf32>) -> tensor<1x2x3x2x2x2xf32>
    %1 = stablehlo.transpose %0, dims = [0, 1, 3, 2, 4, 5] : (tensor<1x2x3x2x2x2xf32>) -> tensor<1x2x2x3x2x2xf32>
    %2 = stablehlo.reshape %1 : (tensor<1x2x2x3x2x2xf32>) -> tensor<1x4x6x2xf32>
    return %2 : tensor<1x4x6x2xf32>
  }
}

// -----

// + SPACE_TO_DEPTH f32[1,4,6,2] -> f32[1,2,3,8] SpaceToDepthOptions block_size=2
module {
  func.func @main(%arg0: tensor<1x4x6x2xf32>) -> tensor<1x2x3x8xf32> {
    %0 = stablehlo.reshape %arg0 : (tensor<1x4x6x2xf32>) -> tensor<1x2x2x3x2x2xf32>
    %1 = stablehlo.transpose %0, dims = [0, 1, 3, 2, 4, 5] : (tensor<1x2x2x3x2x2xf32>) -> tensor<1x2x3x2x2x2xf32>
    %2 = stablehlo.reshape %1 : (tensor<1x2x3x2x2x2xf32>) -> tensor<1x2x3x8xf32>
    return %2 : tensor<1x2x3x8xf32>
  }
}

// -----

// + SPACE_TO_BATCH_ND f32[1,3,4,2] i32[2]=2 i32[2,2]=0,1,0,0 -> f32[4,2,2,2]
module {
  func.func @main(%arg0: tensor<1x3x4x2xf32>) -> tensor<4x2x2x2xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.pad %arg0, %cst, low = [0, 0, 0, 0], high = [0, 1, 0, 0], interior = [0, 0, 0, 0] : (tensor<1x3x4x2xf32>, tensor<f32>) -> tensor<1x4x4x2xf32>
    %1 = stablehlo.reshape %0 : (tensor<1x4x4x2xf32>) -> tensor<1x2x2x2x2x2xf32>
    %2 = stablehlo.transpose %1, dims = [2, 4, 0, 1, 3, 5] : (tensor<1x2x2x2x2x2xf32>) -> tensor<2x2x1x2x2x2xf32>
    %3 = stablehlo.reshape %2 : (tensor<2x2x1x2x2x2xf32>) -> tensor<4x2x2x2xf32>
    return %3 : tensor<4x2x2x2xf32>
  }
}

// -----

// + BATCH_TO_SPACE_ND f32[4,2,2,2] i32[2]=2 i32[2,2]=0,1,0,0 -> f32[1,3,4,2]
module {
  func.func @main(%arg0: tensor<4x2x2x2xf32>) -> tensor<1x3x4x2xf32> {
    %0 = stablehlo.reshape %arg0 : (tensor<4x2x2x2xf32>) -> tensor<2x2x1x2x2x2xf32>
    %1 = stablehlo.transpose %0, dims = [2, 3, 0, 4, 1, 5] : (tensor<2x2x1x2x2x2xf32>) -> tensor<1x2x2x2x2x2xf32>
    %2 = stablehlo.reshape %1 : (tensor<1x2x2x2x2x2xf32>) -> tensor<1x4x4x2xf32>
    %3 = stablehlo.slice %2 [0:1, 0:3, 0:4, 0:2] : (tensor<1x4x4x2xf32>) -> tensor<1x3x4x2xf32>
    return %3 : tensor<1x3x4x2xf32>
  }
}

// -----

// + RFFT2D f32[3,4,8] i32[2]=4,8 -> c64[3,4,5]
module {
  func.func @main(%arg0: tensor<3x4x8xf32>) -> tensor<3x4x5xcomplex<f32>> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = "stablehlo.fft"(%arg0) {fft_length = array<i64: 4, 8>, fft_type = #stablehlo<fft_type RFFT>} : (tensor<3x4x8xf32>) -> tensor<3x4x5xcomplex<f32>>
    return %0 : tensor<3x4x5xcomplex<f32>>
  }
}

// -----

// + RESIZE_BILINEAR i8[1,2,2,1]@0.1 i32[2]=3,5 -> i8[1,3,5,1]@0.1 ResizeBilinearOptions half_pixel_centers=true
module {
  func.func @main(%arg0: tensor<1x2x2x1xi8>) -> tensor<1x3x5x1xi8> {
    %c = stablehlo.constant dense<[0, 0, 1]> : tensor<3xi32>
    %c_0 = stablehlo.constant dense<[[[1195]], [[512]], [[853]]]> : tensor<3x1x1xi64>
    %c_1 = stablehlo.constant dense<[0, 1, 1]> : tensor<3xi32>
    %c_2 = stablehlo.constant dense<[[[-171]], [[512]], [[171]]]> : tensor<3x1x1xi64>
    %c_3 = stablehlo.constant dense<[0, 0, 0, 0, 1]> : tensor<5xi32>
    %c_4 = stablehlo.constant dense<[[1331], [921], [511], [101], [715]]> : tensor<5x1xi64>
    %c_5 = stablehlo.constant dense<[0, 1, 1, 1, 1]> : tensor<5xi32>
    %c_6 = stablehlo.constant dense<[[-307], [103], [513], [923], [309]]> : tensor<5x1xi64>
    %0 = stablehlo.convert %arg0 : (tensor<1x2x2x1xi8>) -> tensor<1x2x2x1xi64>
    %1 = stablehlo.reshape %c : (tensor<3xi32>) -> tensor<3x1xi32>
    %2 = "stablehlo.gather"(%0, %1) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 2, 3], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 1, 2, 1>}> : (tensor<1x2x2x1xi64>, tensor<3x1xi32>) -> tensor<1x3x2x1xi64>
    %3 = stablehlo.convert %arg0 : (tensor<1x2x2x1xi8>) -> tensor<1x2x2x1xi64>
    %4 = stablehlo.reshape %c_1 : (tensor<3xi32>) -> tensor<3x1xi32>
    %5 = "stablehlo.gather"(%3, %4) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 2, 3], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 1, 2, 1>}> : (tensor<1x2x2x1xi64>, tensor<3x1xi32>) -> tensor<1x3x2x1xi64>
    %6 = stablehlo.reshape %c_3 : (tensor<5xi32>) -> tensor<5x1xi32>
    %7 = "stablehlo.gather"(%2, %6) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1, 3], collapsed_slice_dims = [2], start_index_map = [2], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3, 1, 1>}> : (tensor<1x3x2x1xi64>, tensor<5x1xi32>) -> tensor<1x3x5x1xi64>
    %8 = stablehlo.broadcast_in_dim %c_0, dims = [1, 2, 3] : (tensor<3x1x1xi64>) -> tensor<1x3x5x1xi64>
    %9 = stablehlo.multiply %7, %8 : tensor<1x3x5x1xi64>
    %10 = stablehlo.broadcast_in_dim %c_4, dims = [2, 3] : (tensor<5x1xi64>) -> tensor<1x3x5x1xi64>
    %11 = stablehlo.multiply %9, %10 : tensor<1x3x5x1xi64>
    %12 = stablehlo.reshape %c_3 : (tensor<5xi32>) -> tensor<5x1xi32>
    %13 = "stablehlo.gather"(%5, %12) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1, 3], collapsed_slice_dims = [2], start_index_map = [2], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3, 1, 1>}> : (tensor<1x3x2x1xi64>, tensor<5x1xi32>) -> tensor<1x3x5x1xi64>
    %14 = stablehlo.broadcast_in_dim %c_2, dims = [1, 2, 3] : (tensor<3x1x1xi64>) -> tensor<1x3x5x1xi64>
    %15 = stablehlo.multiply %13, %14 : tensor<1x3x5x1xi64>
    %16 = stablehlo.broadcast_in_dim %c_4, dims = [2, 3] : (tensor<5x1xi64>) -> tensor<1x3x5x1xi64>
    %17 = stablehlo.multiply %15, %16 : tensor<1x3x5x1xi64>
    %18 = stablehlo.add %11, %17 : tensor<1x3x5x1xi64>
    %19 = stablehlo.reshape %c_5 : (tensor<5xi32>) -> tensor<5x1xi32>
    %20 = "stablehlo.gather"(%2, %19) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1, 3], collapsed_slice_dims = [2], start_index_map = [2], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3, 1, 1>}> : (tensor<1x3x2x1xi64>, tensor<5x1xi32>) -> tensor<1x3x5x1xi64>
    %21 = stablehlo.broadcast_in_dim %c_0, dims = [1, 2, 3] : (tensor<3x1x1xi64>) -> tensor<1x3x5x1xi64>
    %22 = stablehlo.multiply %20, %21 : tensor<1x3x5x1xi64>
    %23 = stablehlo.broadcast_in_dim %c_6, dims = [2, 3] : (tensor<5x1xi64>) -> tensor<1x3x5x1xi64>
    %24 = stablehlo.multiply %22, %23 : tensor<1x3x5x1xi64>
    %25 = stablehlo.add %18, %24 : tensor<1x3x5x1xi64>
    %26 = stablehlo.reshape %c_5 : (tensor<5xi32>) -> tensor<5x1xi32>
    %27 = "stablehlo.gather"(%5, %26) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1, 3], collapsed_slice_dims = [2], start_index_map = [2], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3, 1, 1>}> : (tensor<1x3x2x1xi64>, tensor<5x1xi32>) -> tensor<1x3x5x1xi64>
    %28 = stablehlo.broadcast_in_dim %c_2, dims = [1, 2, 3] : (tensor<3x1x1xi64>) -> tensor<1x3x5x1xi64>
    %29 = stablehlo.multiply %27, %28 : tensor<1x3x5x1xi64>
    %30 = stablehlo.broadcast_in_dim %c_6, dims = [2, 3] : (tensor<5x1xi64>) -> tensor<1x3x5x1xi64>
    %31 = stablehlo.multiply %29, %30 : tensor<1x3x5x1xi64>
    %32 = stablehlo.add %25, %31 : tensor<1x3x5x1xi64>
    %c_7 = stablehlo.constant dense<63> : tensor<1x3x5x1xi64>
    %33 = "stablehlo.shift_right_arithmetic"(%32, %c_7) : (tensor<1x3x5x1xi64>, tensor<1x3x5x1xi64>) -> tensor<1x3x5x1xi64>
    %c_8 = stablehlo.constant dense<524288> : tensor<1x3x5x1xi64>
    %34 = stablehlo.add %33, %c_8 : tensor<1x3x5x1xi64>
    %35 = stablehlo.add %32, %34 : tensor<1x3x5x1xi64>
    %c_9 = stablehlo.constant dense<20> : tensor<1x3x5x1xi64>
    %36 = "stablehlo.shift_right_arithmetic"(%35, %c_9) : (tensor<1x3x5x1xi64>, tensor<1x3x5x1xi64>) -> tensor<1x3x5x1xi64>
    %37 = stablehlo.convert %36 : (tensor<1x3x5x1xi64>) -> tensor<1x3x5x1xi8>
    return %37 : tensor<1x3x5x1xi8>
  }
}

// -----

// + RESIZE_BILINEAR u8[1,2,2,1]@0.1 i32[2]=3,5 -> u8[1,3,5,1]@0.1 ResizeBilinearOptions align_corners=true
module {
  func.func @main(%arg0: tensor<1x2x2x1xui8>) -> tensor<1x3x5x1xui8> {
    %c = stablehlo.constant dense<[0, 0, 1]> : tensor<3xi32>
    %cst = stablehlo.constant dense<[[[1.000000e+00]], [[5.000000e-01]], [[1.000000e+00]]]> : tensor<3x1x1xf32>
    %c_0 = stablehlo.constant dense<[0, 1, 1]> : tensor<3xi32>
    %cst_1 = stablehlo.constant dense<[[[0.000000e+00]], [[5.000000e-01]], [[0.000000e+00]]]> : tensor<3x1x1xf32>
    %c_2 = stablehlo.constant dense<[0, 0, 0, 0, 1]> : tensor<5xi32>
    %cst_3 = stablehlo.constant dense<[[1.000000e+00], [7.500000e-01], [5.000000e-01], [2.500000e-01], [1.000000e+00]]> : tensor<5x1xf32>
    %c_4 = stablehlo.constant dense<[0, 1, 1, 1, 1]> : tensor<5xi32>
    %cst_5 = stablehlo.constant dense<[[0.000000e+00], [2.500000e-01], [5.000000e-01], [7.500000e-01], [0.000000e+00]]> : tensor<5x1xf32>
    %0 = stablehlo.convert %arg0 : (tensor<1x2x2x1xui8>) -> tensor<1x2x2x1xf32>
    %1 = stablehlo.reshape %c : (tensor<3xi32>) -> tensor<3x1xi32>
    %2 = "stablehlo.gather"(%0, %1) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 2, 3], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 1, 2, 1>}> : (tensor<1x2x2x1xf32>, tensor<3x1xi32>) -> tensor<1x3x2x1xf32>
    %3 = stablehlo.convert %arg0 : (tensor<1x2x2x1xui8>) -> tensor<1x2x2x1xf32>
    %4 = stablehlo.reshape %c_0 : (tensor<3xi32>) -> tensor<3x1xi32>
    %5 = "stablehlo.gather"(%3, %4) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 2, 3], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 1, 2, 1>}> : (tensor<1x2x2x1xf32>, tensor<3x1xi32>) -> tensor<1x3x2x1xf32>
    %6 = stablehlo.reshape %c_2 : (tensor<5xi32>) -> tensor<5x1xi32>
    %7 = "stablehlo.gather"(%2, %6) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1, 3], collapsed_slice_dims = [2], start_index_map = [2], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3, 1, 1>}> : (tensor<1x3x2x1xf32>, tensor<5x1xi32>) -> tensor<1x3x5x1xf32>
    %8 = stablehlo.broadcast_in_dim %cst, dims = [1, 2, 3] : (tensor<3x1x1xf32>) -> tensor<1x3x5x1xf32>
    %9 = stablehlo.multiply %7, %8 : tensor<1x3x5x1xf32>
    %10 = stablehlo.broadcast_in_dim %cst_3, dims = [2, 3] : (tensor<5x1xf32>) -> tensor<1x3x5x1xf32>
    %11 = stablehlo.multiply %9, %10 : tensor<1x3x5x1xf32>
    %cst_6 = stablehlo.constant dense<1.024000e+03> : tensor<1x3x5x1xf32>
    %12 = stablehlo.minimum %11, %cst_6 : tensor<1x3x5x1xf32>
    %13 = stablehlo.reshape %c_2 : (tensor<5xi32>) -> tensor<5x1xi32>
    %14 = "stablehlo.gather"(%5, %13) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1, 3], collapsed_slice_dims = [2], start_index_map = [2], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3, 1, 1>}> : (tensor<1x3x2x1xf32>, tensor<5x1xi32>) -> tensor<1x3x5x1xf32>
    %15 = stablehlo.broadcast_in_dim %cst_1, dims = [1, 2, 3] : (tensor<3x1x1xf32>) -> tensor<1x3x5x1xf32>
    %16 = stablehlo.multiply %14, %15 : tensor<1x3x5x1xf32>
    %17 = stablehlo.broadcast_in_dim %cst_3, dims = [2, 3] : (tensor<5x1xf32>) -> tensor<1x3x5x1xf32>
    %18 = stablehlo.multiply %16, %17 : tensor<1x3x5x1xf32>
    %19 = stablehlo.minimum %18, %cst_6 : tensor<1x3x5x1xf32>
    %20 = stablehlo.add %12, %19 : tensor<1x3x5x1xf32>
    %21 = stablehlo.reshape %c_4 : (tensor<5xi32>) -> tensor<5x1xi32>
    %22 = "stablehlo.gather"(%2, %21) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1, 3], collapsed_slice_dims = [2], start_index_map = [2], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3, 1, 1>}> : (tensor<1x3x2x1xf32>, tensor<5x1xi32>) -> tensor<1x3x5x1xf32>
    %23 = stablehlo.broadcast_in_dim %cst, dims = [1, 2, 3] : (tensor<3x1x1xf32>) -> tensor<1x3x5x1xf32>
    %24 = stablehlo.multiply %22, %23 : tensor<1x3x5x1xf32>
    %25 = stablehlo.broadcast_in_dim %cst_5, dims = [2, 3] : (tensor<5x1xf32>) -> tensor<1x3x5x1xf32>
    %26 = stablehlo.multiply %24, %25 : tensor<1x3x5x1xf32>
    %27 = stablehlo.minimum %26, %cst_6 : tensor<1x3x5x1xf32>
    %28 = stablehlo.add %20, %27 : tensor<1x3x5x1xf32>
    %29 = stablehlo.reshape %c_4 : (tensor<5xi32>) -> tensor<5x1xi32>
    %30 = "stablehlo.gather"(%5, %29) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1, 3], collapsed_slice_dims = [2], start_index_map = [2], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3, 1, 1>}> : (tensor<1x3x2x1xf32>, tensor<5x1xi32>) -> tensor<1x3x5x1xf32>
    %31 = stablehlo.broadcast_in_dim %cst_1, dims = [1, 2, 3] : (tensor<3x1x1xf32>) -> tensor<1x3x5x1xf32>
    %32 = stablehlo.multiply %30, %31 : tensor<1x3x5x1xf32>
    %33 = stablehlo.broadcast_in_dim %cst_5, dims = [2, 3] : (tensor<5x1xf32>) -> tensor<1x3x5x1xf32>
    %34 = stablehlo.multiply %32, %33 : tensor<1x3x5x1xf32>
    %35 = stablehlo.minimum %34, %cst_6 : tensor<1x3x5x1xf32>
    %36 = stablehlo.add %28, %35 : tensor<1x3x5x1xf32>
    %cst_7 = stablehlo.constant dense<5.000000e-01> : tensor<1x3x5x1xf32>
    %37 = stablehlo.add %36, %cst_7 : tensor<1x3x5x1xf32>
    %38 = stablehlo.convert %37 : (tensor<1x3x5x1xf32>) -> tensor<1x3x5x1xi32>
    %39 = stablehlo.convert %38 : (tensor<1x3x5x1xi32>) -> tensor<1x3x5x1xui8>
    return %39 : tensor<1x3x5x1xui8>
  }
}
