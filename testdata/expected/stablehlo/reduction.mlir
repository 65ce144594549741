// + MEAN f32[2,3,4] i32[2]=0,-1 -> f32[3] ReducerOptions
module {
  func.func @main(%arg0: tensor<2x3x4xf32>) -> tensor<3xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = "stablehlo.reduce"(%arg0, %cst) <{dimensions = array<i64: 0, 2>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %2 = stablehlo.add %arg1, %arg2 : tensor<f32>
      stablehlo.return %2 : tensor<f32>
    }) : (tensor<2x3x4xf32>, tensor<f32>) -> tensor<3xf32>
    %cst_0 = stablehlo.constant dense<8.000000e+00> : tensor<3xf32>
    %1 = stablehlo.divide %0, %cst_0 : tensor<3xf32>
    return %1 : tensor<3xf32>
  }
}

// -----

// + SUM f32[2,3,4] i32[2]=0,-1 -> f32[3] ReducerOptions
module {
  func.func @main(%arg0: tensor<2x3x4xf32>) -> tensor<3xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = "stablehlo.reduce"(%arg0, %cst) <{dimensions = array<i64: 0, 2>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %1 = stablehlo.add %arg1, %arg2 : tensor<f32>
      stablehlo.return %1 : tensor<f32>
    }) : (tensor<2x3x4xf32>, tensor<f32>) -> tensor<3xf32>
    return %0 : tensor<3xf32>
  }
}

// -----

// + REDUCE_PROD f32[2,3,4] i32[2]=0,-1 -> f32[3] ReducerOptions
module {
  func.func @main(%arg0: tensor<2x3x4xf32>) -> tensor<3xf32> {
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %0 = "stablehlo.reduce"(%arg0, %cst) <{dimensions = array<i64: 0, 2>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %1 = stablehlo.multiply %arg1, %arg2 : tensor<f32>
      stablehlo.return %1 : tensor<f32>
    }) : (tensor<2x3x4xf32>, tensor<f32>) -> tensor<3xf32>
    return %0 : tensor<3xf32>
  }
}

// -----

// + REDUCE_MAX f32[2,3,4] i32[2]=0,-1 -> f32[3] ReducerOptions
module {
  func.func @main(%arg0: tensor<2x3x4xf32>) -> tensor<3xf32> {
    %cst = stablehlo.constant dense<-3.40282347E+38> : tensor<2x3x4xf32>
    %0 = stablehlo.compare GT, %arg0, %cst : (tensor<2x3x4xf32>, tensor<2x3x4xf32>) -> tensor<2x3x4xi1>
    %1 = stablehlo.select %0, %arg0, %cst : tensor<2x3x4xi1>, tensor<2x3x4xf32>
    %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %2 = "stablehlo.reduce"(%1, %cst_0) <{dimensions = array<i64: 0, 2>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %3 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
      stablehlo.return %3 : tensor<f32>
    }) : (tensor<2x3x4xf32>, tensor<f32>) -> tensor<3xf32>
    return %2 : tensor<3xf32>
  }
}

// -----

// + REDUCE_MIN f32[2,3,4] i32[2]=0,-1 -> f32[3] ReducerOptions
module {
  func.func @main(%arg0: tensor<2x3x4xf32>) -> tensor<3xf32> {
    %cst = stablehlo.constant dense<3.40282347E+38> : tensor<2x3x4xf32>
    %0 = stablehlo.compare LT, %arg0, %cst : (tensor<2x3x4xf32>, tensor<2x3x4xf32>) -> tensor<2x3x4xi1>
    %1 = stablehlo.select %0, %arg0, %cst : tensor<2x3x4xi1>, tensor<2x3x4xf32>
    %cst_0 = stablehlo.constant dense<0x7F800000> : tensor<f32>
    %2 = "stablehlo.reduce"(%1, %cst_0) <{dimensions = array<i64: 0, 2>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %3 = stablehlo.minimum %arg1, %arg2 : tensor<f32>
      stablehlo.return %3 : tensor<f32>
    }) : (tensor<2x3x4xf32>, tensor<f32>) -> tensor<3xf32>
    return %2 : tensor<3xf32>
  }
}

// -----

// + REDUCE_ALL bool[2,3] i32[]=1 -> bool[2,1] ReducerOptions keep_dims=true
module {
  func.func @main(%arg0: tensor<2x3xi1>) -> tensor<2x1xi1> {
    %c = stablehlo.constant dense<true> : tensor<i1>
    %0 = "stablehlo.reduce"(%arg0, %c) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<i1>, %arg2: tensor<i1>):
      %2 = stablehlo.and %arg1, %arg2 : tensor<i1>
      stablehlo.return %2 : tensor<i1>
    }) : (tensor<2x3xi1>, tensor<i1>) -> tensor<2xi1>
    %1 = stablehlo.reshape %0 : (tensor<2xi1>) -> tensor<2x1xi1>
    return %1 : tensor<2x1xi1>
  }
}

// -----

