// + ADD f32[2,1] f32[3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x1xf32>, %arg1: tensor<3xf32>) -> tensor<2x3xf32> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x3xf32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
    %2 = stablehlo.add %0, %1 : tensor<2x3xf32>
    %cst = stablehlo.constant dense<-3.40282347E+38> : tensor<f32>
    %cst_0 = stablehlo.constant dense<3.40282347E+38> : tensor<f32>
    %3 = stablehlo.clamp %cst, %2, %cst_0 : (tensor<f32>, tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
    return %3 : tensor<2x3xf32>
  }
}

// -----

// + SUB f32[2,1] f32[3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x1xf32>, %arg1: tensor<3xf32>) -> tensor<2x3xf32> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x3xf32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
    %2 = stablehlo.subtract %0, %1 : tensor<2x3xf32>
    %cst = stablehlo.constant dense<-3.40282347E+38> : tensor<f32>
    %cst_0 = stablehlo.constant dense<3.40282347E+38> : tensor<f32>
    %3 = stablehlo.clamp %cst, %2, %cst_0 : (tensor<f32>, tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
    return %3 : tensor<2x3xf32>
  }
}

// -----

// + MUL f32[2,1] f32[3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x1xf32>, %arg1: tensor<3xf32>) -> tensor<2x3xf32> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x3xf32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
    %2 = stablehlo.multiply %0, %1 : tensor<2x3xf32>
    %cst = stablehlo.constant dense<-3.40282347E+38> : tensor<f32>
    %cst_0 = stablehlo.constant dense<3.40282347E+38> : tensor<f32>
    %3 = stablehlo.clamp %cst, %2, %cst_0 : (tensor<f32>, tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
    return %3 : tensor<2x3xf32>
  }
}

// -----

// + DIV f32[2,1] f32[3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x1xf32>, %arg1: tensor<3xf32>) -> tensor<2x3xf32> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x3xf32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
    %2 = stablehlo.divide %0, %1 : tensor<2x3xf32>
    %cst = stablehlo.constant dense<-3.40282347E+38> : tensor<f32>
    %cst_0 = stablehlo.constant dense<3.40282347E+38> : tensor<f32>
    %3 = stablehlo.clamp %cst, %2, %cst_0 : (tensor<f32>, tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
    return %3 : tensor<2x3xf32>
  }
}

// -----

// + FLOOR_DIV f32[2,1] f32[3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x1xf32>, %arg1: tensor<3xf32>) -> tensor<2x3xf32> {
    %0 = stablehlo.convert %arg0 : (tensor<2x1xf32>) -> tensor<2x1xf64>
    %1 = stablehlo.convert %arg1 : (tensor<3xf32>) -> tensor<3xf64>
    %2 = stablehlo.broadcast_in_dim %0, dims = [0, 1] : (tensor<2x1xf64>) -> tensor<2x3xf64>
    %3 = stablehlo.broadcast_in_dim %1, dims = [1] : (tensor<3xf64>) -> tensor<2x3xf64>
    %4 = "stablehlo.optimization_barrier"(%3) : (tensor<2x3xf64>) -> tensor<2x3xf64>
    %5 = stablehlo.divide %2, %4 : tensor<2x3xf64>
    %6 = stablehlo.floor %5 : tensor<2x3xf64>
    %7 = stablehlo.convert %6 : (tensor<2x3xf64>) -> tensor<2x3xf32>
    return %7 : tensor<2x3xf32>
  }
}

// -----

// + FLOOR_MOD f32[2,1] f32[3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x1xf32>, %arg1: tensor<3xf32>) -> tensor<2x3xf32> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x3xf32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
    %2 = stablehlo.remainder %0, %1 : tensor<2x3xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<2x3xf32>
    %3 = stablehlo.compare NE, %2, %cst : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
    %4 = stablehlo.compare LT, %2, %cst : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<3xf32>
    %5 = stablehlo.compare LT, %arg1, %cst_0 : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
    %6 = stablehlo.broadcast_in_dim %5, dims = [1] : (tensor<3xi1>) -> tensor<2x3xi1>
    %7 = "stablehlo.xor"(%4, %6) : (tensor<2x3xi1>, tensor<2x3xi1>) -> tensor<2x3xi1>
    %8 = stablehlo.and %3, %7 : tensor<2x3xi1>
    %9 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
    %10 = stablehlo.add %2, %9 : tensor<2x3xf32>
    %11 = stablehlo.select %8, %10, %2 : tensor<2x3xi1>, tensor<2x3xf32>
    return %11 : tensor<2x3xf32>
  }
}

// -----

// + POW f32[2,1] f32[3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x1xf32>, %arg1: tensor<3xf32>) -> tensor<2x3xf32> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x3xf32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
    %2 = stablehlo.power %0, %1 : tensor<2x3xf32>
    return %2 : tensor<2x3xf32>
  }
}

// -----

// + SQUARED_DIFFERENCE f32[2,1] f32[3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x1xf32>, %arg1: tensor<3xf32>) -> tensor<2x3xf32> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x3xf32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
    %2 = stablehlo.subtract %0, %1 : tensor<2x3xf32>
    %3 = stablehlo.multiply %2, %2 : tensor<2x3xf32>
    return %3 : tensor<2x3xf32>
  }
}

// -----

// + MAXIMUM f32[2,1] f32[3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x1xf32>, %arg1: tensor<3xf32>) -> tensor<2x3xf32> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x3xf32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
    %2 = stablehlo.compare GT, %0, %1 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
    %3 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x3xf32>
    %4 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
    %5 = stablehlo.select %2, %3, %4 : tensor<2x3xi1>, tensor<2x3xf32>
    return %5 : tensor<2x3xf32>
  }
}

// -----

