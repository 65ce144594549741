// Every op in the generic form, with an absent bias and a signature.
"builtin.module"() ({
  "func.func"() <{arg_attrs = [{tf_saved_model.index_path = ["features"]}], function_type = (tensor<?x2xf32>) -> tensor<?x1xf32>, res_attrs = [{tf_saved_model.index_path = ["score"]}], sym_name = "main"}> ({
  ^bb0(%x: tensor<?x2xf32>):
    %w = "tfl.pseudo_const"() <{value = dense<0.5> : tensor<1x2xf32>}> : () -> tensor<1x2xf32> loc("w")
    %none = "tfl.no_value"() <{value}> : () -> none
    %y = "tfl.fully_connected"(%x, %w, %none) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<?x2xf32>, tensor<1x2xf32>, none) -> tensor<?x1xf32>
    "func.return"(%y) : (tensor<?x1xf32>) -> ()
  }) {tf.entry_function = {inputs = "x", outputs = "y"}, tf_saved_model.exported_names = ["rank"]} : () -> ()
}) {tf_saved_model.semantics} : () -> ()
