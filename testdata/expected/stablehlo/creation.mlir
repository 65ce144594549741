// + SHAPE f32[2,3] -> i32[2] ShapeOptions out_type=INT32
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2xi32> {
    %c = stablehlo.constant dense<[2, 3]> : tensor<2xi32>
    return %c : tensor<2xi32>
  }
}

// -----

// + RANK f32[2,3] -> i32[]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<i32> {
    %c = stablehlo.constant dense<2> : tensor<i32>
    return %c : tensor<i32>
  }
}

// -----

// + FILL i32[2]=2,3 f32[] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<f32>) -> tensor<2x3xf32> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [] : (tensor<f32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
}

// -----

// + RANGE i32[]=7 i32[]=0 i32[]=-3 -> i32[3]
module {
  func.func @main() -> tensor<3xi32> {
    %c = stablehlo.constant dense<[7, 4, 1]> : tensor<3xi32>
    return %c : tensor<3xi32>
  }
}

// -----

// + BROADCAST_ARGS i32[2]=2,1 i32[1]=3 -> i32[2]
module {
  func.func @main() -> tensor<2xi32> {
    %c = stablehlo.constant dense<[2, 3]> : tensor<2xi32>
    return %c : tensor<2xi32>
  }
}

// -----

// + BROADCAST_TO f32[3,1] i32[3]=2,3,4 -> f32[2,3,4]
module {
  func.func @main(%arg0: tensor<3x1xf32>) -> tensor<2x3x4xf32> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [1, 2] : (tensor<3x1xf32>) -> tensor<2x3x4xf32>
    return %0 : tensor<2x3x4xf32>
  }
}

// -----

// + TILE f32[2,3] i32[2]=2,1 -> f32[4,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<4x3xf32> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [1, 3] : (tensor<2x3xf32>) -> tensor<2x2x1x3xf32>
    %1 = stablehlo.reshape %0 : (tensor<2x2x1x3xf32>) -> tensor<4x3xf32>
    return %1 : tensor<4x3xf32>
  }
}

// -----

// + MATRIX_DIAG f32[2,3] -> f32[2,3,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3x3xf32> {
    %0 = stablehlo.iota dim = 1 : tensor<2x3x3xi32>
    %1 = stablehlo.iota dim = 2 : tensor<2x3x3xi32>
    %2 = stablehlo.compare EQ, %0, %1 : (tensor<2x3x3xi32>, tensor<2x3x3xi32>) -> tensor<2x3x3xi1>
    %3 = stablehlo.reshape %arg0 : (tensor<2x3xf32>) -> tensor<2x3x1xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<2x3x1xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1, 2] : (tensor<2x3x1xf32>) -> tensor<2x3x3xf32>
    %5 = stablehlo.broadcast_in_dim %cst, dims = [0, 1, 2] : (tensor<2x3x1xf32>) -> tensor<2x3x3xf32>
    %6 = stablehlo.select %2, %4, %5 : tensor<2x3x3xi1>, tensor<2x3x3xf32>
    return %6 : tensor<2x3x3xf32>
  }
}

// -----

// + MATRIX_SET_DIAG f32[2,3] f32[2] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>, %arg1: tensor<2xf32>) -> tensor<2x3xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.reshape %arg1 : (tensor<2xf32>) -> tensor<2x1xf32>
    %1 = stablehlo.iota dim = 0 : tensor<2x3xi32>
    %2 = stablehlo.iota dim = 1 : tensor<2x3xi32>
    %3 = stablehlo.compare EQ, %1, %2 : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi1>
    %4 = stablehlo.broadcast_in_dim %0, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x3xf32>
    %5 = stablehlo.select %3, %4, %arg0 : tensor<2x3xi1>, tensor<2x3xf32>
    return %5 : tensor<2x3xf32>
  }
}

// -----

// - RANDOM_UNIFORM i32[1]=3 -> f32[3] RandomOptions
// error: cannot convert to StableHLO: RANDOM_UNIFORM (subgraph 0, operator 0): its random numbers are the runtime's own
