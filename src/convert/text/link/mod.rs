//! The file that a text with linked weights refers to.

mod sidecar;

use std::fs;
use std::path::{Path, PathBuf};

pub use sidecar::{Placed, Sidecar};

use super::records::{EntryReader, Writer};
use crate::base::digest::Fingerprint;
use crate::base::{ByteString, Bytes, Context, Payload, Result, invalid, output, unsupported};
use crate::ir::{Attribute, Attributes, Module};

const FILE: &str = "tflir.file";
const SIZE: &str = "tflir.size";
const FINGERPRINT: &str = "tflir.fingerprint";
const TIED: &str = "tflir.tied";

/// The file that linked constants are ranges of.
pub struct LinkedFile {
    pub bytes: Bytes,
    pub fingerprint: Fingerprint,
    /// Whether every linked constant in the text must repeat the file's fingerprint. That exposes a
    /// constant that was pasted from another text. Older text does not repeat it.
    is_tied: bool,
}

/// What a text that is being printed links to.
pub struct LinkTarget {
    pub file: LinkedFile,
    /// How the text names the file.
    pub record: Attributes,
    /// The copy that must be put beside the text, if the file stands elsewhere.
    pub sidecar: Option<Sidecar>,
}

impl LinkTarget {
    /// Links to the file that the weights of `module` are mapped from, if it has any.
    pub fn create(module: &Module, text_path: Option<&Path>) -> Result<Option<Self>> {
        // Weights that stand in no file, as those of a model from a pipe, stay in the text.
        let Some((bytes, model)) = mapped_file(module) else { return Ok(None) };
        let model = fs::canonicalize(model).in_file(model)?;
        let fingerprint = Payload::from(bytes.clone()).fingerprint();

        let text_path = text_path.filter(|path| output::is_file(path));
        let mut sidecar = None;
        let name = match (model.strip_prefix(folder_of(text_path)?), text_path) {
            (_, Some(text)) if fs::canonicalize(text).is_ok_and(|text| text == model) => {
                return Err(invalid!("the text would replace the model that it links to"));
            }
            (Ok(relative), _) => relative,
            (Err(_), None) => &model,
            (Err(_), Some(text)) => sidecar.insert(Sidecar::plan(text, &model, &bytes)?).name(),
        };
        let name = name
            .to_str()
            .ok_or_else(|| unsupported!("the path of the linked file is not UTF-8"))?;

        let mut record = Writer::default();
        record.put(FILE, name.replace(std::path::MAIN_SEPARATOR, "/").as_str());
        record.put(SIZE, bytes.len() as i64).put(FINGERPRINT, fingerprint).flag(TIED, true);
        let file = LinkedFile { bytes, fingerprint, is_tied: true };
        Ok(Some(Self { file, record: record.finish(), sidecar }))
    }
}

impl LinkedFile {
    /// Maps the file that `record` names, if it lies below `allowed` or the folder of the text.
    pub fn open(record: &Attribute, text_path: Option<&Path>, allowed: &[PathBuf]) -> Result<Self> {
        let mut record = EntryReader::of(record)?;
        let name: ByteString = record.require(FILE)?;
        let (size, fingerprint) = (record.require::<i64>(SIZE)?, record.require(FINGERPRINT)?);
        let is_tied = record.flag(TIED);
        record.finish()?;

        let name =
            name.to_str().ok_or_else(|| invalid!("the path of the linked file is not UTF-8"))?;
        let path = find(name, text_path, allowed)?;
        // The size is looked at first, so that nothing waits on a pipe or a device.
        if fs::metadata(&path).is_ok_and(|file| file.is_file() && file.len() == size as u64) {
            let bytes = Bytes::open(&path)?;
            if Payload::from(bytes.clone()).fingerprint() == fingerprint {
                return Ok(Self { bytes, fingerprint, is_tied });
            }
        }
        Err(invalid!(
            "the linked weights \"{name}\" have changed since the text was written; import again"
        ))
    }

    /// The bytes of a constant that was printed for the file with the fingerprint `origin`.
    pub fn range(&self, offset: u64, len: u64, origin: Option<Fingerprint>) -> Result<Bytes> {
        let is_own = origin.map_or(!self.is_tied, |origin| origin == self.fingerprint);
        if !is_own {
            return Err(invalid!(
                "the constant is linked to another file than this text is; to paste from another \
                 model, import that one with `--weights inline`"
            ));
        }
        let bytes = self.bytes.slice_at(offset, len);
        bytes.ok_or_else(|| invalid!("the text links to no file that has this range"))
    }
}

/// The content and the path of the first file that a constant of `module` is mapped from.
fn mapped_file(module: &Module) -> Option<(Bytes, &Path)> {
    let functions = module.functions.iter();
    let ops = functions.flat_map(|function| function.walk().map(move |op| function.op(op)));
    ops.flat_map(|op| op.attributes().iter()).find_map(|(_, value)| {
        let bytes = value.as_elements()?.data.as_plain()?;
        let (file, _) = bytes.origin()?;
        Some((bytes.whole(), file.path.as_path()))
    })
}

fn find(name: &str, text_path: Option<&Path>, allowed: &[PathBuf]) -> Result<PathBuf> {
    // Text from `/dev/stdin` has no folder of its own.
    let text_path = text_path.filter(|path| output::is_file(path));
    let folder = folder_of(text_path)?;
    let path = fs::canonicalize(folder.join(name)).map_err(|error| {
        invalid!("the linked weights \"{name}\" cannot be found ({error}); have they moved?")
    })?;
    let roots = allowed.iter().filter_map(|root| fs::canonicalize(root).ok());
    if roots.chain(text_path.map(|_| folder)).any(|root| path.starts_with(root)) {
        Ok(path)
    } else {
        Err(invalid!(
            "the linked weights \"{name}\" lie outside the folder of the text; allow theirs with --allow-dir"
        ))
    }
}

fn folder_of(text_path: Option<&Path>) -> Result<PathBuf> {
    let folder = text_path.and_then(Path::parent).filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    fs::canonicalize(folder).in_file(folder)
}
