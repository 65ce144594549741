//! Between a [`Module`] and MLIR text.

use std::fmt;
use std::io::Write;
use std::path::Path;
use std::str::FromStr;

use super::Input;
use crate::base::output::{Output, Progress};
use crate::base::{Error, Result, Warning};
use crate::convert::text::{self, ParseOptions, PrintOptions, Weights};
use crate::file::Container;
use crate::ir::{Attribute, DialectAttribute, Location, Module, Type};

impl Module {
    /// Parses MLIR text, whether this crate, LiteRT or a person wrote it.
    ///
    /// ```
    /// let module = tflir::Module::parse(
    ///     r#"func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
    ///          %0 = "tfl.tanh"(%x) : (tensor<4xf32>) -> tensor<4xf32>
    ///          return %0 : tensor<4xf32>
    ///        }"#,
    /// )?;
    /// let (model, _warnings) = module.export()?;
    /// assert_eq!(&model.to_bytes()?[4..8], b"TFL3");
    /// # Ok::<(), tflir::Error>(())
    /// ```
    pub fn parse(input: impl Into<Input>) -> Result<Self> {
        Self::parse_with(input, &ParseOptions::default())
    }

    /// Like [`Module::parse`], with options.
    pub fn parse_with(input: impl Into<Input>, options: &ParseOptions) -> Result<Self> {
        let input = input.into();
        let mut module = input.blame(text::parse(&input.bytes, input.path.as_deref(), options))?;
        Warning::locate_all(&mut module.parse_warnings, &input.bytes, input.name.as_deref());
        let mut sources = input.sources;
        sources.identify(Container::Text);
        // Text is never written back into a bundle.
        sources.member = None;
        sources.merge(&module.sources);
        Ok(Self { sources, text: Some((input.bytes, input.name)), ..module })
    }

    /// Warnings for what the text says that no exported model will hold, such as a misspelled
    /// `tfl.metadata`. Each export gives these warnings too.
    pub fn parse_warnings(&self) -> &[Warning] {
        &self.parse_warnings
    }

    /// The module as text that exports to the same model.
    pub fn to_text(&self) -> Result<String> {
        let mut text = Vec::new();
        self.print(&mut text, &PrintOptions::default())?;
        // The printer escapes all but ASCII.
        Ok(String::from_utf8_lossy(&text).into_owned())
    }

    /// Streams the module as text to `writer`.
    pub fn print(&self, mut writer: impl Write, options: &PrintOptions) -> Result<()> {
        Output::to_writer(&mut writer, |out| text::print(self, options, out))
    }

    /// Writes the module as text to `path`. The old file stays whole if anything fails.
    ///
    /// Of the inputs, only a text may be replaced, and only by one that leaves nothing out.
    pub fn write_text(&self, path: impl AsRef<Path>, options: &PrintOptions) -> Result<()> {
        let path = path.as_ref();
        let elides = options.weights == Weights::Elided || options.elide_larger_than.is_some();
        if options.plain || elides {
            self.sources.protect(path)?;
        } else {
            self.sources.protect_from(Container::Text, path)?;
        }
        text::write(self, options, path)
    }
}

impl PrintOptions {
    /// Has printing call `report` now and then, with the bytes written and about how many will be.
    pub fn on_progress(&mut self, report: impl Fn(u64, u64) + Send + Sync + 'static) {
        self.progress = Progress::new(report);
    }
}

macro_rules! spelled_as_in_mlir {
    ($($ty:ty => |$value:ident| $text:expr;)*) => {$(
        /// As in MLIR text.
        impl fmt::Display for $ty {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let $value = self;
                f.pad(&$text)
            }
        }
    )*};
}

spelled_as_in_mlir! {
    Type => |ty| text::type_text(ty);
    Attribute => |attribute| text::attribute_text(attribute);
    DialectAttribute => |attribute| text::attribute_text(&attribute.clone().into());
    Location => |location| text::location_text(location);
}

/// As in MLIR text, such as `tensor<1x?xf32>`.
impl FromStr for Type {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text::parse_type(text)
    }
}

/// As in MLIR text, such as `#tfl<mirror_pad_attr REFLECT>`.
impl FromStr for Attribute {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text::parse_attribute(text)
    }
}
