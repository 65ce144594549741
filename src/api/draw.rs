//! Pictures of a model.

use std::io::Write;
use std::path::Path;

use super::Model;
use crate::base::output::Output;
use crate::base::{ByteString, Result};
use crate::report::draw::{self, GraphOptions};

impl Model {
    /// A picture of the operators, with shapes, costs and the findings of [`Model::check`].
    ///
    /// A picture that would be too large to read is refused with [`ErrorKind::Limit`]. `options`
    /// can then choose a part.
    ///
    /// ```
    /// let model = tflir::Model::open("testdata/models/quant_int8_full.tflite")?;
    /// let svg = model.graph(&tflir::GraphOptions::default())?;
    /// assert!(svg.starts_with("<svg") && svg.contains("CONV_2D"));
    /// # Ok::<(), tflir::Error>(())
    /// ```
    ///
    /// [`ErrorKind::Limit`]: crate::ErrorKind::Limit
    pub fn graph(&self, options: &GraphOptions) -> Result<String> {
        let name = self.source.as_ref().and_then(|source| source.name.as_ref()?.file_name());
        let title = ByteString::from(name.map_or(&b"model"[..], |name| name.as_encoded_bytes()));
        let findings = self.check(&options.target);
        self.blame(draw::draw(&self.tables, &title.to_string(), &findings, options))
    }

    /// Writes [`Model::graph`] to `path`. An old file stays whole if anything fails.
    pub fn write_graph(&self, path: impl AsRef<Path>, options: &GraphOptions) -> Result<()> {
        self.sources.protect(path.as_ref())?;
        let picture = self.graph(options)?;
        Output::to_file(path.as_ref(), |out| Ok(out.write_all(picture.as_bytes())?))
    }
}
