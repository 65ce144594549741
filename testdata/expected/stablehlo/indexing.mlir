// + GATHER f32[2,5,3] i32[2,4] -> f32[2,4,3] GatherOptions axis=1 batch_dims=1
module {
  func.func @main(%arg0: tensor<2x5x3xf32>, %arg1: tensor<2x4xi32>) -> tensor<2x4x3xf32> {
    %0 = stablehlo.iota dim = 0 : tensor<2x4x1xi32>
    %1 = stablehlo.reshape %arg1 : (tensor<2x4xi32>) -> tensor<2x4x1xi32>
    %2 = stablehlo.reshape %arg0 : (tensor<2x5x3xf32>) -> tensor<2x1x5x3xf32>
    %3 = stablehlo.concatenate %0, %1, dim = 2 : (tensor<2x4x1xi32>, tensor<2x4x1xi32>) -> tensor<2x4x2xi32>
    %4 = "stablehlo.gather"(%2, %3) <{dimension_numbers = #stablehlo.gather<offset_dims = [1, 3], collapsed_slice_dims = [0, 2], start_index_map = [0, 2], index_vector_dim = 2>, slice_sizes = array<i64: 1, 1, 1, 3>}> : (tensor<2x1x5x3xf32>, tensor<2x4x2xi32>) -> tensor<2x1x4x3xf32>
    %5 = stablehlo.reshape %4 : (tensor<2x1x4x3xf32>) -> tensor<2x4x3xf32>
    return %5 : tensor<2x4x3xf32>
  }
}

// -----

// + GATHER_ND f32[2,3,4] i32[5,2] -> f32[5,4]
module {
  func.func @main(%arg0: tensor<2x3x4xf32>, %arg1: tensor<5x2xi32>) -> tensor<5x4xf32> {
    %0 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0, 1], start_index_map = [0, 1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 1, 4>}> : (tensor<2x3x4xf32>, tensor<5x2xi32>) -> tensor<5x4xf32>
    return %0 : tensor<5x4xf32>
  }
}

// -----

// + SCATTER_ND i32[2,1] f32[2,3] i32[2]=4,3 -> f32[4,3]
module {
  func.func @main(%arg0: tensor<2x1xi32>, %arg1: tensor<2x3xf32>) -> tensor<4x3xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<4x3xf32>
    %0 = "stablehlo.scatter"(%cst, %arg0, %arg1) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
    ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
      %1 = stablehlo.add %arg2, %arg3 : tensor<f32>
      stablehlo.return %1 : tensor<f32>
    }) : (tensor<4x3xf32>, tensor<2x1xi32>, tensor<2x3xf32>) -> tensor<4x3xf32>
    return %0 : tensor<4x3xf32>
  }
}

// -----

// + SPARSE_TO_DENSE i32[3,2] i32[2]=4,5 f32[3] f32[] -> f32[4,5]
module {
  func.func @main(%arg0: tensor<3x2xi32>, %arg1: tensor<3xf32>, %arg2: tensor<f32>) -> tensor<4x5xf32> {
    %0 = stablehlo.broadcast_in_dim %arg2, dims = [] : (tensor<f32>) -> tensor<4x5xf32>
    %1 = "stablehlo.scatter"(%0, %arg0, %arg1) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [], inserted_window_dims = [0, 1], scatter_dims_to_operand_dims = [0, 1], index_vector_dim = 1>}> ({
    ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
      stablehlo.return %arg4 : tensor<f32>
    }) : (tensor<4x5xf32>, tensor<3x2xi32>, tensor<3xf32>) -> tensor<4x5xf32>
    return %1 : tensor<4x5xf32>
  }
}

// -----

// + ONE_HOT i32[2] i32[]=3 f32[]=1 f32[]=0 -> f32[3,2] OneHotOptions axis=0
module {
  func.func @main(%arg0: tensor<2xi32>) -> tensor<3x2xf32> {
    %0 = stablehlo.reshape %arg0 : (tensor<2xi32>) -> tensor<1x2xi32>
    %1 = stablehlo.iota dim = 0 : tensor<3x2xi32>
    %2 = stablehlo.broadcast_in_dim %0, dims = [0, 1] : (tensor<1x2xi32>) -> tensor<3x2xi32>
    %3 = stablehlo.compare EQ, %2, %1 : (tensor<3x2xi32>, tensor<3x2xi32>) -> tensor<3x2xi1>
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %4 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<3x2xf32>
    %5 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<3x2xf32>
    %6 = stablehlo.select %3, %4, %5 : tensor<3x2xi1>, tensor<3x2xf32>
    return %6 : tensor<3x2xf32>
  }
}