// + MINIMUM f32[2,1] f32[3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x1xf32>, %arg1: tensor<3xf32>) -> tensor<2x3xf32> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x3xf32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
    %2 = stablehlo.compare LT, %0, %1 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
    %3 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x3xf32>
    %4 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
    %5 = stablehlo.select %2, %3, %4 : tensor<2x3xi1>, tensor<2x3xf32>
    return %5 : tensor<2x3xf32>
  }
}

// -----

// + EQUAL i32[2,1] i32[3] -> bool[2,3]
module {
  func.func @main(%arg0: tensor<2x1xi32>, %arg1: tensor<3xi32>) -> tensor<2x3xi1> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1] : (tensor<2x1xi32>) -> tensor<2x3xi32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xi32>) -> tensor<2x3xi32>
    %2 = stablehlo.compare EQ, %0, %1 : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi1>
    return %2 : tensor<2x3xi1>
  }
}

// -----

// + NOT_EQUAL i32[2,1] i32[3] -> bool[2,3]
module {
  func.func @main(%arg0: tensor<2x1xi32>, %arg1: tensor<3xi32>) -> tensor<2x3xi1> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1] : (tensor<2x1xi32>) -> tensor<2x3xi32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xi32>) -> tensor<2x3xi32>
    %2 = stablehlo.compare NE, %0, %1 : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi1>
    return %2 : tensor<2x3xi1>
  }
}

// -----

// + GREATER i32[2,1] i32[3] -> bool[2,3]
module {
  func.func @main(%arg0: tensor<2x1xi32>, %arg1: tensor<3xi32>) -> tensor<2x3xi1> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1] : (tensor<2x1xi32>) -> tensor<2x3xi32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xi32>) -> tensor<2x3xi32>
    %2 = stablehlo.compare GT, %0, %1 : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi1>
    return %2 : tensor<2x3xi1>
  }
}

// -----

// + GREATER_EQUAL i32[2,1] i32[3] -> bool[2,3]
module {
  func.func @main(%arg0: tensor<2x1xi32>, %arg1: tensor<3xi32>) -> tensor<2x3xi1> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1] : (tensor<2x1xi32>) -> tensor<2x3xi32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xi32>) -> tensor<2x3xi32>
    %2 = stablehlo.compare GE, %0, %1 : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi1>
    return %2 : tensor<2x3xi1>
  }
}

// -----

// + LESS i32[2,1] i32[3] -> bool[2,3]
module {
  func.func @main(%arg0: tensor<2x1xi32>, %arg1: tensor<3xi32>) -> tensor<2x3xi1> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1] : (tensor<2x1xi32>) -> tensor<2x3xi32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xi32>) -> tensor<2x3xi32>
    %2 = stablehlo.compare LT, %0, %1 : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi1>
    return %2 : tensor<2x3xi1>
  }
}

// -----

// + LESS_EQUAL i32[2,1] i32[3] -> bool[2,3]
module {
  func.func @main(%arg0: tensor<2x1xi32>, %arg1: tensor<3xi32>) -> tensor<2x3xi1> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1] : (tensor<2x1xi32>) -> tensor<2x3xi32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xi32>) -> tensor<2x3xi32>
    %2 = stablehlo.compare LE, %0, %1 : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi1>
    return %2 : tensor<2x3xi1>
  }
}

// -----

// + BITWISE_XOR i32[2] i32[] -> i32[2]
module {
  func.func @main(%arg0: tensor<2xi32>, %arg1: tensor<i32>) -> tensor<2xi32> {
    %0 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<i32>) -> tensor<2xi32>
    %1 = "stablehlo.xor"(%arg0, %0) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    return %1 : tensor<2xi32>
  }
}

// -----

// + RIGHT_SHIFT i32[2] i32[] -> i32[2]
module {
  func.func @main(%arg0: tensor<2xi32>, %arg1: tensor<i32>) -> tensor<2xi32> {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %c_0 = stablehlo.constant dense<31> : tensor<i32>
    %0 = stablehlo.clamp %c, %arg1, %c_0 : tensor<i32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<i32>) -> tensor<2xi32>
    %2 = "stablehlo.shift_right_arithmetic"(%arg0, %1) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    return %2 : tensor<2xi32>
  }
}

// -----

// + LOGICAL_AND bool[2] bool[] -> bool[2]
module {
  func.func @main(%arg0: tensor<2xi1>, %arg1: tensor<i1>) -> tensor<2xi1> {
    %0 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<i1>) -> tensor<2xi1>
    %1 = stablehlo.and %arg0, %0 : tensor<2xi1>
    return %1 : tensor<2xi1>
  }
}

// -----

// + LOGICAL_OR bool[2] bool[] -> bool[2]
module {
  func.func @main(%arg0: tensor<2xi1>, %arg1: tensor<i1>) -> tensor<2xi1> {
    %0 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<i1>) -> tensor<2xi1>
    %1 = stablehlo.or %arg0, %0 : tensor<2xi1>
    return %1 : tensor<2xi1>
  }
}

// -----

// + ATAN2 f32[2] f32[2] -> f32[2]
module {
  func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
    %0 = "stablehlo.atan2"(%arg0, %arg1) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// + ADD_N f32[2] f32[2] f32[2] -> f32[2]
module {
  func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>, %arg2: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.add %arg0, %arg1 : tensor<2xf32>
    %cst = stablehlo.constant dense<-3.40282347E+38> : tensor<f32>
    %cst_0 = stablehlo.constant dense<3.40282347E+38> : tensor<f32>
    %1 = stablehlo.clamp %cst, %0, %cst_0 : (tensor<f32>, tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
    %2 = stablehlo.add %1, %arg2 : tensor<2xf32>
    %3 = stablehlo.clamp %cst, %2, %cst_0 : (tensor<f32>, tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
    return %3 : tensor<2xf32>
  }
}

// -----

// + SELECT bool[2] f32[2,3] f32[2,3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2xi1>, %arg1: tensor<2x3xf32>, %arg2: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [0] : (tensor<2xi1>) -> tensor<2x3xi1>
    %1 = stablehlo.select %0, %arg1, %arg2 : tensor<2x3xi1>, tensor<2x3xf32>
    return %1 : tensor<2x3xf32>
  }
}

