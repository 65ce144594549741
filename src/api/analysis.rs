//! What a model can say about itself.

use super::Model;
use crate::base::Result;
use crate::file::Sources;
use crate::report::analysis;
use crate::report::{CheckOptions, Cost, Difference, Finding, OperatorInfo, Summary, Target};

impl Model {
    /// Sums up the model. It reads no weights.
    ///
    /// ```
    /// let model = tflir::Model::open("testdata/models/quant_int8_full.tflite")?;
    /// let summary = model.inspect();
    /// assert_eq!(summary.subgraphs[0].inputs[0].ty, tflir::TensorType::I8);
    /// assert!(summary.ops.iter().any(|op| op.name == "CONV_2D"));
    /// # Ok::<(), tflir::Error>(())
    /// ```
    pub fn inspect(&self) -> Summary {
        analysis::summary(&self.tables, self.source_bytes())
    }

    /// Describes each operator of each subgraph in turn, with its options decoded.
    pub fn inspect_operators(&self) -> impl Iterator<Item = OperatorInfo> {
        analysis::operators(&self.tables)
    }

    /// Counts the arithmetic and the memory that a run takes, and where the file's bytes go.
    ///
    /// ```
    /// let model = tflir::Model::open("testdata/models/quant_int8_full.tflite")?;
    /// let cost = model.cost()?;
    /// assert!(cost.macs > 0 && cost.peak_activation_bytes < 64 << 10);
    /// # Ok::<(), tflir::Error>(())
    /// ```
    pub fn cost(&self) -> Result<Cost> {
        self.blame(analysis::cost(&self.tables, self.source.as_ref().map(|source| &source.bytes)))
    }

    /// Finds what would stop the model on `target`, and what is merely amiss, in the model's order.
    ///
    /// ```
    /// use tflir::report::{Finding, Target};
    ///
    /// let model = tflir::Model::open("testdata/models/quant_int8_full.tflite")?;
    /// let mut target = Target::default();
    /// target.runtime = Some("2.14".parse()?);
    /// target.no_flex = true;
    /// assert!(!model.check(&target).iter().any(Finding::is_error));
    /// # Ok::<(), tflir::Error>(())
    /// ```
    pub fn check(&self, target: &Target) -> Vec<Finding> {
        self.check_with(&CheckOptions::from(*target))
    }

    /// As [`Self::check`], for several targets or one signature, with the app's own kernels, with
    /// budgets, or with other severities.
    ///
    /// ```
    /// use tflir::report::{CheckOptions, Finding, FindingKind};
    ///
    /// let model = tflir::Model::open("testdata/models/quant_int8_full.tflite")?;
    /// let mut options = CheckOptions::default();
    /// (options.target.micro, options.target.stock) = (true, true);
    /// options.deny.push(FindingKind::Rescale);
    /// assert!(!model.check_with(&options).iter().any(Finding::is_error));
    /// # Ok::<(), tflir::Error>(())
    /// ```
    pub fn check_with(&self, options: &CheckOptions) -> Vec<Finding> {
        let file = self.source.as_ref().map(|file| (&file.bytes, &file.sources));
        let shipped = || match file {
            Some((_, Sources { member: Some(member), .. })) => {
                ("the bundle", Some(member.bundle.len() as u64))
            }
            _ => ("the file", self.measure().ok().map(|size| size.bytes)),
        };
        let mut findings = analysis::check_each_target(&self.tables, file, options);
        findings.extend(analysis::check_budgets(&self.tables, shipped, options));
        findings
    }

    /// Finds how `new` differs from this model in meaning, whatever their layout and numbering.
    ///
    /// Each part that [`Model::decode_lenient`] skipped is a difference of the kind
    /// [`Change::Unknown`](crate::report::Change::Unknown), unless the files are equal to the byte.
    ///
    /// ```
    /// let model = tflir::Model::open("testdata/models/quant_int8_full.tflite")?;
    /// let rewritten = tflir::Model::decode(model.to_bytes()?)?;
    /// assert_eq!(model.diff(&rewritten), []);
    /// # Ok::<(), tflir::Error>(())
    /// ```
    pub fn diff(&self, new: &Self) -> Vec<Difference> {
        let mut differences = analysis::diff(&self.tables, &new.tables);
        let unknown = analysis::uncompared(&self.tables, &new.tables);
        let is_one_file = || self.source.is_some() && self.source_bytes() == new.source_bytes();
        if !unknown.is_empty() && !is_one_file() {
            differences.extend(unknown);
        }
        differences
    }

    fn source_bytes(&self) -> Option<&[u8]> {
        self.source.as_ref().map(|source| &*source.bytes)
    }
}