// + REDUCE_ANY bool[2,3] i32[]=1 -> bool[2,1] ReducerOptions keep_dims=true
module {
  func.func @main(%arg0: tensor<2x3xi1>) -> tensor<2x1xi1> {
    %c = stablehlo.constant dense<false> : tensor<i1>
    %0 = "stablehlo.reduce"(%arg0, %c) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<i1>, %arg2: tensor<i1>):
      %2 = stablehlo.or %arg1, %arg2 : tensor<i1>
      stablehlo.return %2 : tensor<i1>
    }) : (tensor<2x3xi1>, tensor<i1>) -> tensor<2xi1>
    %1 = stablehlo.reshape %0 : (tensor<2xi1>) -> tensor<2x1xi1>
    return %1 : tensor<2x1xi1>
  }
}

// -----

// + ARG_MAX f32[2,3] i32[]=1 -> i64[2] ArgMaxOptions output_type=INT64
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2xi64> {
    %0 = stablehlo.compare EQ, %arg0, %arg0 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
    %cst = stablehlo.constant dense<0xFF800000> : tensor<2x3xf32>
    %1 = stablehlo.select %0, %arg0, %cst : tensor<2x3xi1>, tensor<2x3xf32>
    %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %2 = "stablehlo.reduce"(%1, %cst_0) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %11 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
      stablehlo.return %11 : tensor<f32>
    }) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
    %3 = stablehlo.reshape %2 : (tensor<2xf32>) -> tensor<2x1xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x3xf32>
    %5 = stablehlo.compare EQ, %arg0, %4 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
    %6 = stablehlo.iota dim = 1 : tensor<2x3xi32>
    %c = stablehlo.constant dense<3> : tensor<2x3xi32>
    %7 = stablehlo.select %5, %6, %c : tensor<2x3xi1>, tensor<2x3xi32>
    %c_1 = stablehlo.constant dense<2147483647> : tensor<i32>
    %8 = "stablehlo.reduce"(%7, %c_1) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<i32>, %arg2: tensor<i32>):
      %11 = stablehlo.minimum %arg1, %arg2 : tensor<i32>
      stablehlo.return %11 : tensor<i32>
    }) : (tensor<2x3xi32>, tensor<i32>) -> tensor<2xi32>
    %c_2 = stablehlo.constant dense<3> : tensor<2xi32>
    %9 = stablehlo.remainder %8, %c_2 : tensor<2xi32>
    %10 = stablehlo.convert %9 : (tensor<2xi32>) -> tensor<2xi64>
    return %10 : tensor<2xi64>
  }
}

// -----

// + ARG_MIN f32[2,3] i32[]=0 -> i32[3] ArgMinOptions output_type=INT32
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<3xi32> {
    %0 = stablehlo.compare EQ, %arg0, %arg0 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
    %cst = stablehlo.constant dense<0x7F800000> : tensor<2x3xf32>
    %1 = stablehlo.select %0, %arg0, %cst : tensor<2x3xi1>, tensor<2x3xf32>
    %cst_0 = stablehlo.constant dense<0x7F800000> : tensor<f32>
    %2 = "stablehlo.reduce"(%1, %cst_0) <{dimensions = array<i64: 0>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %10 = stablehlo.minimum %arg1, %arg2 : tensor<f32>
      stablehlo.return %10 : tensor<f32>
    }) : (tensor<2x3xf32>, tensor<f32>) -> tensor<3xf32>
    %3 = stablehlo.reshape %2 : (tensor<3xf32>) -> tensor<1x3xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1] : (tensor<1x3xf32>) -> tensor<2x3xf32>
    %5 = stablehlo.compare EQ, %arg0, %4 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
    %6 = stablehlo.iota dim = 0 : tensor<2x3xi32>
    %c = stablehlo.constant dense<2> : tensor<2x3xi32>
    %7 = stablehlo.select %5, %6, %c : tensor<2x3xi1>, tensor<2x3xi32>
    %c_1 = stablehlo.constant dense<2147483647> : tensor<i32>
    %8 = "stablehlo.reduce"(%7, %c_1) <{dimensions = array<i64: 0>}> ({
    ^bb0(%arg1: tensor<i32>, %arg2: tensor<i32>):
      %10 = stablehlo.minimum %arg1, %arg2 : tensor<i32>
      stablehlo.return %10 : tensor<i32>
    }) : (tensor<2x3xi32>, tensor<i32>) -> tensor<3xi32>
    %c_2 = stablehlo.constant dense<2> : tensor<3xi32>
    %9 = stablehlo.remainder %8, %c_2 : tensor<3xi32>
    return %9 : tensor<3xi32>
  }
}

// -----

// + CUMSUM f32[2,3] i32[]=1 -> f32[2,3] CumsumOptions
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = call @stored_0(%arg0) {mhlo.frontend_attributes = {inlineable = "false"}} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %1 = "stablehlo.reduce_window"(%0, %cst) <{padding = dense<[[0, 0], [2, 0]]> : tensor<2x2xi64>, window_dilations = array<i64: 1, 1>, window_dimensions = array<i64: 1, 3>, window_strides = array<i64: 1, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %2 = stablehlo.add %arg1, %arg2 : tensor<f32>
      stablehlo.return %2 : tensor<f32>
    }) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
    return %1 : tensor<2x3xf32>
  }
  func.func private @stored_0(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    return %arg0 : tensor<2x3xf32>
  }
}

// -----