// -----

// + SELECT_V2 bool[3] f32[2,1] f32[] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<3xi1>, %arg1: tensor<2x1xf32>, %arg2: tensor<f32>) -> tensor<2x3xf32> {
    %0 = stablehlo.broadcast_in_dim %arg2, dims = [] : (tensor<f32>) -> tensor<2x1xf32>
    %1 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<3xi1>) -> tensor<2x3xi1>
    %2 = stablehlo.broadcast_in_dim %arg1, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x3xf32>
    %3 = stablehlo.broadcast_in_dim %0, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x3xf32>
    %4 = stablehlo.select %1, %2, %3 : tensor<2x3xi1>, tensor<2x3xf32>
    return %4 : tensor<2x3xf32>
  }
}

// -----

// + ADD i8[2,3]@0.1/3 i8[3]@0.04/-7 -> i8[2,3]@0.12/1 AddOptions fused_activation_function=RELU
module {
  func.func @main(%arg0: tensor<2x3xi8>, %arg1: tensor<3xi8>) -> tensor<2x3xi8> {
    %0 = stablehlo.convert %arg0 : (tensor<2x3xi8>) -> tensor<2x3xi64>
    %c = stablehlo.constant dense<3> : tensor<2x3xi64>
    %1 = stablehlo.subtract %0, %c : tensor<2x3xi64>
    %c_0 = stablehlo.constant dense<20> : tensor<2x3xi64>
    %2 = stablehlo.shift_left %1, %c_0 : tensor<2x3xi64>
    %c_1 = stablehlo.constant dense<1073741824> : tensor<2x3xi64>
    %3 = stablehlo.multiply %2, %c_1 : tensor<2x3xi64>
    %4 = stablehlo.add %3, %c_1 : tensor<2x3xi64>
    %c_2 = stablehlo.constant dense<31> : tensor<2x3xi64>
    %5 = "stablehlo.shift_right_arithmetic"(%4, %c_2) : (tensor<2x3xi64>, tensor<2x3xi64>) -> tensor<2x3xi64>
    %6 = stablehlo.convert %arg1 : (tensor<3xi8>) -> tensor<3xi64>
    %c_3 = stablehlo.constant dense<-7> : tensor<3xi64>
    %7 = stablehlo.subtract %6, %c_3 : tensor<3xi64>
    %c_4 = stablehlo.constant dense<20> : tensor<3xi64>
    %8 = stablehlo.shift_left %7, %c_4 : tensor<3xi64>
    %c_5 = stablehlo.constant dense<1717986854> : tensor<3xi64>
    %9 = stablehlo.multiply %8, %c_5 : tensor<3xi64>
    %c_6 = stablehlo.constant dense<1073741824> : tensor<3xi64>
    %10 = stablehlo.add %9, %c_6 : tensor<3xi64>
    %c_7 = stablehlo.constant dense<31> : tensor<3xi64>
    %11 = "stablehlo.shift_right_arithmetic"(%10, %c_7) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %c_8 = stablehlo.constant dense<63> : tensor<3xi64>
    %12 = "stablehlo.shift_right_arithmetic"(%11, %c_8) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %c_9 = stablehlo.constant dense<2> : tensor<3xi64>
    %13 = stablehlo.add %12, %c_9 : tensor<3xi64>
    %14 = stablehlo.add %11, %13 : tensor<3xi64>
    %15 = "stablehlo.shift_right_arithmetic"(%14, %c_9) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %16 = stablehlo.broadcast_in_dim %15, dims = [1] : (tensor<3xi64>) -> tensor<2x3xi64>
    %17 = stablehlo.add %5, %16 : tensor<2x3xi64>
    %c_10 = stablehlo.constant dense<1789569773> : tensor<2x3xi64>
    %18 = stablehlo.multiply %17, %c_10 : tensor<2x3xi64>
    %19 = stablehlo.add %18, %c_1 : tensor<2x3xi64>
    %20 = "stablehlo.shift_right_arithmetic"(%19, %c_2) : (tensor<2x3xi64>, tensor<2x3xi64>) -> tensor<2x3xi64>
    %c_11 = stablehlo.constant dense<63> : tensor<2x3xi64>
    %21 = "stablehlo.shift_right_arithmetic"(%20, %c_11) : (tensor<2x3xi64>, tensor<2x3xi64>) -> tensor<2x3xi64>
    %c_12 = stablehlo.constant dense<262144> : tensor<2x3xi64>
    %22 = stablehlo.add %21, %c_12 : tensor<2x3xi64>
    %23 = stablehlo.add %20, %22 : tensor<2x3xi64>
    %c_13 = stablehlo.constant dense<19> : tensor<2x3xi64>
    %24 = "stablehlo.shift_right_arithmetic"(%23, %c_13) : (tensor<2x3xi64>, tensor<2x3xi64>) -> tensor<2x3xi64>
    %c_14 = stablehlo.constant dense<1> : tensor<2x3xi64>
    %25 = stablehlo.add %24, %c_14 : tensor<2x3xi64>
    %c_15 = stablehlo.constant dense<1> : tensor<i64>
    %c_16 = stablehlo.constant dense<127> : tensor<i64>
    %26 = stablehlo.clamp %c_15, %25, %c_16 : (tensor<i64>, tensor<2x3xi64>, tensor<i64>) -> tensor<2x3xi64>
    %27 = stablehlo.convert %26 : (tensor<2x3xi64>) -> tensor<2x3xi8>
    return %27 : tensor<2x3xi8>
  }
}

