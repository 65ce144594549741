//! What the public API cannot reach.

use super::*;
use crate::ir::record::SpareTensor;

/// A `return` that is rewritten by hand loses the spare tensors in its location.
fn without_spares(model: &str) -> (Module, Vec<SpareTensor>) {
    let mut module = crate::read(format!("testdata/models/{model}.tflite")).unwrap();
    let function = &mut module.functions[0];
    let spares = std::mem::take(&mut function.block_mut(function.body()).record.spares);
    (module, spares)
}

#[test]
fn lost_intermediates_are_derived_again() {
    let (module, _) = without_spares("quant_keras2_lstm_fused_int8");
    let (model, _) = export(&module, &ExportOptions::default()).unwrap();
    let listed = model.operators().find_map(|op| op.extras.as_ref()?.intermediates.as_ref());
    let tensors = listed.unwrap().iter().filter_map(|&index| model.subgraphs[0].tensor(index));
    assert_eq!(tensors.count(), 5);
}

#[test]
fn lost_scales_are_reported() {
    let (mut module, mut spares) = without_spares("quant_aeq_blockwise32_int4");
    let (_, warnings) = export(&module, &ExportOptions::default()).unwrap();
    assert!(warnings.iter().any(|warning| warning.to_string().contains("tflir.spares")));

    // Another tensor now moves into the place of the scales.
    spares[0].index += 1;
    let function = &mut module.functions[0];
    function.block_mut(function.body()).record.spares = spares;
    let error = export(&module, &ExportOptions::default()).map(drop).unwrap_err();
    assert!(error.to_string().contains("tflir.spares"));
}

/// What export derives for an op must stay the same for old texts. Only a frozen text that has the
/// op can test that.
#[test]
fn every_op_stands_in_a_frozen_text() {
    let entries = |folder: &std::path::Path| folder.read_dir().unwrap().map(|e| e.unwrap().path());
    let mut missing: std::collections::BTreeSet<_> =
        crate::ops::all().map(|def| def.name).collect();
    let folders = entries("testdata".as_ref());
    let frozen = folders.filter(|folder| folder.to_string_lossy().contains("format-v"));
    for path in frozen.flat_map(|folder| entries(&folder).collect::<Vec<_>>()) {
        if path.extension().is_some_and(|extension| extension == "mlir") {
            let module = crate::Module::parse(crate::Input::map(path).unwrap()).unwrap();
            let defs =
                module.functions.iter().flat_map(|f| f.walk().filter_map(|op| f.op(op).def()));
            defs.for_each(|def| _ = missing.remove(def.name));
        }
    }
    assert!(missing.is_empty(), "add a text with {missing:?} to the folder of the current format");
}
