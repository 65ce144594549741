// + RESHAPE f32[2,6] i32[2]=3,-1 -> f32[3,4]
module {
  func.func @main(%arg0: tensor<2x6xf32>) -> tensor<3x4xf32> {
    %0 = stablehlo.reshape %arg0 : (tensor<2x6xf32>) -> tensor<3x4xf32>
    return %0 : tensor<3x4xf32>
  }
}

// -----

// + SQUEEZE f32[1,2,1] -> f32[1,2] SqueezeOptions squeeze_dims=[-1]
module {
  func.func @main(%arg0: tensor<1x2x1xf32>) -> tensor<1x2xf32> {
    %0 = stablehlo.reshape %arg0 : (tensor<1x2x1xf32>) -> tensor<1x2xf32>
    return %0 : tensor<1x2xf32>
  }
}

// -----

// + EXPAND_DIMS f32[2,3] i32[]=-1 -> f32[2,3,1]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3x1xf32> {
    %0 = stablehlo.reshape %arg0 : (tensor<2x3xf32>) -> tensor<2x3x1xf32>
    return %0 : tensor<2x3x1xf32>
  }
}

// -----

// + TRANSPOSE f32[2,3,4] i32[3]=2,0,1 -> f32[4,2,3]
module {
  func.func @main(%arg0: tensor<2x3x4xf32>) -> tensor<4x2x3xf32> {
    %0 = stablehlo.transpose %arg0, dims = [2, 0, 1] : (tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
    return %0 : tensor<4x2x3xf32>
  }
}

// -----

// + CONCATENATION f32[2,3] f32[2,1] -> f32[2,4] ConcatenationOptions axis=-1
module {
  func.func @main(%arg0: tensor<2x3xf32>, %arg1: tensor<2x1xf32>) -> tensor<2x4xf32> {
    %0 = stablehlo.concatenate %arg0, %arg1, dim = 1 : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
    return %0 : tensor<2x4xf32>
  }
}

// -----

// + PACK f32[3] f32[3] -> f32[3,2] PackOptions values_count=2 axis=1
module {
  func.func @main(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> tensor<3x2xf32> {
    %0 = stablehlo.reshape %arg0 : (tensor<3xf32>) -> tensor<3x1xf32>
    %1 = stablehlo.reshape %arg1 : (tensor<3xf32>) -> tensor<3x1xf32>
    %2 = stablehlo.concatenate %0, %1, dim = 1 : (tensor<3x1xf32>, tensor<3x1xf32>) -> tensor<3x2xf32>
    return %2 : tensor<3x2xf32>
  }
}

// -----

// + UNPACK f32[3,2] -> f32[3] f32[3] UnpackOptions num=2 axis=1
module {
  func.func @main(%arg0: tensor<3x2xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
    %0 = stablehlo.slice %arg0 [0:3, 0:1] : (tensor<3x2xf32>) -> tensor<3x1xf32>
    %1 = stablehlo.reshape %0 : (tensor<3x1xf32>) -> tensor<3xf32>
    %2 = stablehlo.slice %arg0 [0:3, 1:2] : (tensor<3x2xf32>) -> tensor<3x1xf32>
    %3 = stablehlo.reshape %2 : (tensor<3x1xf32>) -> tensor<3xf32>
    return %1, %3 : tensor<3xf32>, tensor<3xf32>
  }
}

// -----

// + SPLIT i32[]=1 f32[3,4] -> f32[3,2] f32[3,2] SplitOptions num_splits=2
module {
  func.func @main(%arg0: tensor<3x4xf32>) -> (tensor<3x2xf32>, tensor<3x2xf32>) {
    %0 = stablehlo.slice %arg0 [0:3, 0:2] : (tensor<3x4xf32>) -> tensor<3x2xf32>
    %1 = stablehlo.slice %arg0 [0:3, 2:4] : (tensor<3x4xf32>) -> tensor<3x2xf32>
    return %0, %1 : tensor<3x2xf32>, tensor<3x2xf32>
  }
}

// -----

// + SPLIT_V f32[5] i32[2]=2,-1 i32[]=0 -> f32[2] f32[3] SplitVOptions num_splits=2
module {
  func.func @main(%arg0: tensor<5xf32>) -> (tensor<2xf32>, tensor<3xf32>) {
    %0 = stablehlo.slice %arg0 [0:2] : (tensor<5xf32>) -> tensor<2xf32>
    %1 = stablehlo.slice %arg0 [2:5] : (tensor<5xf32>) -> tensor<3xf32>
    return %0, %1 : tensor<2xf32>, tensor<3xf32>
  }
}

// -----

// + REVERSE_V2 f32[2,3,4] i32[2]=1,2 -> f32[2,3,4]
module {
  func.func @main(%arg0: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
    %0 = "stablehlo.reverse"(%arg0) {dimensions = array<i64: 1, 2>} : (tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
    return %0 : tensor<2x3x4xf32>
  }
}

// -----

// + REVERSE_SEQUENCE f32[2,3] i32[2]=1 -> f32[2,3] ReverseSequenceOptions seq_dim=1
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %c = stablehlo.constant dense<1> : tensor<2xi32>
    %0 = stablehlo.broadcast_in_dim %c, dims = [0] : (tensor<2xi32>) -> tensor<2x3x1xi32>
    %1 = stablehlo.iota dim = 0 : tensor<2x3x1xi32>
    %2 = stablehlo.iota dim = 1 : tensor<2x3x1xi32>
    %3 = stablehlo.compare LT, %2, %0 : (tensor<2x3x1xi32>, tensor<2x3x1xi32>) -> tensor<2x3x1xi1>
    %c_0 = stablehlo.constant dense<1> : tensor<2x3x1xi32>
    %4 = stablehlo.subtract %0, %c_0 : tensor<2x3x1xi32>
    %5 = stablehlo.subtract %4, %2 : tensor<2x3x1xi32>
    %6 = stablehlo.select %3, %5, %2 : tensor<2x3x1xi1>, tensor<2x3x1xi32>
    %7 = stablehlo.concatenate %1, %6, dim = 2 : (tensor<2x3x1xi32>, tensor<2x3x1xi32>) -> tensor<2x3x2xi32>
    %8 = "stablehlo.gather"(%arg0, %7) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0, 1], start_index_map = [0, 1], index_vector_dim = 2>, slice_sizes = array<i64: 1, 1>}> : (tensor<2x3xf32>, tensor<2x3x2xi32>) -> tensor<2x3xf32>
    return %8 : tensor<2x3xf32>
  }
}