// -----

// + ADD a:i8[3]@0.1 a -> b:i8[3]@0.2 AddOptions ; MUL b b -> i8[3]@3 MulOptions
module {
  func.func @main(%arg0: tensor<3xi8>) -> tensor<3xi8> {
    %0 = stablehlo.convert %arg0 : (tensor<3xi8>) -> tensor<3xi64>
    %c = stablehlo.constant dense<20> : tensor<3xi64>
    %1 = stablehlo.shift_left %0, %c : tensor<3xi64>
    %c_0 = stablehlo.constant dense<1073741824> : tensor<3xi64>
    %2 = stablehlo.multiply %1, %c_0 : tensor<3xi64>
    %3 = stablehlo.add %2, %c_0 : tensor<3xi64>
    %c_1 = stablehlo.constant dense<31> : tensor<3xi64>
    %4 = "stablehlo.shift_right_arithmetic"(%3, %c_1) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %5 = stablehlo.convert %arg0 : (tensor<3xi8>) -> tensor<3xi64>
    %6 = stablehlo.shift_left %5, %c : tensor<3xi64>
    %7 = stablehlo.multiply %6, %c_0 : tensor<3xi64>
    %8 = stablehlo.add %7, %c_0 : tensor<3xi64>
    %9 = "stablehlo.shift_right_arithmetic"(%8, %c_1) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %10 = stablehlo.add %4, %9 : tensor<3xi64>
    %11 = stablehlo.multiply %10, %c_0 : tensor<3xi64>
    %12 = stablehlo.add %11, %c_0 : tensor<3xi64>
    %13 = "stablehlo.shift_right_arithmetic"(%12, %c_1) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %c_2 = stablehlo.constant dense<63> : tensor<3xi64>
    %14 = "stablehlo.shift_right_arithmetic"(%13, %c_2) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %c_3 = stablehlo.constant dense<262144> : tensor<3xi64>
    %15 = stablehlo.add %14, %c_3 : tensor<3xi64>
    %16 = stablehlo.add %13, %15 : tensor<3xi64>
    %c_4 = stablehlo.constant dense<19> : tensor<3xi64>
    %17 = "stablehlo.shift_right_arithmetic"(%16, %c_4) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %c_5 = stablehlo.constant dense<-128> : tensor<i64>
    %c_6 = stablehlo.constant dense<127> : tensor<i64>
    %18 = stablehlo.clamp %c_5, %17, %c_6 : (tensor<i64>, tensor<3xi64>, tensor<i64>) -> tensor<3xi64>
    %19 = stablehlo.convert %18 : (tensor<3xi64>) -> tensor<3xi8>
    %20 = call @stored_0(%19) {mhlo.frontend_attributes = {inlineable = "false"}} : (tensor<3xi8>) -> tensor<3xi8>
    %21 = stablehlo.convert %20 : (tensor<3xi8>) -> tensor<3xi64>
    %22 = stablehlo.convert %20 : (tensor<3xi8>) -> tensor<3xi64>
    %23 = stablehlo.multiply %21, %22 : tensor<3xi64>
    %c_7 = stablehlo.constant dense<1832519434> : tensor<3xi64>
    %24 = stablehlo.multiply %23, %c_7 : tensor<3xi64>
    %25 = stablehlo.add %24, %c_0 : tensor<3xi64>
    %26 = "stablehlo.shift_right_arithmetic"(%25, %c_1) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %27 = "stablehlo.shift_right_arithmetic"(%26, %c_2) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %c_8 = stablehlo.constant dense<32> : tensor<3xi64>
    %28 = stablehlo.add %27, %c_8 : tensor<3xi64>
    %29 = stablehlo.add %26, %28 : tensor<3xi64>
    %c_9 = stablehlo.constant dense<6> : tensor<3xi64>
    %30 = "stablehlo.shift_right_arithmetic"(%29, %c_9) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %31 = stablehlo.clamp %c_5, %30, %c_6 : (tensor<i64>, tensor<3xi64>, tensor<i64>) -> tensor<3xi64>
    %32 = stablehlo.convert %31 : (tensor<3xi64>) -> tensor<3xi8>
    return %32 : tensor<3xi8>
  }
  func.func private @stored_0(%arg0: tensor<3xi8>) -> tensor<3xi8> {
    return %arg0 : tensor<3xi8>
  }
}

// -----

// + SUB i16[3]@0.25 i16[3]@0.0625 -> i16[3]@0.25 SubOptions pot_scale_int16=true
module {
  func.func @main(%arg0: tensor<3xi16>, %arg1: tensor<3xi16>) -> tensor<3xi16> {
    %0 = stablehlo.convert %arg0 : (tensor<3xi16>) -> tensor<3xi64>
    %1 = stablehlo.convert %arg1 : (tensor<3xi16>) -> tensor<3xi64>
    %c = stablehlo.constant dense<63> : tensor<3xi64>
    %2 = "stablehlo.shift_right_arithmetic"(%1, %c) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %c_0 = stablehlo.constant dense<2> : tensor<3xi64>
    %3 = stablehlo.add %2, %c_0 : tensor<3xi64>
    %4 = stablehlo.add %1, %3 : tensor<3xi64>
    %5 = "stablehlo.shift_right_arithmetic"(%4, %c_0) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %6 = stablehlo.subtract %0, %5 : tensor<3xi64>
    %c_1 = stablehlo.constant dense<-32768> : tensor<i64>
    %c_2 = stablehlo.constant dense<32767> : tensor<i64>
    %7 = stablehlo.clamp %c_1, %6, %c_2 : (tensor<i64>, tensor<3xi64>, tensor<i64>) -> tensor<3xi64>
    %8 = stablehlo.convert %7 : (tensor<3xi64>) -> tensor<3xi16>
    return %8 : tensor<3xi16>
  }
}