// + TOPK_V2 f32[2,3] i32[]=2 -> f32[2,2] i32[2,2]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> (tensor<2x2xf32>, tensor<2x2xi32>) {
    %0 = stablehlo.iota dim = 1 : tensor<2x3xi32>
    %1:2 = "stablehlo.sort"(%arg0, %0) <{dimension = 1 : i64, is_stable = true}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>, %arg3: tensor<i32>, %arg4: tensor<i32>):
      %4 = stablehlo.compare EQ, %arg1, %arg1 : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %5 = stablehlo.compare LE, %arg1, %arg2 : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %6 = "stablehlo.not"(%5) : (tensor<i1>) -> tensor<i1>
      %7 = stablehlo.and %4, %6 : tensor<i1>
      stablehlo.return %7 : tensor<i1>
    }) : (tensor<2x3xf32>, tensor<2x3xi32>) -> (tensor<2x3xf32>, tensor<2x3xi32>)
    %2 = stablehlo.slice %1#0 [0:2, 0:2] : (tensor<2x3xf32>) -> tensor<2x2xf32>
    %3 = stablehlo.slice %1#1 [0:2, 0:2] : (tensor<2x3xi32>) -> tensor<2x2xi32>
    return %2, %3 : tensor<2x2xf32>, tensor<2x2xi32>
  }
}

// -----

// + SEGMENT_SUM f32[3,2] i32[3]=0,0,1 -> f32[2,2]
module {
  func.func @main(%arg0: tensor<3x2xf32>) -> tensor<2x2xf32> {
    %c = stablehlo.constant dense<[0, 0, 1]> : tensor<3xi32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<2x2xf32>
    %0 = stablehlo.reshape %c : (tensor<3xi32>) -> tensor<3x1xi32>
    %1 = "stablehlo.scatter"(%cst, %0, %arg0) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %2 = stablehlo.add %arg1, %arg2 : tensor<f32>
      stablehlo.return %2 : tensor<f32>
    }) : (tensor<2x2xf32>, tensor<3x1xi32>, tensor<3x2xf32>) -> tensor<2x2xf32>
    return %1 : tensor<2x2xf32>
  }
}

// -----

// + UNSORTED_SEGMENT_MAX f32[3,2] i32[3]=3,0,1 i32[]=4 -> f32[4,2]
module {
  func.func @main(%arg0: tensor<3x2xf32>) -> tensor<4x2xf32> {
    %cst = stablehlo.constant dense<-3.40282347E+38> : tensor<3x2xf32>
    %0 = stablehlo.compare GT, %arg0, %cst : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xi1>
    %1 = stablehlo.select %0, %arg0, %cst : tensor<3x2xi1>, tensor<3x2xf32>
    %c = stablehlo.constant dense<[3, 0, 1]> : tensor<3xi32>
    %cst_0 = stablehlo.constant dense<-3.40282347E+38> : tensor<4x2xf32>
    %2 = stablehlo.reshape %c : (tensor<3xi32>) -> tensor<3x1xi32>
    %3 = "stablehlo.scatter"(%cst_0, %2, %1) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %4 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
      stablehlo.return %4 : tensor<f32>
    }) : (tensor<4x2xf32>, tensor<3x1xi32>, tensor<3x2xf32>) -> tensor<4x2xf32>
    return %3 : tensor<4x2xf32>
  }
}

// -----

// + UNSORTED_SEGMENT_MIN f32[3,2] i32[3]=3,0,1 i32[]=4 -> f32[4,2]
module {
  func.func @main(%arg0: tensor<3x2xf32>) -> tensor<4x2xf32> {
    %cst = stablehlo.constant dense<3.40282347E+38> : tensor<3x2xf32>
    %0 = stablehlo.compare LT, %arg0, %cst : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xi1>
    %1 = stablehlo.select %0, %arg0, %cst : tensor<3x2xi1>, tensor<3x2xf32>
    %c = stablehlo.constant dense<[3, 0, 1]> : tensor<3xi32>
    %cst_0 = stablehlo.constant dense<3.40282347E+38> : tensor<4x2xf32>
    %2 = stablehlo.reshape %c : (tensor<3xi32>) -> tensor<3x1xi32>
    %3 = "stablehlo.scatter"(%cst_0, %2, %1) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %4 = stablehlo.minimum %arg1, %arg2 : tensor<f32>
      stablehlo.return %4 : tensor<f32>
    }) : (tensor<4x2xf32>, tensor<3x1xi32>, tensor<3x2xf32>) -> tensor<4x2xf32>
    return %3 : tensor<4x2xf32>
  }
}

// -----

// + UNSORTED_SEGMENT_PROD f32[3,2] i32[3]=3,0,1 i32[]=4 -> f32[4,2]
module {
  func.func @main(%arg0: tensor<3x2xf32>) -> tensor<4x2xf32> {
    %c = stablehlo.constant dense<[3, 0, 1]> : tensor<3xi32>
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<4x2xf32>
    %0 = stablehlo.reshape %c : (tensor<3xi32>) -> tensor<3x1xi32>
    %1 = "stablehlo.scatter"(%cst, %0, %arg0) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %2 = stablehlo.multiply %arg1, %arg2 : tensor<f32>
      stablehlo.return %2 : tensor<f32>
    }) : (tensor<4x2xf32>, tensor<3x1xi32>, tensor<3x2xf32>) -> tensor<4x2xf32>
    return %1 : tensor<4x2xf32>
  }
}

// -----