// -----

// + SLICE f32[4,5] i32[2]=1,2 i32[2]=2,-1 -> f32[2,3]
module {
  func.func @main(%arg0: tensor<4x5xf32>) -> tensor<2x3xf32> {
    %0 = stablehlo.slice %arg0 [1:3, 2:5] : (tensor<4x5xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
}

// -----

// + STRIDED_SLICE f32[4,5] i32[2]=1,-1 i32[2]=9,0 i32[2]=2,-1 -> f32[2,4] StridedSliceOptions
module {
  func.func @main(%arg0: tensor<4x5xf32>) -> tensor<2x4xf32> {
    %0 = stablehlo.slice %arg0 [1:4:2, 1:5] : (tensor<4x5xf32>) -> tensor<2x4xf32>
    %1 = "stablehlo.reverse"(%0) {dimensions = array<i64: 1>} : (tensor<2x4xf32>) -> tensor<2x4xf32>
    return %1 : tensor<2x4xf32>
  }
}

// -----

// + PAD f32[2,3] i32[2,2]=1,0,0,2 -> f32[3,5]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<3x5xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.pad %arg0, %cst, low = [1, 0], high = [0, 2], interior = [0, 0] : (tensor<2x3xf32>, tensor<f32>) -> tensor<3x5xf32>
    return %0 : tensor<3x5xf32>
  }
}

// -----