// -----

// + MUL i16[3]@0.00018 i16[3]@0.000044 -> i16[3]@0.00013 MulOptions
module {
  func.func @main(%arg0: tensor<3xi16>, %arg1: tensor<3xi16>) -> tensor<3xi16> {
    %0 = stablehlo.convert %arg0 : (tensor<3xi16>) -> tensor<3xi64>
    %1 = stablehlo.convert %arg1 : (tensor<3xi16>) -> tensor<3xi64>
    %2 = stablehlo.multiply %0, %1 : tensor<3xi64>
    %c = stablehlo.constant dense<2143540251> : tensor<3xi64>
    %3 = stablehlo.multiply %2, %c : tensor<3xi64>
    %c_0 = stablehlo.constant dense<1073741824> : tensor<3xi64>
    %4 = stablehlo.add %3, %c_0 : tensor<3xi64>
    %c_1 = stablehlo.constant dense<31> : tensor<3xi64>
    %5 = "stablehlo.shift_right_arithmetic"(%4, %c_1) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %c_2 = stablehlo.constant dense<63> : tensor<3xi64>
    %6 = "stablehlo.shift_right_arithmetic"(%5, %c_2) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %c_3 = stablehlo.constant dense<8192> : tensor<3xi64>
    %7 = stablehlo.add %6, %c_3 : tensor<3xi64>
    %8 = stablehlo.add %5, %7 : tensor<3xi64>
    %c_4 = stablehlo.constant dense<14> : tensor<3xi64>
    %9 = "stablehlo.shift_right_arithmetic"(%8, %c_4) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %c_5 = stablehlo.constant dense<-32768> : tensor<i64>
    %c_6 = stablehlo.constant dense<32767> : tensor<i64>
    %10 = stablehlo.clamp %c_5, %9, %c_6 : (tensor<i64>, tensor<3xi64>, tensor<i64>) -> tensor<3xi64>
    %11 = stablehlo.convert %10 : (tensor<3xi64>) -> tensor<3xi16>
    return %11 : tensor<3xi16>
  }
}

// -----

// + MUL i16[3]@0.000030517578125 i16[3]@0.000030517578125 -> i8[3]@0.0078125 MulOptions
module {
  func.func @main(%arg0: tensor<3xi16>, %arg1: tensor<3xi16>) -> tensor<3xi8> {
    %0 = stablehlo.convert %arg0 : (tensor<3xi16>) -> tensor<3xi64>
    %1 = stablehlo.convert %arg1 : (tensor<3xi16>) -> tensor<3xi64>
    %2 = stablehlo.multiply %0, %1 : tensor<3xi64>
    %c = stablehlo.constant dense<16384> : tensor<3xi64>
    %3 = stablehlo.add %2, %c : tensor<3xi64>
    %c_0 = stablehlo.constant dense<15> : tensor<3xi64>
    %4 = "stablehlo.shift_right_arithmetic"(%3, %c_0) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %c_1 = stablehlo.constant dense<-32768> : tensor<i64>
    %c_2 = stablehlo.constant dense<32767> : tensor<i64>
    %5 = stablehlo.clamp %c_1, %4, %c_2 : (tensor<i64>, tensor<3xi64>, tensor<i64>) -> tensor<3xi64>
    %c_3 = stablehlo.constant dense<63> : tensor<3xi64>
    %6 = "stablehlo.shift_right_arithmetic"(%5, %c_3) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %c_4 = stablehlo.constant dense<128> : tensor<3xi64>
    %7 = stablehlo.add %6, %c_4 : tensor<3xi64>
    %8 = stablehlo.add %5, %7 : tensor<3xi64>
    %c_5 = stablehlo.constant dense<8> : tensor<3xi64>
    %9 = "stablehlo.shift_right_arithmetic"(%8, %c_5) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %c_6 = stablehlo.constant dense<-128> : tensor<i64>
    %c_7 = stablehlo.constant dense<127> : tensor<i64>
    %10 = stablehlo.clamp %c_6, %9, %c_7 : (tensor<i64>, tensor<3xi64>, tensor<i64>) -> tensor<3xi64>
    %11 = stablehlo.convert %10 : (tensor<3xi64>) -> tensor<3xi8>
    return %11 : tensor<3xi8>
  }
}

// -----