// + UNSORTED_SEGMENT_SUM f32[3,2] i32[3]=3,0,1 i32[]=4 -> f32[4,2]
module {
  func.func @main(%arg0: tensor<3x2xf32>) -> tensor<4x2xf32> {
    %c = stablehlo.constant dense<[3, 0, 1]> : tensor<3xi32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<4x2xf32>
    %0 = stablehlo.reshape %c : (tensor<3xi32>) -> tensor<3x1xi32>
    %1 = "stablehlo.scatter"(%cst, %0, %arg0) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %2 = stablehlo.add %arg1, %arg2 : tensor<f32>
      stablehlo.return %2 : tensor<f32>
    }) : (tensor<4x2xf32>, tensor<3x1xi32>, tensor<3x2xf32>) -> tensor<4x2xf32>
    return %1 : tensor<4x2xf32>
  }
}

// -----

// + REDUCE_WINDOW f32[5] f32[]=0 i64[1]=2 i64[1]=2 i64[1]=1 -> f32[2] ReduceWindowOptions reduce_function=ADD
module {
  func.func @main(%arg0: tensor<5xf32>) -> tensor<2xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = call @stored_0(%arg0) {mhlo.frontend_attributes = {inlineable = "false"}} : (tensor<5xf32>) -> tensor<5xf32>
    %1 = "stablehlo.reduce_window"(%0, %cst_0) <{padding = dense<0> : tensor<1x2xi64>, window_dilations = array<i64: 1>, window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %4 = stablehlo.add %arg1, %arg2 : tensor<f32>
      stablehlo.return %4 : tensor<f32>
    }) : (tensor<5xf32>, tensor<f32>) -> tensor<2xf32>
    %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %3 = stablehlo.add %1, %2 : tensor<2xf32>
    return %3 : tensor<2xf32>
  }
  func.func private @stored_0(%arg0: tensor<5xf32>) -> tensor<5xf32> {
    return %arg0 : tensor<5xf32>
  }
}

// -----

// + MEAN i8[2,3]@0.1/3 i32[1]=1 -> i8[2]@0.07/-2 ReducerOptions
module {
  func.func @main(%arg0: tensor<2x3xi8>) -> tensor<2xi8> {
    %0 = stablehlo.convert %arg0 : (tensor<2x3xi8>) -> tensor<2x3xi32>
    %c = stablehlo.constant dense<3> : tensor<2x3xi32>
    %1 = stablehlo.subtract %0, %c : tensor<2x3xi32>
    %c_0 = stablehlo.constant dense<0> : tensor<i32>
    %2 = "stablehlo.reduce"(%1, %c_0) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<i32>, %arg2: tensor<i32>):
      %10 = stablehlo.add %arg1, %arg2 : tensor<i32>
      stablehlo.return %10 : tensor<i32>
    }) : (tensor<2x3xi32>, tensor<i32>) -> tensor<2xi32>
    %3 = stablehlo.convert %2 : (tensor<2xi32>) -> tensor<2xi64>
    %c_1 = stablehlo.constant dense<1022611272> : tensor<2xi64>
    %4 = stablehlo.multiply %3, %c_1 : tensor<2xi64>
    %c_2 = stablehlo.constant dense<1073741824> : tensor<2xi64>
    %5 = stablehlo.add %4, %c_2 : tensor<2xi64>
    %c_3 = stablehlo.constant dense<31> : tensor<2xi64>
    %6 = "stablehlo.shift_right_arithmetic"(%5, %c_3) : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
    %c_4 = stablehlo.constant dense<-2> : tensor<2xi64>
    %7 = stablehlo.add %6, %c_4 : tensor<2xi64>
    %c_5 = stablehlo.constant dense<-128> : tensor<i64>
    %c_6 = stablehlo.constant dense<127> : tensor<i64>
    %8 = stablehlo.clamp %c_5, %7, %c_6 : (tensor<i64>, tensor<2xi64>, tensor<i64>) -> tensor<2xi64>
    %9 = stablehlo.convert %8 : (tensor<2xi64>) -> tensor<2xi8>
    return %9 : tensor<2xi8>
  }
}

// -----