// + PADV2 f32[2] i32[1,2]=1,1 f32[]=7 -> f32[4]
module {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<4xf32> {
    %cst = stablehlo.constant dense<7.000000e+00> : tensor<f32>
    %0 = stablehlo.pad %arg0, %cst, low = [1], high = [1], interior = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<4xf32>
    return %0 : tensor<4xf32>
  }
}

// -----

// + MIRROR_PAD f32[2] i32[1,2]=2,1 -> f32[5] MirrorPadOptions mode=SYMMETRIC
module {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<5xf32> {
    %0 = "stablehlo.reverse"(%arg0) {dimensions = array<i64: 0>} : (tensor<2xf32>) -> tensor<2xf32>
    %1 = stablehlo.slice %arg0 [1:2] : (tensor<2xf32>) -> tensor<1xf32>
    %2 = "stablehlo.reverse"(%1) {dimensions = array<i64: 0>} : (tensor<1xf32>) -> tensor<1xf32>
    %3 = stablehlo.concatenate %0, %arg0, %2, dim = 0 : (tensor<2xf32>, tensor<2xf32>, tensor<1xf32>) -> tensor<5xf32>
    return %3 : tensor<5xf32>
  }
}

// -----

// + DILATE f32[3] i32[1]=2 f32[]=0 -> f32[5]
module {
  func.func @main(%arg0: tensor<3xf32>) -> tensor<5xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.pad %arg0, %cst, low = [0], high = [0], interior = [1] : (tensor<3xf32>, tensor<f32>) -> tensor<5xf32>
    return %0 : tensor<5xf32>
  }
}

// -----

// + DYNAMIC_UPDATE_SLICE f32[4,4] f32[2,2] i32[2] -> f32[4,4]
module {
  func.func @main(%arg0: tensor<4x4xf32>, %arg1: tensor<2x2xf32>, %arg2: tensor<2xi32>) -> tensor<4x4xf32> {
    %0 = stablehlo.slice %arg2 [0:1] : (tensor<2xi32>) -> tensor<1xi32>
    %1 = stablehlo.reshape %0 : (tensor<1xi32>) -> tensor<i32>
    %2 = stablehlo.slice %arg2 [1:2] : (tensor<2xi32>) -> tensor<1xi32>
    %3 = stablehlo.reshape %2 : (tensor<1xi32>) -> tensor<i32>
    %4 = stablehlo.dynamic_update_slice %arg0, %arg1, %1, %3 : (tensor<4x4xf32>, tensor<2x2xf32>, tensor<i32>, tensor<i32>) -> tensor<4x4xf32>
    return %4 : tensor<4x4xf32>
  }
}

// -----

// + CONCATENATION u8[2]@0.1/3 u8[1]@0.2/9 -> u8[3]@0.2/9 ConcatenationOptions
module {
  func.func @main(%arg0: tensor<2xui8>, %arg1: tensor<1xui8>) -> tensor<3xui8> {
    %c = stablehlo.constant dense<"0x070808090A0A0B0B0C0C0D0D0E0E0F0F10101111121213131414151516161717181819191A1A1B1B1C1C1D1D1E1E1F1F20202121222223232424252526262727282829292A2A2B2B2C2C2D2D2E2E2F2F30303131323233333434353536363737383839393A3A3B3B3C3C3D3D3E3E3F3F40404141424243434444454546464747484849494A4A4B4B4C4C4D4D4E4E4F4F50505151525253535454555556565757585859595A5A5B5B5C5C5D5D5E5E5F5F60606161626263636464656566666767686869696A6A6B6B6C6C6D6D6E6E6F6F70707171727273737474757576767777787879797A7A7B7B7C7C7D7D7E7E7F7F80808181828283838484858586868787"> : tensor<256xui8>
    %0 = stablehlo.convert %arg0 : (tensor<2xui8>) -> tensor<2xi32>
    %1 = stablehlo.reshape %0 : (tensor<2xi32>) -> tensor<2x1xi32>
    %2 = "stablehlo.gather"(%c, %1) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<256xui8>, tensor<2x1xi32>) -> tensor<2xui8>
    %3 = stablehlo.concatenate %2, %arg1, dim = 0 : (tensor<2xui8>, tensor<1xui8>) -> tensor<3xui8>
    return %3 : tensor<3xui8>
  }
}