// + DIV u8[3]@0.1/3 u8[3]@0.04=9,80,200 -> u8[3]@0.05/7 DivOptions
module {
  func.func @main(%arg0: tensor<3xui8>) -> tensor<3xui8> {
    %0 = stablehlo.convert %arg0 : (tensor<3xui8>) -> tensor<3xi64>
    %c = stablehlo.constant dense<3> : tensor<3xi64>
    %1 = stablehlo.subtract %0, %c : tensor<3xi64>
    %c_0 = stablehlo.constant dense<[9, 80, 200]> : tensor<3xui8>
    %2 = stablehlo.convert %c_0 : (tensor<3xui8>) -> tensor<3xi64>
    %3 = stablehlo.negate %1 : tensor<3xi64>
    %c_1 = stablehlo.constant dense<0> : tensor<3xi64>
    %4 = stablehlo.compare LT, %2, %c_1 : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi1>
    %5 = stablehlo.select %4, %3, %1 : tensor<3xi1>, tensor<3xi64>
    %6 = stablehlo.abs %2 : tensor<3xi64>
    %7 = "stablehlo.count_leading_zeros"(%6) : (tensor<3xi64>) -> tensor<3xi64>
    %c_2 = stablehlo.constant dense<32> : tensor<3xi64>
    %8 = stablehlo.subtract %7, %c_2 : tensor<3xi64>
    %9 = stablehlo.shift_left %6, %8 : tensor<3xi64>
    %c_3 = stablehlo.constant dense<2147483648> : tensor<3xi64>
    %10 = stablehlo.subtract %9, %c_3 : tensor<3xi64>
    %c_4 = stablehlo.constant dense<2147483647> : tensor<3xi64>
    %11 = stablehlo.add %10, %c_4 : tensor<3xi64>
    %c_5 = stablehlo.constant dense<1> : tensor<3xi64>
    %12 = stablehlo.add %11, %c_5 : tensor<3xi64>
    %13 = "stablehlo.shift_right_arithmetic"(%12, %c_5) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %c_6 = stablehlo.constant dense<-1010580540> : tensor<3xi64>
    %14 = stablehlo.multiply %13, %c_6 : tensor<3xi64>
    %c_7 = stablehlo.constant dense<1073741824> : tensor<3xi64>
    %15 = stablehlo.add %14, %c_7 : tensor<3xi64>
    %c_8 = stablehlo.constant dense<31> : tensor<3xi64>
    %16 = "stablehlo.shift_right_arithmetic"(%15, %c_8) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %c_9 = stablehlo.constant dense<1515870810> : tensor<3xi64>
    %17 = stablehlo.add %16, %c_9 : tensor<3xi64>
    %18 = stablehlo.multiply %13, %17 : tensor<3xi64>
    %19 = stablehlo.add %18, %c_7 : tensor<3xi64>
    %20 = "stablehlo.shift_right_arithmetic"(%19, %c_8) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %c_10 = stablehlo.constant dense<536870912> : tensor<3xi64>
    %21 = stablehlo.subtract %c_10, %20 : tensor<3xi64>
    %22 = stablehlo.multiply %17, %21 : tensor<3xi64>
    %23 = stablehlo.add %22, %c_7 : tensor<3xi64>
    %24 = "stablehlo.shift_right_arithmetic"(%23, %c_8) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %c_11 = stablehlo.constant dense<2> : tensor<3xi64>
    %25 = stablehlo.shift_left %24, %c_11 : tensor<3xi64>
    %c_12 = stablehlo.constant dense<-2147483648> : tensor<i64>
    %c_13 = stablehlo.constant dense<2147483647> : tensor<i64>
    %26 = stablehlo.clamp %c_12, %25, %c_13 : (tensor<i64>, tensor<3xi64>, tensor<i64>) -> tensor<3xi64>
    %27 = stablehlo.add %17, %26 : tensor<3xi64>
    %28 = stablehlo.multiply %13, %27 : tensor<3xi64>
    %29 = stablehlo.add %28, %c_7 : tensor<3xi64>
    %30 = "stablehlo.shift_right_arithmetic"(%29, %c_8) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %31 = stablehlo.subtract %c_10, %30 : tensor<3xi64>
    %32 = stablehlo.multiply %27, %31 : tensor<3xi64>
    %33 = stablehlo.add %32, %c_7 : tensor<3xi64>
    %34 = "stablehlo.shift_right_arithmetic"(%33, %c_8) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %35 = stablehlo.shift_left %34, %c_11 : tensor<3xi64>
    %36 = stablehlo.clamp %c_12, %35, %c_13 : (tensor<i64>, tensor<3xi64>, tensor<i64>) -> tensor<3xi64>
    %37 = stablehlo.add %27, %36 : tensor<3xi64>
    %38 = stablehlo.multiply %13, %37 : tensor<3xi64>
    %39 = stablehlo.add %38, %c_7 : tensor<3xi64>
    %40 = "stablehlo.shift_right_arithmetic"(%39, %c_8) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %41 = stablehlo.subtract %c_10, %40 : tensor<3xi64>
    %42 = stablehlo.multiply %37, %41 : tensor<3xi64>
    %43 = stablehlo.add %42, %c_7 : tensor<3xi64>
    %44 = "stablehlo.shift_right_arithmetic"(%43, %c_8) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %45 = stablehlo.shift_left %44, %c_11 : tensor<3xi64>
    %46 = stablehlo.clamp %c_12, %45, %c_13 : (tensor<i64>, tensor<3xi64>, tensor<i64>) -> tensor<3xi64>
    %47 = stablehlo.add %37, %46 : tensor<3xi64>
    %48 = stablehlo.shift_left %47, %c_5 : tensor<3xi64>
    %49 = stablehlo.clamp %c_12, %48, %c_13 : (tensor<i64>, tensor<3xi64>, tensor<i64>) -> tensor<3xi64>
    %50 = stablehlo.subtract %8, %c_8 : tensor<3xi64>
    %51 = stablehlo.negate %5 : tensor<3xi64>
    %52 = stablehlo.subtract %51, %c_5 : tensor<3xi64>
    %53 = stablehlo.maximum %5, %52 : tensor<3xi64>
    %54 = "stablehlo.count_leading_zeros"(%53) : (tensor<3xi64>) -> tensor<3xi64>
    %55 = stablehlo.subtract %54, %c_2 : tensor<3xi64>
    %56 = stablehlo.subtract %55, %c_5 : tensor<3xi64>
    %57 = stablehlo.shift_left %5, %56 : tensor<3xi64>
    %58 = stablehlo.multiply %57, %49 : tensor<3xi64>
    %59 = stablehlo.add %58, %c_7 : tensor<3xi64>
    %60 = "stablehlo.shift_right_arithmetic"(%59, %c_8) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %61 = stablehlo.subtract %56, %50 : tensor<3xi64>
    %c_14 = stablehlo.constant dense<6> : tensor<3xi64>
    %62 = stablehlo.subtract %61, %c_14 : tensor<3xi64>
    %c_15 = stablehlo.constant dense<1677721638> : tensor<3xi64>
    %63 = stablehlo.multiply %60, %c_15 : tensor<3xi64>
    %64 = stablehlo.add %63, %c_7 : tensor<3xi64>
    %65 = "stablehlo.shift_right_arithmetic"(%64, %c_8) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %66 = stablehlo.and %62, %c_8 : tensor<3xi64>
    %67 = stablehlo.and %62, %c_2 : tensor<3xi64>
    %68 = stablehlo.negate %67 : tensor<3xi64>
    %69 = "stablehlo.shift_right_arithmetic"(%65, %66) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %c_16 = stablehlo.constant dense<63> : tensor<3xi64>
    %70 = "stablehlo.shift_right_arithmetic"(%65, %c_16) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %71 = stablehlo.add %69, %70 : tensor<3xi64>
    %72 = stablehlo.add %71, %c_5 : tensor<3xi64>
    %73 = "stablehlo.shift_right_arithmetic"(%65, %c_16) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %74 = stablehlo.shift_left %c_5, %66 : tensor<3xi64>
    %75 = "stablehlo.shift_right_arithmetic"(%74, %c_5) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %76 = stablehlo.add %73, %75 : tensor<3xi64>
    %77 = stablehlo.maximum %76, %c_1 : tensor<3xi64>
    %78 = stablehlo.add %65, %77 : tensor<3xi64>
    %79 = "stablehlo.shift_right_arithmetic"(%78, %66) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %80 = stablehlo.compare LT, %68, %c_1 : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi1>
    %81 = stablehlo.select %80, %72, %79 : tensor<3xi1>, tensor<3xi64>
    %c_17 = stablehlo.constant dense<7> : tensor<3xi64>
    %82 = stablehlo.add %81, %c_17 : tensor<3xi64>
    %c_18 = stablehlo.constant dense<0> : tensor<i64>
    %c_19 = stablehlo.constant dense<255> : tensor<i64>
    %83 = stablehlo.clamp %c_18, %82, %c_19 : (tensor<i64>, tensor<3xi64>, tensor<i64>) -> tensor<3xi64>
    %84 = stablehlo.convert %83 : (tensor<3xi64>) -> tensor<3xui8>
    return %84 : tensor<3xui8>
  }
}