// + SUM u8[2,3]@0.1/3 i32[1]=-1 -> u8[2,1]@0.3/9 ReducerOptions keep_dims=true
module {
  func.func @main(%arg0: tensor<2x3xui8>) -> tensor<2x1xui8> {
    %0 = stablehlo.convert %arg0 : (tensor<2x3xui8>) -> tensor<2x3xi32>
    %c = stablehlo.constant dense<3> : tensor<2x3xi32>
    %1 = stablehlo.subtract %0, %c : tensor<2x3xi32>
    %c_0 = stablehlo.constant dense<0> : tensor<i32>
    %2 = "stablehlo.reduce"(%1, %c_0) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<i32>, %arg2: tensor<i32>):
      %15 = stablehlo.add %arg1, %arg2 : tensor<i32>
      stablehlo.return %15 : tensor<i32>
    }) : (tensor<2x3xi32>, tensor<i32>) -> tensor<2xi32>
    %3 = stablehlo.reshape %2 : (tensor<2xi32>) -> tensor<2x1xi32>
    %4 = stablehlo.convert %3 : (tensor<2x1xi32>) -> tensor<2x1xi64>
    %c_1 = stablehlo.constant dense<1431655730> : tensor<2x1xi64>
    %5 = stablehlo.multiply %4, %c_1 : tensor<2x1xi64>
    %c_2 = stablehlo.constant dense<1073741824> : tensor<2x1xi64>
    %6 = stablehlo.add %5, %c_2 : tensor<2x1xi64>
    %c_3 = stablehlo.constant dense<31> : tensor<2x1xi64>
    %7 = "stablehlo.shift_right_arithmetic"(%6, %c_3) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %c_4 = stablehlo.constant dense<63> : tensor<2x1xi64>
    %8 = "stablehlo.shift_right_arithmetic"(%7, %c_4) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %c_5 = stablehlo.constant dense<1> : tensor<2x1xi64>
    %9 = stablehlo.add %8, %c_5 : tensor<2x1xi64>
    %10 = stablehlo.add %7, %9 : tensor<2x1xi64>
    %11 = "stablehlo.shift_right_arithmetic"(%10, %c_5) : (tensor<2x1xi64>, tensor<2x1xi64>) -> tensor<2x1xi64>
    %c_6 = stablehlo.constant dense<9> : tensor<2x1xi64>
    %12 = stablehlo.add %11, %c_6 : tensor<2x1xi64>
    %c_7 = stablehlo.constant dense<0> : tensor<i64>
    %c_8 = stablehlo.constant dense<255> : tensor<i64>
    %13 = stablehlo.clamp %c_7, %12, %c_8 : (tensor<i64>, tensor<2x1xi64>, tensor<i64>) -> tensor<2x1xi64>
    %14 = stablehlo.convert %13 : (tensor<2x1xi64>) -> tensor<2x1xui8>
    return %14 : tensor<2x1xui8>
  }
}

// -----

// + REDUCE_PROD i8[2,3]@0.01/3 i32[1]=1 -> i8[2]@0.01/-2 ReducerOptions
module {
  func.func @main(%arg0: tensor<2x3xi8>) -> tensor<2xi8> {
    %0 = stablehlo.convert %arg0 : (tensor<2x3xi8>) -> tensor<2x3xi64>
    %c = stablehlo.constant dense<3> : tensor<2x3xi64>
    %1 = stablehlo.subtract %0, %c : tensor<2x3xi64>
    %2 = stablehlo.transpose %1, dims = [1, 0] : (tensor<2x3xi64>) -> tensor<3x2xi64>
    %3 = stablehlo.slice %2 [0:1, 0:2] : (tensor<3x2xi64>) -> tensor<1x2xi64>
    %4 = stablehlo.reshape %3 : (tensor<1x2xi64>) -> tensor<2xi64>
    %5 = stablehlo.slice %2 [1:3, 0:2] : (tensor<3x2xi64>) -> tensor<2x2xi64>
    %c_0 = stablehlo.constant dense<0> : tensor<i32>
    %c_1 = stablehlo.constant dense<0> : tensor<2x2xi64>
    %c_2 = stablehlo.constant dense<2> : tensor<i32>
    %c_3 = stablehlo.constant dense<24335> : tensor<2xi64>
    %c_4 = stablehlo.constant dense<262144> : tensor<2xi64>
    %c_5 = stablehlo.constant dense<19> : tensor<2xi64>
    %c_6 = stablehlo.constant dense<32> : tensor<2xi64>
    %c_7 = stablehlo.constant dense<1> : tensor<i32>
    %6:3 = "stablehlo.while"(%c_0, %c_1, %4) ({
    ^bb0(%iterArg: tensor<i32>, %iterArg_11: tensor<2x2xi64>, %iterArg_12: tensor<2xi64>):
      %15 = stablehlo.compare LT, %iterArg, %c_2 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %15 : tensor<i1>
    }, {
    ^bb0(%iterArg: tensor<i32>, %iterArg_11: tensor<2x2xi64>, %iterArg_12: tensor<2xi64>):
      %15 = stablehlo.dynamic_slice %5, %iterArg, %c_0, sizes = [1, 2] : (tensor<2x2xi64>, tensor<i32>, tensor<i32>) -> tensor<1x2xi64>
      %16 = stablehlo.reshape %15 : (tensor<1x2xi64>) -> tensor<2xi64>
      %17 = stablehlo.multiply %iterArg_12, %16 : tensor<2xi64>
      %18 = stablehlo.multiply %17, %c_3 : tensor<2xi64>
      %19 = stablehlo.add %18, %c_4 : tensor<2xi64>
      %20 = "stablehlo.shift_right_arithmetic"(%19, %c_5) : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
      %21 = stablehlo.shift_left %20, %c_6 : tensor<2xi64>
      %22 = "stablehlo.shift_right_arithmetic"(%21, %c_6) : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
      %23 = stablehlo.reshape %22 : (tensor<2xi64>) -> tensor<1x2xi64>
      %24 = stablehlo.dynamic_update_slice %iterArg_11, %23, %iterArg, %c_0 : (tensor<2x2xi64>, tensor<1x2xi64>, tensor<i32>, tensor<i32>) -> tensor<2x2xi64>
      %25 = stablehlo.add %iterArg, %c_7 : tensor<i32>
      stablehlo.return %25, %24, %22 : tensor<i32>, tensor<2x2xi64>, tensor<2xi64>
    }) : (tensor<i32>, tensor<2x2xi64>, tensor<2xi64>) -> (tensor<i32>, tensor<2x2xi64>, tensor<2xi64>)
    %7 = stablehlo.multiply %6#2, %c_3 : tensor<2xi64>
    %8 = stablehlo.add %7, %c_4 : tensor<2xi64>
    %9 = "stablehlo.shift_right_arithmetic"(%8, %c_5) : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
    %10 = stablehlo.shift_left %9, %c_6 : tensor<2xi64>
    %11 = "stablehlo.shift_right_arithmetic"(%10, %c_6) : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
    %c_8 = stablehlo.constant dense<-2> : tensor<2xi64>
    %12 = stablehlo.add %11, %c_8 : tensor<2xi64>
    %c_9 = stablehlo.constant dense<-128> : tensor<i64>
    %c_10 = stablehlo.constant dense<127> : tensor<i64>
    %13 = stablehlo.clamp %c_9, %12, %c_10 : (tensor<i64>, tensor<2xi64>, tensor<i64>) -> tensor<2xi64>
    %14 = stablehlo.convert %13 : (tensor<2xi64>) -> tensor<2xi8>
    return %14 : tensor<2xi8>
  }
}

