!t = tensor<f32>
module attributes {tflir.format = 1 : i32} {
  func.func @main(%x: !t) -> !t attributes {tf.entry_funtion = {inputs = "x", outputs = "x"}} {
    return %x : !t
  }
  func.func @names(%x: !t) -> !t attributes {tf.entry_function = {input = "x", outputs = "y"}} {
    %0 = "tfl.abs"(%x) : (!t) -> !t loc("z")
    return %0 : !t
  }
  func.func @two_keys(%x: !t {tf_saved_model.index_path = ["x"]}) attributes {tf_saved_model.exported_names = ["a", "b"]} {
    return
  }
  func.func @same_key(%x: !t {tf_saved_model.index_path = ["x", 0]}) attributes {tf_saved_model.exported_names = ["a"]} {
    return
  }
  func.func @missing_path(%x: !t {tf_saved_model.index_path = ["x"]}, %y: !t) attributes {tf_saved_model.exported_names = ["c"]} {
    return
  }
  func.func @no_key(%x: !t {tf_saved_model.index_path = ["x"]}) {
    return
  }
  func.func @no_path(%x: !t {tf_saved_model.indexpath = ["x"]})
      attributes {tf.entry_function = {inputs = "x"},
                  tf_saved_model.exported_names = ["d"]} {
    return
  }
}