// -----

// + EMBEDDING_LOOKUP i32[2] i8[4,3]@1=1 -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2xi32>) -> tensor<2x3xf32> {
    %c = stablehlo.constant dense<1> : tensor<4x3xi8>
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %0 = stablehlo.reshape %arg0 : (tensor<2xi32>) -> tensor<2x1xi32>
    %1 = "stablehlo.gather"(%c, %0) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>}> : (tensor<4x3xi8>, tensor<2x1xi32>) -> tensor<2x3xi8>
    %2 = call @dequantize_0(%1, %cst) : (tensor<2x3xi8>, tensor<f32>) -> tensor<2x3xf32>
    return %2 : tensor<2x3xf32>
  }
  func.func private @dequantize_0(%arg0: tensor<2x3xi8>, %arg1: tensor<f32>) -> tensor<2x3xf32> {
    %0 = stablehlo.convert %arg0 : (tensor<2x3xi8>) -> tensor<2x3xf32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<f32>) -> tensor<2x3xf32>
    %2 = stablehlo.multiply %0, %1 : tensor<2x3xf32>
    return %2 : tensor<2x3xf32>
  }
}

// -----

// + HASHTABLE_LOOKUP i32[2] i32[3] f32[3,4] -> f32[2,4] u8[2]
module {
  func.func @main(%arg0: tensor<2xi32>, %arg1: tensor<3xi32>, %arg2: tensor<3x4xf32>) -> (tensor<2x4xf32>, tensor<2xui8>) {
    %c = stablehlo.constant dense<0> : tensor<2xi32>
    %c_0 = stablehlo.constant dense<3> : tensor<2xi32>
    %0 = stablehlo.add %c, %c_0 : tensor<2xi32>
    %c_1 = stablehlo.constant dense<1> : tensor<2xi32>
    %1 = "stablehlo.shift_right_arithmetic"(%0, %c_1) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    %2 = stablehlo.reshape %1 : (tensor<2xi32>) -> tensor<2x1xi32>
    %3 = "stablehlo.gather"(%arg1, %2) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<3xi32>, tensor<2x1xi32>) -> tensor<2xi32>
    %4 = stablehlo.compare LT, %3, %arg0 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
    %5 = stablehlo.add %1, %c_1 : tensor<2xi32>
    %6 = stablehlo.select %4, %5, %c : tensor<2xi1>, tensor<2xi32>
    %7 = stablehlo.compare GT, %3, %arg0 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
    %8 = stablehlo.select %7, %1, %c_0 : tensor<2xi1>, tensor<2xi32>
    %9 = stablehlo.add %6, %8 : tensor<2xi32>
    %10 = "stablehlo.shift_right_arithmetic"(%9, %c_1) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    %11 = stablehlo.compare LT, %6, %8 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
    %12 = stablehlo.reshape %10 : (tensor<2xi32>) -> tensor<2x1xi32>
    %13 = "stablehlo.gather"(%arg1, %12) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<3xi32>, tensor<2x1xi32>) -> tensor<2xi32>
    %14 = stablehlo.compare EQ, %13, %arg0 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
    %15 = stablehlo.and %11, %14 : tensor<2xi1>
    %16 = stablehlo.reshape %10 : (tensor<2xi32>) -> tensor<2x1xi32>
    %17 = "stablehlo.gather"(%arg2, %16) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 4>}> : (tensor<3x4xf32>, tensor<2x1xi32>) -> tensor<2x4xf32>
    %18 = stablehlo.broadcast_in_dim %15, dims = [0] : (tensor<2xi1>) -> tensor<2x4xi1>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<2x4xf32>
    %19 = stablehlo.select %18, %17, %cst : tensor<2x4xi1>, tensor<2x4xf32>
    %20 = stablehlo.convert %15 : (tensor<2xi1>) -> tensor<2xui8>
    return %19, %20 : tensor<2x4xf32>, tensor<2xui8>
  }
}

// -----