// -----

// + CUMSUM i32[4] i32[]=0 -> i32[4] CumsumOptions exclusive=true reverse=true
module {
  func.func @main(%arg0: tensor<4xi32>) -> tensor<4xi32> {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0 = call @stored_0(%arg0) {mhlo.frontend_attributes = {inlineable = "false"}} : (tensor<4xi32>) -> tensor<4xi32>
    %1 = "stablehlo.reduce_window"(%0, %c) <{padding = dense<[[0, 4]]> : tensor<1x2xi64>, window_dilations = array<i64: 1>, window_dimensions = array<i64: 4>, window_strides = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<i32>, %arg2: tensor<i32>):
      %3 = stablehlo.add %arg1, %arg2 : tensor<i32>
      stablehlo.return %3 : tensor<i32>
    }) : (tensor<4xi32>, tensor<i32>) -> tensor<5xi32>
    %2 = stablehlo.slice %1 [1:5] : (tensor<5xi32>) -> tensor<4xi32>
    return %2 : tensor<4xi32>
  }
  func.func private @stored_0(%arg0: tensor<4xi32>) -> tensor<4xi32> {
    return %arg0 : tensor<4xi32>
  }
}

// -----

// - UNIQUE f32[4] -> f32[?] i32[4] UniqueOptions idx_out_type=INT32
// error: cannot convert to StableHLO: UNIQUE (subgraph 0, operator 0): the size of its output depends on the data

// -----

// - NON_MAX_SUPPRESSION_V4 f32[3,4] f32[3] i32[]=2 f32[]=0.5 f32[]=0 -> i32[2] i32[]
// error: cannot convert to StableHLO: NON_MAX_SUPPRESSION_V4 (subgraph 0, operator 0): the runtime's C++ library decides between equal scores

// -----

// + REDUCE_MAX f32[2,3] i32[2]=0,1 -> f32[] ReducerOptions
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<f32> {
    %0 = stablehlo.reshape %arg0 : (tensor<2x3xf32>) -> tensor<6xf32>
    %1 = stablehlo.slice %0 [0:1] : (tensor<6xf32>) -> tensor<1xf32>
    %2 = stablehlo.reshape %1 : (tensor<1xf32>) -> tensor<f32>
    %3 = stablehlo.broadcast_in_dim %2, dims = [] : (tensor<f32>) -> tensor<2x3xf32>
    %4 = stablehlo.compare GT, %arg0, %3 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
    %5 = stablehlo.broadcast_in_dim %2, dims = [] : (tensor<f32>) -> tensor<2x3xf32>
    %6 = stablehlo.select %4, %arg0, %5 : tensor<2x3xi1>, tensor<2x3xf32>
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %7 = "stablehlo.reduce"(%6, %cst) <{dimensions = array<i64: 0, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %8 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
      stablehlo.return %8 : tensor<f32>
    }) : (tensor<2x3xf32>, tensor<f32>) -> tensor<f32>
    return %7 : tensor<f32>
  }
}

// -----

// + REDUCE_MIN f32[2,0] i32[1]=1 -> f32[2] ReducerOptions
module {
  func.func @main(%arg0: tensor<2x0xf32>) -> tensor<2xf32> {
    %cst = stablehlo.constant dense<3.40282347E+38> : tensor<2xf32>
    return %cst : tensor<2xf32>
  }
}

// -----

// + REDUCE_WINDOW f32[7] f32[] i64[1]=3 i64[1]=2 i64[1]=1 -> f32[3] ReduceWindowOptions reduce_function=MAXIMUM
module {
  func.func @main(%arg0: tensor<7xf32>, %arg1: tensor<f32>) -> tensor<3xf32> {
    %0 = call @stored_0(%arg0) {mhlo.frontend_attributes = {inlineable = "false"}} : (tensor<7xf32>) -> tensor<7xf32>
    %1 = "stablehlo.reduce_window"(%0, %arg1) <{padding = dense<0> : tensor<1x2xi64>, window_dilations = array<i64: 1>, window_dimensions = array<i64: 3>, window_strides = array<i64: 2>}> ({
    ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
      %2 = stablehlo.compare GT, %arg2, %arg3 : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %3 = stablehlo.select %2, %arg2, %arg3 : tensor<i1>, tensor<f32>
      stablehlo.return %3 : tensor<f32>
    }) : (tensor<7xf32>, tensor<f32>) -> tensor<3xf32>
    return %1 : tensor<3xf32>
  }
  func.func private @stored_0(%arg0: tensor<7xf32>) -> tensor<7xf32> {
    return %arg0 : tensor<7xf32>
  }
}

