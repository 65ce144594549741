// + STABLEHLO_ADD f32[2] f32[2] -> f32[2]
module {
  func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.add %arg0, %arg1 : tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// + STABLEHLO_MAXIMUM f32[2] f32[2] -> f32[2]
module {
  func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.compare GT, %arg1, %arg0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
    %1 = stablehlo.select %0, %arg1, %arg0 : tensor<2xi1>, tensor<2xf32>
    return %1 : tensor<2xf32>
  }
}

// -----

// + STABLEHLO_MINIMUM f32[2] f32[2] -> f32[2]
module {
  func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.compare LT, %arg1, %arg0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
    %1 = stablehlo.select %0, %arg1, %arg0 : tensor<2xi1>, tensor<2xf32>
    return %1 : tensor<2xf32>
  }
}

// -----

// + STABLEHLO_MULTIPLY f32[2] f32[2] -> f32[2]
module {
  func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.multiply %arg0, %arg1 : tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// + STABLEHLO_DIVIDE f32[2] f32[2] -> f32[2]
module {
  func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.divide %arg0, %arg1 : tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// + STABLEHLO_POWER f32[2] f32[2] -> f32[2]
module {
  func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.power %arg0, %arg1 : tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// + STABLEHLO_REMAINDER f32[2] f32[2] -> f32[2]
module {
  func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.remainder %arg0, %arg1 : tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// + STABLEHLO_SUBTRACT f32[2] f32[2] -> f32[2]
module {
  func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.subtract %arg0, %arg1 : tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// + STABLEHLO_AND i32[2] i32[2] -> i32[2]
module {
  func.func @main(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>) -> tensor<2xi32> {
    %0 = stablehlo.and %arg0, %arg1 : tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}

// -----

// + STABLEHLO_OR i32[2] i32[2] -> i32[2]
module {
  func.func @main(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>) -> tensor<2xi32> {
    %0 = stablehlo.or %arg0, %arg1 : tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}

// -----

// + STABLEHLO_SHIFT_LEFT i32[2] i32[2]=1,5 -> i32[2]
module {
  func.func @main(%arg0: tensor<2xi32>) -> tensor<2xi32> {
    %c = stablehlo.constant dense<[1, 5]> : tensor<2xi32>
    %0 = stablehlo.shift_left %arg0, %c : tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}

// -----

// + STABLEHLO_ABS f32[2] -> f32[2]
module {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.abs %arg0 : tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// + STABLEHLO_NEGATE f32[2] -> f32[2]
module {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.negate %arg0 : tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// + STABLEHLO_CBRT f32[2] -> f32[2]
module {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.cbrt %arg0 : tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// + STABLEHLO_COSINE f32[2] -> f32[2]
module {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.cosine %arg0 : tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// + STABLEHLO_EXPONENTIAL f32[2] -> f32[2]
module {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// + STABLEHLO_FLOOR f32[2] -> f32[2]
module {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.floor %arg0 : tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// + STABLEHLO_LOG f32[2] -> f32[2]
module {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.log %arg0 : tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// + STABLEHLO_LOGISTIC f32[2] -> f32[2]
module {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.logistic %arg0 : tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// + STABLEHLO_RSQRT f32[2] -> f32[2]
module {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.rsqrt %arg0 : tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// + STABLEHLO_TANH f32[2] -> f32[2]
module {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.tanh %arg0 : tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// + STABLEHLO_CONVERT f32[2] -> i32[2]
module {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xi32> {
    %0 = stablehlo.convert %arg0 : (tensor<2xf32>) -> tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}

// -----

// + STABLEHLO_COMPARE f32[2] f32[2] -> bool[2]
module {
  func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<2xi1> {
    %0 = stablehlo.compare EQ, %arg0, %arg1 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
    return %0 : tensor<2xi1>
  }
}

// -----

// + STABLEHLO_CLAMP f32[] f32[2] f32[2] -> f32[2]
module {
  func.func @main(%arg0: tensor<f32>, %arg1: tensor<2xf32>, %arg2: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.clamp %arg0, %arg1, %arg2 : (tensor<f32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// + STABLEHLO_SELECT bool[] f32[2] f32[2] -> f32[2]
module {
  func.func @main(%arg0: tensor<i1>, %arg1: tensor<2xf32>, %arg2: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.select %arg0, %arg1, %arg2 : tensor<i1>, tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// + STABLEHLO_BROADCAST_IN_DIM f32[3] -> f32[2,3] StablehloBroadcastInDimOptions broadcast_dimensions=[1]
module {
  func.func @main(%arg0: tensor<3xf32>) -> tensor<2x3xf32> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
}

// -----

// + STABLEHLO_RESHAPE f32[6] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<6xf32>) -> tensor<2x3xf32> {
    %0 = stablehlo.reshape %arg0 : (tensor<6xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
}

// -----

// + STABLEHLO_IOTA -> i32[2,3] StablehloIotaOptions iota_dimension=1
module {
  func.func @main() -> tensor<2x3xi32> {
    %0 = stablehlo.iota dim = 1 : tensor<2x3xi32>
    return %0 : tensor<2x3xi32>
  }
}

// -----

// + STABLEHLO_CONCATENATE f32[2,1] f32[2,3] -> f32[2,4] StablehloConcatenateOptions dimension=1
module {
  func.func @main(%arg0: tensor<2x1xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x4xf32> {
    %0 = stablehlo.concatenate %arg0, %arg1, dim = 1 : (tensor<2x1xf32>, tensor<2x3xf32>) -> tensor<2x4xf32>
    return %0 : tensor<2x4xf32>
  }
}

// -----

// + STABLEHLO_TRANSPOSE f32[2,3] -> f32[3,2] StablehloTransposeOptions permutation=[1,0]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<3x2xf32> {
    %0 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
    return %0 : tensor<3x2xf32>
  }
}

// -----

// + STABLEHLO_SLICE f32[9] -> f32[3] StablehloSliceOptions start_indices=[1] limit_indices=[6] strides=[2]
module {
  func.func @main(%arg0: tensor<9xf32>) -> tensor<3xf32> {
    %0 = stablehlo.slice %arg0 [1:6:2] : (tensor<9xf32>) -> tensor<3xf32>
    return %0 : tensor<3xf32>
  }
}

// -----

// + STABLEHLO_DYNAMIC_SLICE f32[9] i32[] -> f32[3] StablehloDynamicSliceOptions slice_sizes=[3]
module {
  func.func @main(%arg0: tensor<9xf32>, %arg1: tensor<i32>) -> tensor<3xf32> {
    %0 = stablehlo.dynamic_slice %arg0, %arg1, sizes = [3] : (tensor<9xf32>, tensor<i32>) -> tensor<3xf32>
    return %0 : tensor<3xf32>
  }
}

// -----

// + STABLEHLO_DYNAMIC_UPDATE_SLICE f32[9] f32[3] i32[] -> f32[9]
module {
  func.func @main(%arg0: tensor<9xf32>, %arg1: tensor<3xf32>, %arg2: tensor<i32>) -> tensor<9xf32> {
    %0 = stablehlo.dynamic_update_slice %arg0, %arg1, %arg2 : (tensor<9xf32>, tensor<3xf32>, tensor<i32>) -> tensor<9xf32>
    return %0 : tensor<9xf32>
  }
}

// -----

// + STABLEHLO_PAD f32[3] f32[] -> f32[6] StablehloPadOptions edge_padding_low=[2] edge_padding_high=[-1] interior_padding=[1]
module {
  func.func @main(%arg0: tensor<3xf32>, %arg1: tensor<f32>) -> tensor<6xf32> {
    %0 = stablehlo.pad %arg0, %arg1, low = [2], high = [-1], interior = [1] : (tensor<3xf32>, tensor<f32>) -> tensor<6xf32>
    return %0 : tensor<6xf32>
  }
}

// -----

// + STABLEHLO_GATHER f32[5,3] i32[4,1] -> f32[4,3] StablehloGatherOptions offset_dims=[1] collapsed_slice_dims=[0] start_index_map=[0] index_vector_dim=1 slice_sizes=[1,3]
module {
  func.func @main(%arg0: tensor<5x3xf32>, %arg1: tensor<4x1xi32>) -> tensor<4x3xf32> {
    %0 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>}> : (tensor<5x3xf32>, tensor<4x1xi32>) -> tensor<4x3xf32>
    return %0 : tensor<4x3xf32>
  }
}

// -----

// + STABLEHLO_SCATTER f32[5,3] i32[4,1] f32[4,3] -> f32[5,3] StablehloScatterOptions update_window_dims=[1] inserted_window_dims=[0] scatter_dims_to_operand_dims=[0] index_vector_dim=1 update_computation_subgraph_index=1 | STABLEHLO_ADD f32[] f32[] -> f32[]
module {
  func.func @main(%arg0: tensor<5x3xf32>, %arg1: tensor<4x1xi32>, %arg2: tensor<4x3xf32>) -> tensor<5x3xf32> {
    %0 = "stablehlo.scatter"(%arg0, %arg1, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
    ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
      %1 = func.call @subgraph_1(%arg3, %arg4) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %1 : tensor<f32>
    }) : (tensor<5x3xf32>, tensor<4x1xi32>, tensor<4x3xf32>) -> tensor<5x3xf32>
    return %0 : tensor<5x3xf32>
  }
  func.func private @subgraph_1(%arg0: tensor<f32>, %arg1: tensor<f32>) -> tensor<f32> {
    %0 = stablehlo.add %arg0, %arg1 : tensor<f32>
    return %0 : tensor<f32>
  }
}

// -----

// + STABLEHLO_REDUCE f32[2,3] f32[] -> f32[2] StablehloReduceOptions dimensions=[1] body_subgraph_index=1 | STABLEHLO_ADD f32[] f32[] -> f32[]
module {
  func.func @main(%arg0: tensor<2x3xf32>, %arg1: tensor<f32>) -> tensor<2xf32> {
    %0 = "stablehlo.reduce"(%arg0, %arg1) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
      %1 = func.call @subgraph_1(%arg2, %arg3) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %1 : tensor<f32>
    }) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
  func.func private @subgraph_1(%arg0: tensor<f32>, %arg1: tensor<f32>) -> tensor<f32> {
    %0 = stablehlo.add %arg0, %arg1 : tensor<f32>
    return %0 : tensor<f32>
  }
}

// -----

// + STABLEHLO_REDUCE_WINDOW f32[5] f32[]=0 -> f32[3] StablehloReduceWindowOptions window_dimensions=[2] window_strides=[2] padding=[1,0] body_subgraph_index=1 | STABLEHLO_ADD f32[] f32[] -> f32[]
module {
  func.func @main(%arg0: tensor<5xf32>) -> tensor<3xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = "stablehlo.reduce_window"(%arg0, %cst) <{padding = dense<[[1, 0]]> : tensor<1x2xi64>, window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %1 = func.call @subgraph_1(%arg1, %arg2) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %1 : tensor<f32>
    }) : (tensor<5xf32>, tensor<f32>) -> tensor<3xf32>
    return %0 : tensor<3xf32>
  }
  func.func private @subgraph_1(%arg0: tensor<f32>, %arg1: tensor<f32>) -> tensor<f32> {
    %0 = stablehlo.add %arg0, %arg1 : tensor<f32>
    return %0 : tensor<f32>
  }
}

// -----

// + STABLEHLO_SORT f32[3] i32[3] -> f32[3] i32[3] StablehloSortOptions comparator_subgraph_index=1 | STABLEHLO_COMPARE f32[] f32[] -> c:bool[] StablehloCompareOptions comparison_direction=STABLEHLO_COMPARISON_DIRECTION_LT ; RETURN i32[] i32[] ; RETURN c
module {
  func.func @main(%arg0: tensor<3xf32>, %arg1: tensor<3xi32>) -> (tensor<3xf32>, tensor<3xi32>) {
    %0:2 = "stablehlo.sort"(%arg0, %arg1) <{dimension = 0 : i64}> ({
    ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>, %arg4: tensor<i32>, %arg5: tensor<i32>):
      %1 = func.call @subgraph_1(%arg2, %arg3, %arg4, %arg5) : (tensor<f32>, tensor<f32>, tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %1 : tensor<i1>
    }) : (tensor<3xf32>, tensor<3xi32>) -> (tensor<3xf32>, tensor<3xi32>)
    return %0#0, %0#1 : tensor<3xf32>, tensor<3xi32>
  }
  func.func private @subgraph_1(%arg0: tensor<f32>, %arg1: tensor<f32>, %arg2: tensor<i32>, %arg3: tensor<i32>) -> tensor<i1> {
    %0 = stablehlo.compare LT, %arg0, %arg1 : (tensor<f32>, tensor<f32>) -> tensor<i1>
    return %0 : tensor<i1>
  }
}

// -----

// + STABLEHLO_DOT_GENERAL f32[2,3,4] f32[2,4,5] -> f32[2,3,5] StablehloDotGeneralOptions lhs_batching_dimensions=[0] rhs_batching_dimensions=[0] lhs_contracting_dimensions=[2] rhs_contracting_dimensions=[1]
module {
  func.func @main(%arg0: tensor<2x3x4xf32>, %arg1: tensor<2x4x5xf32>) -> tensor<2x3x5xf32> {
    %0 = stablehlo.dot_general %arg0, %arg1, batching_dims = [0] x [0], contracting_dims = [2] x [1] : (tensor<2x3x4xf32>, tensor<2x4x5xf32>) -> tensor<2x3x5xf32>
    return %0 : tensor<2x3x5xf32>
  }
}

// -----

// + STABLEHLO_CONVOLUTION f32[1,7,2] f32[3,2,4] -> f32[1,3,4] StablehloConvolutionOptions window_strides=[2] padding=[0,1] input_feature_dimension=2 input_spatial_dimensions=[1] kernel_input_feature_dimension=1 kernel_output_feature_dimension=2 kernel_spatial_dimensions=[0] output_feature_dimension=2 output_spatial_dimensions=[1] feature_group_count=1 batch_group_count=1
module {
  func.func @main(%arg0: tensor<1x7x2xf32>, %arg1: tensor<3x2x4xf32>) -> tensor<1x3x4xf32> {
    %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2], pad = [[0, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x7x2xf32>, tensor<3x2x4xf32>) -> tensor<1x3x4xf32>
    return %0 : tensor<1x3x4xf32>
  }
}

// -----

// + STABLEHLO_REDUCE_WINDOW f32[5] f32[] -> f32[3] StablehloReduceWindowOptions window_dimensions=[2] window_strides=[2] padding=[1,0] body_subgraph_index=1 | STABLEHLO_MINIMUM f32[] f32[] -> f32[]
module {
  func.func @main(%arg0: tensor<5xf32>, %arg1: tensor<f32>) -> tensor<3xf32> {
    %0 = "stablehlo.reduce_window"(%arg0, %arg1) <{padding = dense<[[1, 0]]> : tensor<1x2xi64>, window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}> ({
    ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
      %1 = stablehlo.compare LT, %arg2, %arg3 : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %2 = stablehlo.select %1, %arg2, %arg3 : tensor<i1>, tensor<f32>
      stablehlo.return %2 : tensor<f32>
    }) : (tensor<5xf32>, tensor<f32>) -> tensor<3xf32>
    return %0 : tensor<3xf32>
  }
  func.func private @subgraph_1(%arg0: tensor<f32>, %arg1: tensor<f32>) -> tensor<f32> {
    %0 = stablehlo.compare LT, %arg1, %arg0 : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %1 = stablehlo.select %0, %arg1, %arg0 : tensor<i1>, tensor<f32>
    return %1 : tensor<f32>
  }
}