// + HASHTABLE_LOOKUP i32[8]=0,1,3,4,7,9,12,13 i32[6]=1,3,5,7,9,12 f32[6] -> f32[8] u8[8]
module {
  func.func @main(%arg0: tensor<6xf32>) -> (tensor<8xf32>, tensor<8xui8>) {
    %c = stablehlo.constant dense<[0, 1, 3, 4, 7, 9, 12, 13]> : tensor<8xi32>
    %c_0 = stablehlo.constant dense<[1, 3, 5, 7, 9, 12]> : tensor<6xi32>
    %c_1 = stablehlo.constant dense<0> : tensor<8xi32>
    %c_2 = stablehlo.constant dense<6> : tensor<8xi32>
    %0 = stablehlo.add %c_1, %c_2 : tensor<8xi32>
    %c_3 = stablehlo.constant dense<1> : tensor<8xi32>
    %1 = "stablehlo.shift_right_arithmetic"(%0, %c_3) : (tensor<8xi32>, tensor<8xi32>) -> tensor<8xi32>
    %2 = stablehlo.reshape %1 : (tensor<8xi32>) -> tensor<8x1xi32>
    %3 = "stablehlo.gather"(%c_0, %2) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<6xi32>, tensor<8x1xi32>) -> tensor<8xi32>
    %4 = stablehlo.compare LT, %3, %c : (tensor<8xi32>, tensor<8xi32>) -> tensor<8xi1>
    %5 = stablehlo.add %1, %c_3 : tensor<8xi32>
    %6 = stablehlo.select %4, %5, %c_1 : tensor<8xi1>, tensor<8xi32>
    %7 = stablehlo.compare GT, %3, %c : (tensor<8xi32>, tensor<8xi32>) -> tensor<8xi1>
    %8 = stablehlo.select %7, %1, %c_2 : tensor<8xi1>, tensor<8xi32>
    %9 = stablehlo.add %6, %8 : tensor<8xi32>
    %10 = "stablehlo.shift_right_arithmetic"(%9, %c_3) : (tensor<8xi32>, tensor<8xi32>) -> tensor<8xi32>
    %11 = stablehlo.reshape %10 : (tensor<8xi32>) -> tensor<8x1xi32>
    %12 = "stablehlo.gather"(%c_0, %11) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<6xi32>, tensor<8x1xi32>) -> tensor<8xi32>
    %13 = stablehlo.compare LT, %12, %c : (tensor<8xi32>, tensor<8xi32>) -> tensor<8xi1>
    %14 = stablehlo.add %10, %c_3 : tensor<8xi32>
    %15 = stablehlo.select %13, %14, %6 : tensor<8xi1>, tensor<8xi32>
    %16 = stablehlo.compare GT, %12, %c : (tensor<8xi32>, tensor<8xi32>) -> tensor<8xi1>
    %17 = stablehlo.select %16, %10, %8 : tensor<8xi1>, tensor<8xi32>
    %18 = stablehlo.add %15, %17 : tensor<8xi32>
    %19 = "stablehlo.shift_right_arithmetic"(%18, %c_3) : (tensor<8xi32>, tensor<8xi32>) -> tensor<8xi32>
    %20 = stablehlo.compare LT, %15, %17 : (tensor<8xi32>, tensor<8xi32>) -> tensor<8xi1>
    %21 = stablehlo.reshape %19 : (tensor<8xi32>) -> tensor<8x1xi32>
    %22 = "stablehlo.gather"(%c_0, %21) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<6xi32>, tensor<8x1xi32>) -> tensor<8xi32>
    %23 = stablehlo.compare EQ, %22, %c : (tensor<8xi32>, tensor<8xi32>) -> tensor<8xi1>
    %24 = stablehlo.and %20, %23 : tensor<8xi1>
    %25 = stablehlo.reshape %19 : (tensor<8xi32>) -> tensor<8x1xi32>
    %26 = "stablehlo.gather"(%arg0, %25) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<6xf32>, tensor<8x1xi32>) -> tensor<8xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<8xf32>
    %27 = stablehlo.select %24, %26, %cst : tensor<8xi1>, tensor<8xf32>
    %28 = stablehlo.convert %24 : (tensor<8xi1>) -> tensor<8xui8>
    return %27, %28 : tensor<8xf32>, tensor<8xui8>
  }
}

// -----

