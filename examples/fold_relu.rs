//! Folds each RELU into the operator before it: `cargo run --example fold_relu -- MODEL OUT`

use tflir::ir::{OpId, Type, ValueId};
use tflir::rewrite::{Operator, Rewriter};

const FUSING: [&str; 5] =
    ["tfl.add", "tfl.conv_2d", "tfl.depthwise_conv_2d", "tfl.fully_connected", "tfl.mul"];
const ACTIVATION: &str = "fused_activation_function";

fn main() -> anyhow::Result<()> {
    let [input, output] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        anyhow::bail!("usage: fold_relu MODEL OUT");
    };
    let mut module = tflir::read(input)?;
    module.rewrite(fold_relus)?;
    module.write(output)?.iter().for_each(|warning| eprintln!("warning: {warning}"));
    Ok(())
}

pub(crate) fn fold_relus(rewriter: &mut Rewriter) -> tflir::Result<()> {
    let matches: Vec<_> = rewriter.function().operators().filter_map(foldable).collect();
    for (relu, producer, tensor, result_type) in matches {
        rewriter.set_attribute(producer, ACTIVATION, "RELU")?;
        rewriter.set_type(tensor, result_type)?;
        rewriter.replace(relu, &[tensor])?;
    }
    Ok(())
}

/// A RELU, the operator before it, the tensor between the two, and the type of the RELU's result.
fn foldable(relu: Operator) -> Option<(OpId, OpId, ValueId, Type)> {
    let (input, output) = (relu.input(0)?, relu.output(0)?);
    let producer = input.producer()?;
    let can_fuse = FUSING.iter().any(|name| producer.name() == name)
        && producer.options().ok()?.case(ACTIVATION)? == "NONE";
    let is_private = input.users().nth(1).is_none() && !input.is_output();
    (relu.name() == "tfl.relu" && can_fuse && is_private)
        .then(|| (relu.id(), producer.id(), input.id(), output.ty().clone()))
}