// -----

// + ARG_MAX f32[1,4] i32[]=1 -> i32[1] ArgMaxOptions output_type=INT32
module {
  func.func @main(%arg0: tensor<1x4xf32>) -> tensor<1xi32> {
    %0 = stablehlo.reshape %arg0 : (tensor<1x4xf32>) -> tensor<1x1x4xf32>
    %1 = stablehlo.compare EQ, %0, %0 : (tensor<1x1x4xf32>, tensor<1x1x4xf32>) -> tensor<1x1x4xi1>
    %c = stablehlo.constant dense<false> : tensor<i1>
    %2 = "stablehlo.reduce"(%1, %c) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<i1>, %arg2: tensor<i1>):
      %20 = stablehlo.or %arg1, %arg2 : tensor<i1>
      stablehlo.return %20 : tensor<i1>
    }) : (tensor<1x1x4xi1>, tensor<i1>) -> tensor<1x4xi1>
    %3 = stablehlo.slice %2 [0:1, 0:1] : (tensor<1x4xi1>) -> tensor<1x1xi1>
    %4 = stablehlo.slice %2 [0:1, 2:3] : (tensor<1x4xi1>) -> tensor<1x1xi1>
    %5 = stablehlo.and %3, %4 : tensor<1x1xi1>
    %6 = stablehlo.concatenate %3, %3, %3, %5, dim = 1 : (tensor<1x1xi1>, tensor<1x1xi1>, tensor<1x1xi1>, tensor<1x1xi1>) -> tensor<1x4xi1>
    %7 = stablehlo.reshape %6 : (tensor<1x4xi1>) -> tensor<1x1x4xi1>
    %cst = stablehlo.constant dense<0x7FC00000> : tensor<1x1x4xf32>
    %8 = stablehlo.select %7, %0, %cst : tensor<1x1x4xi1>, tensor<1x1x4xf32>
    %9 = stablehlo.reshape %8 : (tensor<1x1x4xf32>) -> tensor<1x4xf32>
    %10 = stablehlo.compare EQ, %9, %9 : (tensor<1x4xf32>, tensor<1x4xf32>) -> tensor<1x4xi1>
    %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<1x4xf32>
    %11 = stablehlo.select %10, %9, %cst_0 : tensor<1x4xi1>, tensor<1x4xf32>
    %cst_1 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %12 = "stablehlo.reduce"(%11, %cst_1) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %20 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
      stablehlo.return %20 : tensor<f32>
    }) : (tensor<1x4xf32>, tensor<f32>) -> tensor<1xf32>
    %13 = stablehlo.reshape %12 : (tensor<1xf32>) -> tensor<1x1xf32>
    %14 = stablehlo.broadcast_in_dim %13, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x4xf32>
    %15 = stablehlo.compare EQ, %9, %14 : (tensor<1x4xf32>, tensor<1x4xf32>) -> tensor<1x4xi1>
    %16 = stablehlo.iota dim = 1 : tensor<1x4xi32>
    %c_2 = stablehlo.constant dense<4> : tensor<1x4xi32>
    %17 = stablehlo.select %15, %16, %c_2 : tensor<1x4xi1>, tensor<1x4xi32>
    %c_3 = stablehlo.constant dense<2147483647> : tensor<i32>
    %18 = "stablehlo.reduce"(%17, %c_3) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<i32>, %arg2: tensor<i32>):
      %20 = stablehlo.minimum %arg1, %arg2 : tensor<i32>
      stablehlo.return %20 : tensor<i32>
    }) : (tensor<1x4xi32>, tensor<i32>) -> tensor<1xi32>
    %c_4 = stablehlo.constant dense<4> : tensor<1xi32>
    %19 = stablehlo.remainder %18, %c_4 : tensor<1xi32>
    return %19 : tensor<1xi32>
  }
}

// -----

