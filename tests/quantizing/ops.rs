//! The types that each text in `testdata/quantize` gets.

use tflir::report::{QuantizationInfo, TensorInfo};
use tflir::{Model, Module, Samples};

use crate::support::{expect, export};
use crate::with;

/// Scales are left out, since their last digits depend on the processor.
fn outline(model: &Model) -> String {
    let show =
        |tensor: &Option<TensorInfo>| match tensor.as_ref().map(|it| (it.ty, &it.quantization)) {
            Some((ty, Some(QuantizationInfo::PerAxis { scales, .. }))) => format!("{ty}x{scales}"),
            Some((ty, _)) => ty.to_string(),
            None => "-".to_owned(),
        };
    let line = |op: tflir::report::OperatorInfo| {
        let [inputs, outputs] =
            [op.inputs, op.outputs].map(|it| Vec::from_iter(it.iter().map(show)).join(" "));
        format!("{} {inputs} -> {outputs}\n", op.site.name)
    };
    model.inspect_operators().map(line).collect()
}

/// The first line of a case is `// SCHEME`, then any release, and a remark after a colon.
#[test]
fn each_case_gets_its_types_and_keeps_its_results() {
    let mut transcript = String::new();
    for text in include_str!("../../testdata/quantize/ops.mlir").split("// -----\n") {
        let heading = text.lines().next().unwrap();
        let words: Vec<_> = heading.split_once(':').unwrap().0.split(' ').collect();
        let (model, mut options) =
            (export(&Module::parse(text).unwrap()), with(Samples::noise(128)));
        options.target.runtime = words.get(2).map(|release| release.parse().unwrap());
        let quantized = model.quantize_with(words[1].parse().unwrap(), &options);
        let (result, report, _) = quantized.unwrap_or_else(|error| panic!("{heading}: {error}"));
        assert!(report.outputs.iter().all(|output| output.snr > 28.0), "{heading}: {report:?}");
        assert_eq!(result.check(&options.target), [], "{heading}");
        transcript += &format!("{heading}\n{}", outline(&result));
        transcript += &format!("// {} bytes of weights\n", result.cost().unwrap().weight_bytes);
        let kept =
            report.kept.iter().map(|it| format!("// {} is {}: {}\n", it.op, it.scheme, it.reason));
        transcript.extend(kept.chain(["\n".to_owned()]));
    }
    expect("quantize/ops.txt", &transcript);
}
