// + ABS f32[2,3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = stablehlo.abs %arg0 : tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
}

// -----

// + CEIL f32[2,3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = "stablehlo.ceil"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
}

// -----

// + COS f32[2,3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = stablehlo.cosine %arg0 : tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
}

// -----

// + EXP f32[2,3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
}

// -----

// + FLOOR f32[2,3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = stablehlo.floor %arg0 : tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
}

// -----

// + LOG f32[2,3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = stablehlo.log %arg0 : tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
}

// -----

// + NEG f32[2,3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = stablehlo.negate %arg0 : tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
}

// -----

// + ROUND f32[2,3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = "stablehlo.round_nearest_even"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
}

// -----

// + RSQRT f32[2,3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = stablehlo.rsqrt %arg0 : tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
}

// -----

// + SIGN f32[2,3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = "stablehlo.sign"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<2x3xf32>
    %1 = stablehlo.compare NE, %arg0, %cst : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
    %2 = stablehlo.select %1, %0, %cst : tensor<2x3xi1>, tensor<2x3xf32>
    return %2 : tensor<2x3xf32>
  }
}

// -----

// + SIN f32[2,3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = "stablehlo.sine"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
}

// -----

// + SQRT f32[2,3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = "stablehlo.sqrt"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
}

// -----

// + SQUARE f32[2,3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = stablehlo.multiply %arg0, %arg0 : tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
}

// -----

// + ZEROS_LIKE f32[2,3] -> f32[2,3]
module {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<2x3xf32>
    return %cst : tensor<2x3xf32>
  }
}

// -----

