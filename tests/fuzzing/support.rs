//! Exporting and printing for the properties, within a bound on the output.

use std::io::{self, Write};
use std::sync::LazyLock;

use tflir::{Error, ErrorKind, Model, Module, PrintOptions, Result};

/// A splat can rightly stand for gigabytes, which would take all of a fuzzer's time to write.
const LARGEST_OUTPUT: usize = 32 << 20;

/// The model for targets whose input is none, and the other side of a comparison.
pub static HOST: LazyLock<Model> = LazyLock::new(|| {
    Model::decode(&include_bytes!("../../testdata/models/quant_int8_full.tflite")[..]).unwrap()
});

/// Budgets go by the size of the input, and so can refuse a file that is smaller than its source.
pub fn reimport(file: &[u8]) -> Result<Module> {
    Model::decode(file).and_then(|model| model.import()).inspect_err(|error| {
        assert_eq!(error.kind(), ErrorKind::Limit, "what is written must import: {error}");
    })
}

/// Whether export may refuse a changed module for this reason: its size, or metadata that an
/// operator depends on and that cannot follow the change.
pub fn is_excused(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Io(_) | ErrorKind::Limit)
        || error.message().contains("cannot be kept")
}

pub fn export(module: &Module) -> Result<Vec<u8>> {
    to_bytes(&force(module)?)
}

/// The properties also hold of models that no runtime takes.
pub fn force(module: &Module) -> Result<Model> {
    let mut options = tflir::ExportOptions::default();
    options.force = true;
    Ok(module.export_with(&options)?.0)
}

pub fn to_bytes(model: &Model) -> Result<Vec<u8>> {
    let mut file = Bounded::default();
    model.write_to(&mut file).map(|()| file.0)
}

pub fn print(module: &Module, options: &PrintOptions) -> Result<String> {
    let mut text = Bounded::default();
    module.print(&mut text, options)?;
    let is_harmless = |&byte: &u8| matches!(byte, b'\n' | b' '..=b'~');
    assert!(text.0.iter().all(is_harmless), "the text holds a byte that is not escaped");
    Ok(String::from_utf8_lossy(&text.0).into_owned())
}

/// A disk that is full after [`LARGEST_OUTPUT`] bytes.
#[derive(Default)]
pub struct Bounded(pub Vec<u8>);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > LARGEST_OUTPUT {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