// -----

// + PAD i8[2]@0.1/3 i32[1,2]=1,2 -> i8[5]@0.1/3
module {
  func.func @main(%arg0: tensor<2xi8>) -> tensor<5xi8> {
    %c = stablehlo.constant dense<3> : tensor<i8>
    %0 = stablehlo.pad %arg0, %c, low = [1], high = [2], interior = [0] : (tensor<2xi8>, tensor<i8>) -> tensor<5xi8>
    return %0 : tensor<5xi8>
  }
}

// -----

// + SLICE f32[4] i32[1] i32[1]=2 -> f32[2]
module {
  func.func @main(%arg0: tensor<4xf32>, %arg1: tensor<1xi32>) -> tensor<2xf32> {
    %0 = stablehlo.reshape %arg1 : (tensor<1xi32>) -> tensor<i32>
    %1 = stablehlo.dynamic_slice %arg0, %0, sizes = [2] : (tensor<4xf32>, tensor<i32>) -> tensor<2xf32>
    return %1 : tensor<2xf32>
  }
}

// -----

// + STRIDED_SLICE f32[5] i32[1]=4 i32[1]=0 i32[1]=-2 -> f32[2] StridedSliceOptions
module {
  func.func @main(%arg0: tensor<5xf32>) -> tensor<2xf32> {
    %0 = stablehlo.slice %arg0 [2:5:2] : (tensor<5xf32>) -> tensor<2xf32>
    %1 = "stablehlo.reverse"(%0) {dimensions = array<i64: 0>} : (tensor<2xf32>) -> tensor<2xf32>
    return %1 : tensor<2xf32>
  }
}

// -----

// + STRIDED_SLICE f32[3,2] i32[1] i32[1] i32[1]=1 -> f32[2] StridedSliceOptions shrink_axis_mask=1
module {
  func.func @main(%arg0: tensor<3x2xf32>, %arg1: tensor<1xi32>, %arg2: tensor<1xi32>) -> tensor<2xf32> {
    %c = stablehlo.constant dense<0> : tensor<1xi32>
    %0 = stablehlo.compare LT, %arg1, %c : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
    %c_0 = stablehlo.constant dense<3> : tensor<1xi32>
    %1 = stablehlo.add %arg1, %c_0 : tensor<1xi32>
    %2 = stablehlo.select %0, %1, %arg1 : tensor<1xi1>, tensor<1xi32>
    %3 = stablehlo.reshape %2 : (tensor<1xi32>) -> tensor<1x1xi32>
    %4 = "stablehlo.gather"(%arg0, %3) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 2>}> : (tensor<3x2xf32>, tensor<1x1xi32>) -> tensor<1x2xf32>
    %5 = stablehlo.reshape %4 : (tensor<1x2xf32>) -> tensor<2xf32>
    return %5 : tensor<2xf32>
  }
}

// -----

// + SHAPE x:f32[2,3] -> s:i32[2] ShapeOptions out_type=INT32 ; RESHAPE f32[6] s -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>, %arg1: tensor<6xf32>) -> tensor<2x3xf32> {
    %0 = stablehlo.reshape %arg1 : (tensor<6xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
}

// -----

// - RESHAPE f32[6] i32[2] -> f32[?,?]
// error: cannot convert to StableHLO: RESHAPE (subgraph 0, operator 0): the shape of output is only known when the model runs

// -----

// - RESHAPE string[2] i32[1]=2 -> string[2]
// error: cannot convert to StableHLO: tensor 0 of subgraph 0: input is STRING, which StableHLO does not have

// -----

// - RESHAPE f32[6] i32[1]=4 -> f32[4]
// error: cannot convert to StableHLO: RESHAPE (subgraph 0, operator 0): input has 6 elements, but shape [4] holds 4; if the batch size was changed, use `tflir edit --batch`
