//! A model as a StableHLO program.

use crate::base::{Result, Warning};
use crate::eval::stablehlo::{self, StablehloOptions};
use crate::ir::Module;

impl Module {
    /// Converts the model to a module of `stablehlo` and `func` ops, for XLA, JAX or IREE.
    ///
    /// Its `@main` computes what LiteRT's reference kernels do, with the same bits wherever those
    /// are integers. The new module shares the weights with this one, and is meant to be printed.
    /// If some operators cannot be converted, the error lists them all.
    ///
    /// ```
    /// let module = tflir::read("testdata/models/quant_int8_full.tflite")?;
    /// let (program, _warnings) = module.to_stablehlo()?;
    /// let text = program.to_text()?;
    /// assert!(text.contains("func.func @main(") && !text.contains("!quant"));
    /// # Ok::<(), tflir::Error>(())
    /// ```
    pub fn to_stablehlo(&self) -> Result<(Self, Vec<Warning>)> {
        self.to_stablehlo_with(&StablehloOptions::default())
    }

    /// Like [`Module::to_stablehlo`], with options.
    pub fn to_stablehlo_with(&self, options: &StablehloOptions) -> Result<(Self, Vec<Warning>)> {
        let (program, warnings) = stablehlo::convert(self, options)?;
        Ok((Self { sources: self.sources.for_extract(), ..program }, warnings))
    }
}