// + ARG_MIN f32[2,9] i32[]=1 -> i32[2] ArgMinOptions output_type=INT32
module {
  func.func @main(%arg0: tensor<2x9xf32>) -> tensor<2xi32> {
    %0 = stablehlo.slice %arg0 [0:2, 0:8] : (tensor<2x9xf32>) -> tensor<2x8xf32>
    %1 = stablehlo.reshape %0 : (tensor<2x8xf32>) -> tensor<2x2x4xf32>
    %2 = stablehlo.compare EQ, %1, %1 : (tensor<2x2x4xf32>, tensor<2x2x4xf32>) -> tensor<2x2x4xi1>
    %c = stablehlo.constant dense<false> : tensor<i1>
    %3 = "stablehlo.reduce"(%2, %c) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<i1>, %arg2: tensor<i1>):
      %24 = stablehlo.or %arg1, %arg2 : tensor<i1>
      stablehlo.return %24 : tensor<i1>
    }) : (tensor<2x2x4xi1>, tensor<i1>) -> tensor<2x4xi1>
    %4 = stablehlo.slice %3 [0:2, 0:1] : (tensor<2x4xi1>) -> tensor<2x1xi1>
    %5 = stablehlo.slice %3 [0:2, 2:3] : (tensor<2x4xi1>) -> tensor<2x1xi1>
    %6 = stablehlo.and %4, %5 : tensor<2x1xi1>
    %7 = stablehlo.concatenate %4, %4, %4, %6, dim = 1 : (tensor<2x1xi1>, tensor<2x1xi1>, tensor<2x1xi1>, tensor<2x1xi1>) -> tensor<2x4xi1>
    %8 = stablehlo.reshape %7 : (tensor<2x4xi1>) -> tensor<2x1x4xi1>
    %cst = stablehlo.constant dense<0x7FC00000> : tensor<2x2x4xf32>
    %9 = stablehlo.broadcast_in_dim %8, dims = [0, 1, 2] : (tensor<2x1x4xi1>) -> tensor<2x2x4xi1>
    %10 = stablehlo.select %9, %1, %cst : tensor<2x2x4xi1>, tensor<2x2x4xf32>
    %11 = stablehlo.reshape %10 : (tensor<2x2x4xf32>) -> tensor<2x8xf32>
    %12 = stablehlo.slice %arg0 [0:2, 8:9] : (tensor<2x9xf32>) -> tensor<2x1xf32>
    %13 = stablehlo.concatenate %11, %12, dim = 1 : (tensor<2x8xf32>, tensor<2x1xf32>) -> tensor<2x9xf32>
    %14 = stablehlo.compare EQ, %13, %13 : (tensor<2x9xf32>, tensor<2x9xf32>) -> tensor<2x9xi1>
    %cst_0 = stablehlo.constant dense<0x7F800000> : tensor<2x9xf32>
    %15 = stablehlo.select %14, %13, %cst_0 : tensor<2x9xi1>, tensor<2x9xf32>
    %cst_1 = stablehlo.constant dense<0x7F800000> : tensor<f32>
    %16 = "stablehlo.reduce"(%15, %cst_1) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %24 = stablehlo.minimum %arg1, %arg2 : tensor<f32>
      stablehlo.return %24 : tensor<f32>
    }) : (tensor<2x9xf32>, tensor<f32>) -> tensor<2xf32>
    %17 = stablehlo.reshape %16 : (tensor<2xf32>) -> tensor<2x1xf32>
    %18 = stablehlo.broadcast_in_dim %17, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x9xf32>
    %19 = stablehlo.compare EQ, %13, %18 : (tensor<2x9xf32>, tensor<2x9xf32>) -> tensor<2x9xi1>
    %20 = stablehlo.iota dim = 1 : tensor<2x9xi32>
    %c_2 = stablehlo.constant dense<9> : tensor<2x9xi32>
    %21 = stablehlo.select %19, %20, %c_2 : tensor<2x9xi1>, tensor<2x9xi32>
    %c_3 = stablehlo.constant dense<2147483647> : tensor<i32>
    %22 = "stablehlo.reduce"(%21, %c_3) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<i32>, %arg2: tensor<i32>):
      %24 = stablehlo.minimum %arg1, %arg2 : tensor<i32>
      stablehlo.return %24 : tensor<i32>
    }) : (tensor<2x9xi32>, tensor<i32>) -> tensor<2xi32>
    %c_4 = stablehlo.constant dense<9> : tensor<2xi32>
    %23 = stablehlo.remainder %22, %c_4 : tensor<2xi32>
    return %23 : tensor<2xi32>
  }
}

// -----

// + ARG_MAX i8[2,5] i32[]=1 -> i32[2] ArgMaxOptions output_type=INT32
module {
  func.func @main(%arg0: tensor<2x5xi8>) -> tensor<2xi32> {
    %c = stablehlo.constant dense<-128> : tensor<i8>
    %0 = "stablehlo.reduce"(%arg0, %c) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<i8>, %arg2: tensor<i8>):
      %8 = stablehlo.maximum %arg1, %arg2 : tensor<i8>
      stablehlo.return %8 : tensor<i8>
    }) : (tensor<2x5xi8>, tensor<i8>) -> tensor<2xi8>
    %1 = stablehlo.reshape %0 : (tensor<2xi8>) -> tensor<2x1xi8>
    %2 = stablehlo.broadcast_in_dim %1, dims = [0, 1] : (tensor<2x1xi8>) -> tensor<2x5xi8>
    %3 = stablehlo.compare EQ, %arg0, %2 : (tensor<2x5xi8>, tensor<2x5xi8>) -> tensor<2x5xi1>
    %4 = stablehlo.iota dim = 1 : tensor<2x5xi32>
    %c_0 = stablehlo.constant dense<5> : tensor<2x5xi32>
    %5 = stablehlo.select %3, %4, %c_0 : tensor<2x5xi1>, tensor<2x5xi32>
    %c_1 = stablehlo.constant dense<2147483647> : tensor<i32>
    %6 = "stablehlo.reduce"(%5, %c_1) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<i32>, %arg2: tensor<i32>):
      %8 = stablehlo.minimum %arg1, %arg2 : tensor<i32>
      stablehlo.return %8 : tensor<i32>
    }) : (tensor<2x5xi32>, tensor<i32>) -> tensor<2xi32>
    %c_2 = stablehlo.constant dense<5> : tensor<2xi32>
    %7 = stablehlo.remainder %6, %c_2 : tensor<2xi32>
    return %7 : tensor<2xi32>
  }
}