// -----

// + DIV f32[3] f32[]=0.37 -> f32[3] DivOptions
module {
  func.func @main(%arg0: tensor<3xf32>) -> tensor<3xf32> {
    %cst = stablehlo.constant dense<3.700000e-01> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<3xf32>
    %1 = "stablehlo.optimization_barrier"(%0) : (tensor<3xf32>) -> tensor<3xf32>
    %2 = stablehlo.divide %arg0, %1 : tensor<3xf32>
    %cst_0 = stablehlo.constant dense<-3.40282347E+38> : tensor<f32>
    %cst_1 = stablehlo.constant dense<3.40282347E+38> : tensor<f32>
    %3 = stablehlo.clamp %cst_0, %2, %cst_1 : (tensor<f32>, tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
    return %3 : tensor<3xf32>
  }
}

// -----

// + SQUARED_DIFFERENCE i8[3]@0.1/3 i8[3]@0.04/-7 -> i8[3]@0.9/-128
module {
  func.func @main(%arg0: tensor<3xi8>, %arg1: tensor<3xi8>) -> tensor<3xi8> {
    %0 = stablehlo.convert %arg0 : (tensor<3xi8>) -> tensor<3xi64>
    %c = stablehlo.constant dense<3> : tensor<3xi64>
    %1 = stablehlo.subtract %0, %c : tensor<3xi64>
    %c_0 = stablehlo.constant dense<7> : tensor<3xi64>
    %2 = stablehlo.shift_left %1, %c_0 : tensor<3xi64>
    %c_1 = stablehlo.constant dense<1073741824> : tensor<3xi64>
    %3 = stablehlo.multiply %2, %c_1 : tensor<3xi64>
    %4 = stablehlo.add %3, %c_1 : tensor<3xi64>
    %c_2 = stablehlo.constant dense<31> : tensor<3xi64>
    %5 = "stablehlo.shift_right_arithmetic"(%4, %c_2) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %6 = stablehlo.convert %arg1 : (tensor<3xi8>) -> tensor<3xi64>
    %c_3 = stablehlo.constant dense<-7> : tensor<3xi64>
    %7 = stablehlo.subtract %6, %c_3 : tensor<3xi64>
    %8 = stablehlo.shift_left %7, %c_0 : tensor<3xi64>
    %c_4 = stablehlo.constant dense<1717986854> : tensor<3xi64>
    %9 = stablehlo.multiply %8, %c_4 : tensor<3xi64>
    %10 = stablehlo.add %9, %c_1 : tensor<3xi64>
    %11 = "stablehlo.shift_right_arithmetic"(%10, %c_2) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %c_5 = stablehlo.constant dense<63> : tensor<3xi64>
    %12 = "stablehlo.shift_right_arithmetic"(%11, %c_5) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %c_6 = stablehlo.constant dense<2> : tensor<3xi64>
    %13 = stablehlo.add %12, %c_6 : tensor<3xi64>
    %14 = stablehlo.add %11, %13 : tensor<3xi64>
    %15 = "stablehlo.shift_right_arithmetic"(%14, %c_6) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %16 = stablehlo.subtract %5, %15 : tensor<3xi64>
    %17 = stablehlo.multiply %16, %16 : tensor<3xi64>
    %c_7 = stablehlo.constant dense<1527099569> : tensor<3xi64>
    %18 = stablehlo.multiply %17, %c_7 : tensor<3xi64>
    %19 = stablehlo.add %18, %c_1 : tensor<3xi64>
    %20 = "stablehlo.shift_right_arithmetic"(%19, %c_2) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %21 = "stablehlo.shift_right_arithmetic"(%20, %c_5) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %c_8 = stablehlo.constant dense<131072> : tensor<3xi64>
    %22 = stablehlo.add %21, %c_8 : tensor<3xi64>
    %23 = stablehlo.add %20, %22 : tensor<3xi64>
    %c_9 = stablehlo.constant dense<18> : tensor<3xi64>
    %24 = "stablehlo.shift_right_arithmetic"(%23, %c_9) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %c_10 = stablehlo.constant dense<-128> : tensor<3xi64>
    %25 = stablehlo.add %24, %c_10 : tensor<3xi64>
    %c_11 = stablehlo.constant dense<-128> : tensor<i64>
    %c_12 = stablehlo.constant dense<127> : tensor<i64>
    %26 = stablehlo.clamp %c_11, %25, %c_12 : (tensor<i64>, tensor<3xi64>, tensor<i64>) -> tensor<3xi64>
    %27 = stablehlo.convert %26 : (tensor<3xi64>) -> tensor<3xi8>
    return %27 : tensor<3xi8>
  }
}

// -----

// + LESS i8[3]@0.1/3 i8[3]@0.04/-7 -> bool[3]
module {
  func.func @main(%arg0: tensor<3xi8>, %arg1: tensor<3xi8>) -> tensor<3xi1> {
    %0 = stablehlo.convert %arg0 : (tensor<3xi8>) -> tensor<3xi64>
    %c = stablehlo.constant dense<3> : tensor<3xi64>
    %1 = stablehlo.subtract %0, %c : tensor<3xi64>
    %c_0 = stablehlo.constant dense<8> : tensor<3xi64>
    %2 = stablehlo.shift_left %1, %c_0 : tensor<3xi64>
    %c_1 = stablehlo.constant dense<1717986944> : tensor<3xi64>
    %3 = stablehlo.multiply %2, %c_1 : tensor<3xi64>
    %c_2 = stablehlo.constant dense<1073741824> : tensor<3xi64>
    %4 = stablehlo.add %3, %c_2 : tensor<3xi64>
    %c_3 = stablehlo.constant dense<31> : tensor<3xi64>
    %5 = "stablehlo.shift_right_arithmetic"(%4, %c_3) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %c_4 = stablehlo.constant dense<63> : tensor<3xi64>
    %6 = "stablehlo.shift_right_arithmetic"(%5, %c_4) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %c_5 = stablehlo.constant dense<4> : tensor<3xi64>
    %7 = stablehlo.add %6, %c_5 : tensor<3xi64>
    %8 = stablehlo.add %5, %7 : tensor<3xi64>
    %9 = "stablehlo.shift_right_arithmetic"(%8, %c) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %10 = stablehlo.convert %arg1 : (tensor<3xi8>) -> tensor<3xi64>
    %c_6 = stablehlo.constant dense<-7> : tensor<3xi64>
    %11 = stablehlo.subtract %10, %c_6 : tensor<3xi64>
    %12 = stablehlo.shift_left %11, %c_0 : tensor<3xi64>
    %c_7 = stablehlo.constant dense<1374389504> : tensor<3xi64>
    %13 = stablehlo.multiply %12, %c_7 : tensor<3xi64>
    %14 = stablehlo.add %13, %c_2 : tensor<3xi64>
    %15 = "stablehlo.shift_right_arithmetic"(%14, %c_3) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %16 = "stablehlo.shift_right_arithmetic"(%15, %c_4) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %17 = stablehlo.add %16, %c_0 : tensor<3xi64>
    %18 = stablehlo.add %15, %17 : tensor<3xi64>
    %19 = "stablehlo.shift_right_arithmetic"(%18, %c_5) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
    %20 = stablehlo.compare LT, %9, %19 : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi1>
    return %20 : tensor<3xi1>
  }
}

// -----

// + GREATER i16[3]@0.1 i16[3]@0.1 -> bool[3]
module {
  func.func @main(%arg0: tensor<3xi16>, %arg1: tensor<3xi16>) -> tensor<3xi1> {
    %0 = stablehlo.compare GT, %arg0, %arg1 : (tensor<3xi16>, tensor<3xi16>) -> tensor<3xi1>
    return %0 : tensor<3xi1>
  }
}

// -----

// + FLOOR_DIV i32[3] i32[3]=-2,3,5 -> i32[3]
module {
  func.func @main(%arg0: tensor<3xi32>) -> tensor<3xi32> {
    %c = stablehlo.constant dense<[-2, 3, 5]> : tensor<3xi32>
    %0 = stablehlo.divide %arg0, %c : tensor<3xi32>
    %1 = stablehlo.remainder %arg0, %c : tensor<3xi32>
    %c_0 = stablehlo.constant dense<0> : tensor<3xi32>
    %2 = stablehlo.compare NE, %1, %c_0 : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
    %3 = stablehlo.compare LT, %1, %c_0 : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
    %4 = stablehlo.compare LT, %c, %c_0 : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
    %5 = "stablehlo.xor"(%3, %4) : (tensor<3xi1>, tensor<3xi1>) -> tensor<3xi1>
    %6 = stablehlo.and %2, %5 : tensor<3xi1>
    %c_1 = stablehlo.constant dense<1> : tensor<3xi32>
    %7 = stablehlo.subtract %0, %c_1 : tensor<3xi32>
    %8 = stablehlo.select %6, %7, %0 : tensor<3xi1>, tensor<3xi32>
    return %8 : tensor<3xi32>
  }
}