// + GATHER f32[40000,2] i16[40000,1] -> f32[40000,1] GatherOptions axis=1 batch_dims=1
module {
  func.func @main(%arg0: tensor<40000x2xf32>, %arg1: tensor<40000x1xi16>) -> tensor<40000x1xf32> {
    %0 = stablehlo.iota dim = 0 : tensor<40000x1x1xi32>
    %1 = stablehlo.convert %arg1 : (tensor<40000x1xi16>) -> tensor<40000x1xi32>
    %2 = stablehlo.reshape %1 : (tensor<40000x1xi32>) -> tensor<40000x1x1xi32>
    %3 = stablehlo.reshape %arg0 : (tensor<40000x2xf32>) -> tensor<40000x1x2x1xf32>
    %4 = stablehlo.concatenate %0, %2, dim = 2 : (tensor<40000x1x1xi32>, tensor<40000x1x1xi32>) -> tensor<40000x1x2xi32>
    %5 = "stablehlo.gather"(%3, %4) <{dimension_numbers = #stablehlo.gather<offset_dims = [1, 3], collapsed_slice_dims = [0, 2], start_index_map = [0, 2], index_vector_dim = 2>, slice_sizes = array<i64: 1, 1, 1, 1>}> : (tensor<40000x1x2x1xf32>, tensor<40000x1x2xi32>) -> tensor<40000x1x1x1xf32>
    %6 = stablehlo.reshape %5 : (tensor<40000x1x1x1xf32>) -> tensor<40000x1xf32>
    return %6 : tensor<40000x1xf32>
  }
}

// -----

// + GATHER f32[2,3] i32[2,2] -> f32[2,2] GatherOptions axis=1 batch_dims=1
module {
  func.func @main(%arg0: tensor<2x3xf32>, %arg1: tensor<2x2xi32>) -> tensor<2x2xf32> {
    %0 = stablehlo.iota dim = 0 : tensor<2x2x1xi32>
    %1 = stablehlo.reshape %arg1 : (tensor<2x2xi32>) -> tensor<2x2x1xi32>
    %2 = stablehlo.reshape %arg0 : (tensor<2x3xf32>) -> tensor<2x1x3x1xf32>
    %3 = stablehlo.concatenate %0, %1, dim = 2 : (tensor<2x2x1xi32>, tensor<2x2x1xi32>) -> tensor<2x2x2xi32>
    %4 = "stablehlo.gather"(%2, %3) <{dimension_numbers = #stablehlo.gather<offset_dims = [1, 3], collapsed_slice_dims = [0, 2], start_index_map = [0, 2], index_vector_dim = 2>, slice_sizes = array<i64: 1, 1, 1, 1>}> : (tensor<2x1x3x1xf32>, tensor<2x2x2xi32>) -> tensor<2x1x2x1xf32>
    %5 = stablehlo.reshape %4 : (tensor<2x1x2x1xf32>) -> tensor<2x2xf32>
    return %5 : tensor<2x2xf32>
  }
}

// -----

// + EMBEDDING_LOOKUP i32[2] i8[2,3]@0.5,0.25=7,-3 -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2xi32>) -> tensor<2x3xf32> {
    %c = stablehlo.constant dense<[[7, -3, 7], [-3, 7, -3]]> : tensor<2x3xi8>
    %cst = stablehlo.constant dense<[[5.000000e-01], [2.500000e-01]]> : tensor<2x1xf32>
    %0 = stablehlo.reshape %arg0 : (tensor<2xi32>) -> tensor<2x1xi32>
    %1 = "stablehlo.gather"(%cst, %0) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 1>}> : (tensor<2x1xf32>, tensor<2x1xi32>) -> tensor<2x1xf32>
    %2 = stablehlo.reshape %arg0 : (tensor<2xi32>) -> tensor<2x1xi32>
    %3 = "stablehlo.gather"(%c, %2) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>}> : (tensor<2x3xi8>, tensor<2x1xi32>) -> tensor<2x3xi8>
    %4 = call @dequantize_0(%3, %1) : (tensor<2x3xi8>, tensor<2x1xf32>) -> tensor<2x3xf32>
    return %4 : tensor<2x3xf32>
  }
  func.func private @dequantize_0(%arg0: tensor<2x3xi8>, %arg1: tensor<2x1xf32>) -> tensor<2x3xf32> {
    %0 = stablehlo.convert %arg0 : (tensor<2x3xi8>) -> tensor<2x3xf32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x3xf32>
    %2 = stablehlo.multiply %0, %1 : tensor<2x3xf32>
    return %2 : tensor<2x3xf32>
  }
}

// -----

// - WHERE bool[3] -> i64[?,1]
// error: cannot convert to StableHLO: WHERE (subgraph 0, operator 0): the size of its output depends on the data