// + COMPLEX_ABS c64[2] -> f32[2]
module {
  func.func @main(%arg0: tensor<2xcomplex<f32>>) -> tensor<2xf32> {
    %0 = stablehlo.abs %arg0 : (tensor<2xcomplex<f32>>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// + IMAG c64[2] -> f32[2]
module {
  func.func @main(%arg0: tensor<2xcomplex<f32>>) -> tensor<2xf32> {
    %0 = "stablehlo.imag"(%arg0) : (tensor<2xcomplex<f32>>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// + REAL c64[2] -> f32[2]
module {
  func.func @main(%arg0: tensor<2xcomplex<f32>>) -> tensor<2xf32> {
    %0 = "stablehlo.real"(%arg0) : (tensor<2xcomplex<f32>>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// + LOGICAL_NOT bool[2] -> bool[2]
module {
  func.func @main(%arg0: tensor<2xi1>) -> tensor<2xi1> {
    %0 = "stablehlo.not"(%arg0) : (tensor<2xi1>) -> tensor<2xi1>
    return %0 : tensor<2xi1>
  }
}

// -----

// + CAST f32[2] -> i64[2]
module {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xi64> {
    %cst = stablehlo.constant dense<-9.22337203E+18> : tensor<2xf32>
    %0 = stablehlo.maximum %arg0, %cst : tensor<2xf32>
    %1 = stablehlo.convert %0 : (tensor<2xf32>) -> tensor<2xi64>
    %cst_0 = stablehlo.constant dense<9.22337203E+18> : tensor<2xf32>
    %2 = stablehlo.compare LT, %arg0, %cst_0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
    %c = stablehlo.constant dense<9223372036854775807> : tensor<2xi64>
    %3 = stablehlo.select %2, %1, %c : tensor<2xi1>, tensor<2xi64>
    return %3 : tensor<2xi64>
  }
}

// -----

// + BITCAST i32[2] -> u8[2,4]
module {
  func.func @main(%arg0: tensor<2xi32>) -> tensor<2x4xui8> {
    %0 = "stablehlo.bitcast_convert"(%arg0) : (tensor<2xi32>) -> tensor<2x4xui8>
    return %0 : tensor<2x4xui8>
  }
}

// -----

// + QUANTIZE f32[2] -> i8[2]@0.5/3
module {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xi8> {
    %cst = stablehlo.constant dense<3.000000e+00> : tensor<f32>
    %cst_0 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %1 = "stablehlo.optimization_barrier"(%0) : (tensor<2xf32>) -> tensor<2xf32>
    %2 = stablehlo.divide %arg0, %1 : tensor<2xf32>
    %3 = "stablehlo.round_nearest_afz"(%2) : (tensor<2xf32>) -> tensor<2xf32>
    %4 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %5 = stablehlo.add %3, %4 : tensor<2xf32>
    %cst_1 = stablehlo.constant dense<-1.280000e+02> : tensor<f32>
    %cst_2 = stablehlo.constant dense<1.270000e+02> : tensor<f32>
    %6 = stablehlo.clamp %cst_1, %5, %cst_2 : (tensor<f32>, tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
    %7 = stablehlo.convert %6 : (tensor<2xf32>) -> tensor<2xi8>
    return %7 : tensor<2xi8>
  }
}

// -----

// + DEQUANTIZE i8[2]@0.5/3 -> f32[2]
module {
  func.func @main(%arg0: tensor<2xi8>) -> tensor<2xf32> {
    %0 = stablehlo.convert %arg0 : (tensor<2xi8>) -> tensor<2xf32>
    %cst = stablehlo.constant dense<3.000000e+00> : tensor<f32>
    %cst_0 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %2 = stablehlo.subtract %0, %1 : tensor<2xf32>
    %3 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %4 = stablehlo.multiply %2, %3 : tensor<2xf32>
    return %4 : tensor<2xf32>
  }
}

// -----

// + DENSIFY f32[2,2]=1% -> f32[2,2]
module {
  func.func @main() -> tensor<2x2xf32> {
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<2x2xf32>
    return %cst : tensor<2x2xf32>
  }
}

// -----

// + BUCKETIZE f32[2] -> i32[2] BucketizeOptions boundaries=[1,2]
module {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xi32> {
    %cst = stablehlo.constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>
    %0 = stablehlo.reshape %arg0 : (tensor<2xf32>) -> tensor<2x1xf32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x2xf32>
    %2 = stablehlo.broadcast_in_dim %cst, dims = [1] : (tensor<2xf32>) -> tensor<2x2xf32>
    %3 = stablehlo.compare LT, %1, %2 : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xi1>
    %4 = "stablehlo.not"(%3) : (tensor<2x2xi1>) -> tensor<2x2xi1>
    %5 = stablehlo.convert %4 : (tensor<2x2xi1>) -> tensor<2x2xi32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %6 = "stablehlo.reduce"(%5, %c) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<i32>, %arg2: tensor<i32>):
      %7 = stablehlo.add %arg1, %arg2 : tensor<i32>
      stablehlo.return %7 : tensor<i32>
    }) : (tensor<2x2xi32>, tensor<i32>) -> tensor<2xi32>
    return %6 : tensor<2xi32>
  }
}

// -----

// + FAKE_QUANT f32[2] -> f32[2] FakeQuantOptions min=0 max=1 num_bits=8 narrow_range=false
module {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<2xf32>
    %0 = stablehlo.compare GT, %arg0, %cst : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
    %1 = stablehlo.select %0, %arg0, %cst : tensor<2xi1>, tensor<2xf32>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<2xf32>
    %2 = stablehlo.minimum %1, %cst_0 : tensor<2xf32>
    %3 = stablehlo.subtract %2, %cst : tensor<2xf32>
    %cst_1 = stablehlo.constant dense<254.999985> : tensor<2xf32>
    %4 = stablehlo.multiply %3, %cst_1 : tensor<2xf32>
    %5 = "stablehlo.round_nearest_afz"(%4) : (tensor<2xf32>) -> tensor<2xf32>
    %cst_2 = stablehlo.constant dense<0.00392156886> : tensor<2xf32>
    %6 = stablehlo.multiply %5, %cst_2 : tensor<2xf32>
    %7 = stablehlo.add %6, %cst : tensor<2xf32>
    return %7 : tensor<2xf32>
  }
}

// -----

// + ABS i8[4]@0.1/3 -> i8[4]@0.05/-128
module {
  func.func @main(%arg0: tensor<4xi8>) -> tensor<4xi8> {
    %0 = stablehlo.convert %arg0 : (tensor<4xi8>) -> tensor<4xi64>
    %c = stablehlo.constant dense<3> : tensor<4xi64>
    %1 = stablehlo.subtract %0, %c : tensor<4xi64>
    %2 = stablehlo.abs %1 : tensor<4xi64>
    %c_0 = stablehlo.constant dense<2> : tensor<4xi64>
    %3 = stablehlo.shift_left %2, %c_0 : tensor<4xi64>
    %c_1 = stablehlo.constant dense<32> : tensor<4xi64>
    %4 = stablehlo.shift_left %3, %c_1 : tensor<4xi64>
    %5 = "stablehlo.shift_right_arithmetic"(%4, %c_1) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
    %c_2 = stablehlo.constant dense<1073741824> : tensor<4xi64>
    %6 = stablehlo.multiply %5, %c_2 : tensor<4xi64>
    %7 = stablehlo.add %6, %c_2 : tensor<4xi64>
    %c_3 = stablehlo.constant dense<31> : tensor<4xi64>
    %8 = "stablehlo.shift_right_arithmetic"(%7, %c_3) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
    %c_4 = stablehlo.constant dense<-128> : tensor<4xi64>
    %9 = stablehlo.add %8, %c_4 : tensor<4xi64>
    %c_5 = stablehlo.constant dense<-128> : tensor<i64>
    %c_6 = stablehlo.constant dense<127> : tensor<i64>
    %10 = stablehlo.clamp %c_5, %9, %c_6 : (tensor<i64>, tensor<4xi64>, tensor<i64>) -> tensor<4xi64>
    %11 = stablehlo.convert %10 : (tensor<4xi64>) -> tensor<4xi8>
    return %11 : tensor<4xi8>
  }
}

// -----

// + EXP i16[4]@0.00005 -> i16[4]@0.0002
module {
  func.func @main(%arg0: tensor<4xi16>) -> tensor<4xi16> {
    %0 = stablehlo.convert %arg0 : (tensor<4xi16>) -> tensor<4xi64>
    %c = stablehlo.constant dense<7> : tensor<4xi64>
    %1 = "stablehlo.shift_right_arithmetic"(%0, %c) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
    %c_0 = stablehlo.constant dense<256> : tensor<4xi64>
    %2 = stablehlo.add %1, %c_0 : tensor<4xi64>
    %c_1 = stablehlo.constant dense<"0xCC030000D2030000D8030000DE030000E5030000EB030000F2030000F8030000FF030000050400000C040000120400001904000020040000270400002D040000340400003B040000420400004904000050040000570400005E040000660400006C040000740400007B040000820400008A0400009104000099040000A0040000A8040000B0040000B7040000BF040000C7040000CF040000D7040000DF040000E7040000EF040000F7040000FF0400000805000010050000180500002105000029050000320500003A050000420500004B050000540500005D050000650500006E050000770500008005000089050000920500009B050000A5050000AE050000B7050000C0050000CA050000D3050000DD050000E7050000F0050000FA050000040600000E06000018060000220600002C06000036060000410600004B06000055060000600600006A060000740600007F0600008A060000940600009F060000AA060000B5060000C0060000CB060000D6060000E2060000ED060000F8060000040700000F0700001B07000026070000320700003E0700004A07000056070000620700006E0700007B0700008707000093070000A0070000AC070000B9070000C5070000D2070000E0070000EB070000F90700000608000013080000210800002E0800003B08000049080000560800006408000072080000800800008E0800009C080000AA080000B8080000C7080000D5080000E4080000F308000001090000100900001F0900002E0900003D0900004B0900005B0900006B0900007A0900008909000099090000A9090000B9090000C9090000D9090000E9090000FA0900000A0A00001B0A00002B0A00003C0A00004C0A00005D0A00006E0A0000800A0000900A0000A20A0000B30A0000C50A0000D70A0000E90A0000FB0A00000D0B00001F0B0000310B0000440B0000560B0000690B00007B0B00008E0B0000A10B0000B40B0000C70B0000DB0B0000EE0B0000020C0000160C00002A0C00003E0C0000520C0000660C00007B0C00008F0C0000A40C0000B80C0000CD0C0000E20C0000F80C00000D0D0000220D0000380D00004E0D0000630D00007A0D0000900D0000A60D0000BD0D0000D30D0000EA0D0000010E0000180E00002E0E0000460E00005D0E0000750E00008D0E0000A50E0000BD0E0000D50E0000EE0E0000060F00001F0F0000380F0000510F0000690F0000830F00009C0F0000B60F0000D00F0000EA0F0000041000001F10000039100000541000006F1000008A100000A4100000C0100000DB100000F7100000131100002F1100004C1100006811000085110000A1110000BE110000DB110000F9110000161200003412000052120000701200008F120000AD120000CC120000EA1200000A13000029130000481300006813000088130000A8130000C9130000E91300000A1400002B1400004B1400006D1400008E140000B0140000D2140000F5140000171500003A1500005D1500007F150000A3150000C7150000EA1500000F16000033160000581600007C160000A0160000C6160000EB16000011170000371700005D17000084170000AA170000D1170000F817000020180000471800006F18000098180000C0180000E9180000111900003A190000641900008E190000B8190000E21900000D1A0000381A0000631A00008E1A0000BA1A0000E61A0000121B00003E1B00006B1B0000981B0000C51B0000F31B0000211C00004F1C00007E1C0000AD1C0000DB1C00000B1D00003B1D00006B1D00009C1D0000CC1D0000FD1D00002E1E0000601E0000921E0000C41E0000F71E0000291F00005C1F0000901F0000C41F0000F91F00002D2000006220000097200000CC20000003210000392100006F210000A6210000DD210000152200004D22000086220000BE220000F7220000312300006B230000A5230000E02300001B2400005624000092240000CE2400000A2500004725000084250000C2250000002600003F2600007D260000BC260000FC2600003D2700007D270000BD270000FF2700004128000083280000C6280000082900004C29000090290000D4290000192A00005E2A0000A42A0000EA2A0000302B0000772B0000BF2B0000072C00004F2C0000982C0000E12C00002B2D0000752D0000C02D00000B2E0000572E0000A32E0000F02E00003D2F00008B2F0000D92F00002730000076300000C63000001731000066310000B83100000A3200005C320000AE3200000233000056330000AA330000FF33000055340000AB3400000135000058350000B03500000836000061360000BA360000153700006F370000CA3700002638000082380000DF3800003C3900009B390000F9390000583A0000B93A0000183B00007A3B0000DC3B00003E3C0000A13C0000053D0000693D0000CE3D0000343E00009A3E0000013F0000683F0000D13F000039400000A34000000D41000078410000E441000050420000BD4200002B430000994300000844000078440000E94400005A450000CC4500003E460000B2460000264700009B4700001148000087480000FF48000077490000EF490000694A0000E34A00005E4B0000DA4B0000564C0000D44C0000534D0000D24D0000524E0000D24E0000544F0000D64F000059500000DE50000062510000E85100006E520000F65200007F53000008540000915400001D550000A955000035560000C356000052570000E2570000725800000359000096590000295A0000BD5A0000525B0000E85B00007F5C0000175D0000B05D00004A5E0000E55E0000815F00001E600000BC6000005B610000FB6100009C6200003E630000E263000086640000"> : tensor<513xi32>
    %c_2 = stablehlo.constant dense<1> : tensor<4xi64>
    %3 = stablehlo.add %2, %c_2 : tensor<4xi64>
    %4 = stablehlo.reshape %2 : (tensor<4xi64>) -> tensor<4x1xi64>
    %5 = "stablehlo.gather"(%c_1, %4) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<513xi32>, tensor<4x1xi64>) -> tensor<4xi32>
    %6 = stablehlo.convert %5 : (tensor<4xi32>) -> tensor<4xi64>
    %7 = stablehlo.reshape %3 : (tensor<4xi64>) -> tensor<4x1xi64>
    %8 = "stablehlo.gather"(%c_1, %7) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<513xi32>, tensor<4x1xi64>) -> tensor<4xi32>
    %9 = stablehlo.convert %8 : (tensor<4xi32>) -> tensor<4xi64>
    %10 = stablehlo.subtract %9, %6 : tensor<4xi64>
    %c_3 = stablehlo.constant dense<48> : tensor<4xi64>
    %11 = stablehlo.shift_left %10, %c_3 : tensor<4xi64>
    %12 = "stablehlo.shift_right_arithmetic"(%11, %c_3) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
    %c_4 = stablehlo.constant dense<127> : tensor<4xi64>
    %13 = stablehlo.and %0, %c_4 : tensor<4xi64>
    %14 = stablehlo.multiply %12, %13 : tensor<4xi64>
    %c_5 = stablehlo.constant dense<64> : tensor<4xi64>
    %15 = stablehlo.add %14, %c_5 : tensor<4xi64>
    %16 = "stablehlo.shift_right_arithmetic"(%15, %c) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
    %17 = stablehlo.add %6, %16 : tensor<4xi64>
    %18 = stablehlo.convert %17 : (tensor<4xi64>) -> tensor<4xi16>
    return %18 : tensor<4xi16>
  }
}

// -----

// + LOG i8[4]@0.1/-128 -> i8[4]@0.03/5
module {
  func.func @main(%arg0: tensor<4xi8>) -> tensor<4xi8> {
    %c = stablehlo.constant dense<"0x80B8CFDDE6EEF4F9FE0105080B0E10131517191A1C1E1F212224252627282A2B2C2D2E2F303132323334353636373839393A3B3B3C3D3D3E3E3F4040414142424343444445454646474748484949494A4A4B4B4C4C4C4D4D4D4E4E4F4F4F5050505151515252525353535454545555555656565657575758585858595959595A5A5A5A5B5B5B5C5C5C5C5C5D5D5D5D5E5E5E5E5F5F5F5F5F606060606161616161626262626263636363636464646464656565656566666666666667676767676768686868686969696969696A6A6A6A6A6A6A6B6B6B6B6B6B6C6C6C6C6C6C6C6D6D6D6D6D6D6E6E6E6E6E6E6E6F6F6F6F6F6F6F6F7070707070707071717171"> : tensor<256xi8>
    %0 = stablehlo.convert %arg0 : (tensor<4xi8>) -> tensor<4xi32>
    %c_0 = stablehlo.constant dense<-128> : tensor<4xi32>
    %1 = stablehlo.subtract %0, %c_0 : tensor<4xi32>
    %2 = stablehlo.reshape %1 : (tensor<4xi32>) -> tensor<4x1xi32>
    %3 = "stablehlo.gather"(%c, %2) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<256xi8>, tensor<4x1xi32>) -> tensor<4xi8>
    return %3 : tensor<4xi8>
  }
}

// -----

// + SQRT i8[4]@0.1/-128 -> i8[4]@0.02/-128
module {
  func.func @main(%arg0: tensor<4xi8>) -> tensor<4xi8> {
    %0 = stablehlo.convert %arg0 : (tensor<4xi8>) -> tensor<4xf32>
    %cst = stablehlo.constant dense<-1.280000e+02> : tensor<4xf32>
    %1 = stablehlo.subtract %0, %cst : tensor<4xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<4xf32>
    %2 = stablehlo.maximum %1, %cst_0 : tensor<4xf32>
    %cst_1 = stablehlo.constant dense<1.000000e-01> : tensor<4xf32>
    %3 = stablehlo.multiply %2, %cst_1 : tensor<4xf32>
    %4 = "stablehlo.sqrt"(%3) : (tensor<4xf32>) -> tensor<4xf32>
    %cst_2 = stablehlo.constant dense<2.000000e-02> : tensor<f32>
    %5 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %6 = "stablehlo.optimization_barrier"(%5) : (tensor<4xf32>) -> tensor<4xf32>
    %7 = stablehlo.divide %4, %6 : tensor<4xf32>
    %cst_3 = stablehlo.constant dense<1.07374182E+9> : tensor<4xf32>
    %8 = stablehlo.minimum %7, %cst_3 : tensor<4xf32>
    %9 = stablehlo.convert %8 : (tensor<4xf32>) -> tensor<4xi32>
    %10 = stablehlo.convert %9 : (tensor<4xi32>) -> tensor<4xi64>
    %c = stablehlo.constant dense<-128> : tensor<4xi64>
    %11 = stablehlo.add %10, %c : tensor<4xi64>
    %c_4 = stablehlo.constant dense<-128> : tensor<i64>
    %c_5 = stablehlo.constant dense<127> : tensor<i64>
    %12 = stablehlo.clamp %c_4, %11, %c_5 : (tensor<i64>, tensor<4xi64>, tensor<i64>) -> tensor<4xi64>
    %13 = stablehlo.convert %12 : (tensor<4xi64>) -> tensor<4xi8>
    return %13 : tensor<4xi8>
  }
}

// -----

// + RSQRT i8[4]@0.1/-128 -> i8[4]@0.01/-128
module {
  func.func @main(%arg0: tensor<4xi8>) -> tensor<4xi8> {
    %c = stablehlo.constant dense<"0x7F7F60371E0D01F8F0E9E4DFDBD8D5D2CFCDCBC9C7C5C3C2C1BFBEBDBCBBBAB9B8B7B6B5B5B4B3B3B2B1B1B0B0AFAFAEAEADADACACABABABAAAAAAA9A9A8A8A8A8A7A7A7A6A6A6A6A5A5A5A5A4A4A4A4A3A3A3A3A3A2A2A2A2A2A1A1A1A1A1A0A0A0A0A0A09F9F9F9F9F9F9F9E9E9E9E9E9E9E9D9D9D9D9D9D9D9D9D9C9C9C9C9C9C9C9C9C9B9B9B9B9B9B9B9B9B9B9A9A9A9A9A9A9A9A9A9A9A999999999999999999999999999898989898989898989898989898989797979797979797979797979797979796969696969696969696969696969696969696959595959595959595959595959595959595959595949494949494949494949494949494949494"> : tensor<256xi8>
    %0 = stablehlo.convert %arg0 : (tensor<4xi8>) -> tensor<4xi32>
    %c_0 = stablehlo.constant dense<-128> : tensor<4xi32>
    %1 = stablehlo.subtract %0, %c_0 : tensor<4xi32>
    %2 = stablehlo.reshape %1 : (tensor<4xi32>) -> tensor<4x1xi32>
    %3 = "stablehlo.gather"(%c, %2) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<256xi8>, tensor<4x1xi32>) -> tensor<4xi8>
    return %3 : tensor<4xi8>
  }
}

// -----

// + QUANTIZE f32[2,2] -> i8[2,2]@0.01/1,0.02/2
module {
  func.func @main(%arg0: tensor<2x2xf32>) -> tensor<2x2xi8> {
    %cst = stablehlo.constant dense<[[1.000000e+00], [2.000000e+00]]> : tensor<2x1xf32>
    %cst_0 = stablehlo.constant dense<[[0.00999999977], [2.000000e-02]]> : tensor<2x1xf32>
    %0 = stablehlo.broadcast_in_dim %cst_0, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x2xf32>
    %1 = "stablehlo.optimization_barrier"(%0) : (tensor<2x2xf32>) -> tensor<2x2xf32>
    %2 = stablehlo.divide %arg0, %1 : tensor<2x2xf32>
    %3 = "stablehlo.round_nearest_afz"(%2) : (tensor<2x2xf32>) -> tensor<2x2xf32>
    %4 = stablehlo.broadcast_in_dim %cst, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x2xf32>
    %5 = stablehlo.add %3, %4 : tensor<2x2xf32>
    %cst_1 = stablehlo.constant dense<-1.280000e+02> : tensor<f32>
    %cst_2 = stablehlo.constant dense<1.270000e+02> : tensor<f32>
    %6 = stablehlo.clamp %cst_1, %5, %cst_2 : (tensor<f32>, tensor<2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
    %7 = stablehlo.convert %6 : (tensor<2x2xf32>) -> tensor<2x2xi8>
    return %7 : tensor<2x2xi8>
  }
}

// -----

// + QUANTIZE u8[4]@0.1/128 -> i8[4]@0.07/3
module {
  func.func @main(%arg0: tensor<4xui8>) -> tensor<4xi8> {
    %0 = stablehlo.convert %arg0 : (tensor<4xui8>) -> tensor<4xi64>
    %c = stablehlo.constant dense<128> : tensor<4xi64>
    %1 = stablehlo.subtract %0, %c : tensor<4xi64>
    %c_0 = stablehlo.constant dense<1> : tensor<4xi64>
    %2 = stablehlo.shift_left %1, %c_0 : tensor<4xi64>
    %c_1 = stablehlo.constant dense<32> : tensor<4xi64>
    %3 = stablehlo.shift_left %2, %c_1 : tensor<4xi64>
    %4 = "stablehlo.shift_right_arithmetic"(%3, %c_1) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
    %c_2 = stablehlo.constant dense<1533916908> : tensor<4xi64>
    %5 = stablehlo.multiply %4, %c_2 : tensor<4xi64>
    %c_3 = stablehlo.constant dense<1073741824> : tensor<4xi64>
    %6 = stablehlo.add %5, %c_3 : tensor<4xi64>
    %c_4 = stablehlo.constant dense<31> : tensor<4xi64>
    %7 = "stablehlo.shift_right_arithmetic"(%6, %c_4) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
    %c_5 = stablehlo.constant dense<3> : tensor<4xi64>
    %8 = stablehlo.add %7, %c_5 : tensor<4xi64>
    %c_6 = stablehlo.constant dense<-128> : tensor<i64>
    %c_7 = stablehlo.constant dense<127> : tensor<i64>
    %9 = stablehlo.clamp %c_6, %8, %c_7 : (tensor<i64>, tensor<4xi64>, tensor<i64>) -> tensor<4xi64>
    %10 = stablehlo.convert %9 : (tensor<4xi64>) -> tensor<4xi8>
    return %10 : tensor<4xi8>
  }
}

// -----

// + DEQUANTIZE i8[2,2]@0.5,0.25=7,-3 -> f32[2,2]
module {
  func.func @main() -> tensor<2x2xf32> {
    %c = stablehlo.constant dense<[[7, -3], [7, -3]]> : tensor<2x2xi8>
    %0 = stablehlo.convert %c : (tensor<2x2xi8>) -> tensor<2x2xf32>
    %cst = stablehlo.constant dense<[[5.000000e-01], [2.500000e-01]]> : tensor<2x1xf32>
    %1 = stablehlo.broadcast_in_dim %cst, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x2xf32>
    %2 = stablehlo.multiply %0, %1 : tensor<2x2xf32>
    return %2 : tensor<2x2xf32>
  }
}

// -----

// + DEQUANTIZE f16[2] -> f32[2]
module {
  func.func @main(%arg0: tensor<2xf16>) -> tensor<2xf32> {
    %0 = stablehlo.convert %arg0 : (tensor<2xf16>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// + CAST f32[2] -> bool[2]
module {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xi1> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<2xf32>
    %0 = stablehlo.compare NE, %arg0, %cst : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
    return %0 : tensor<2xi1>
  }
}
