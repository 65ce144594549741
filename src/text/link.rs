//! The file that a text with linked weights refers to.

use std::fs;
use std::path::{Path, PathBuf};

use super::records::{Reader, Writer};
use crate::base::output::Output;
use crate::base::{ByteString, Bytes, Context, Payload, Result, invalid, unsupported};
use crate::ir::{Attribute, Attributes, Module};

const FILE: &str = "tflir.file";
const SIZE: &str = "tflir.size";
const FINGERPRINT: &str = "tflir.fingerprint";

/// A mapped file, and the record by which a text names it.
pub struct Link {
    pub file: Bytes,
    pub record: Attributes,
}

impl Link {
    /// Links to the file that the weights of `module` are mapped from, if it has any.
    ///
    /// A text may read only below its own folder. So a model that stands elsewhere is given a
    /// second name, or failing that a copy, beside the text.
    pub fn create(module: &Module, text_path: Option<&Path>) -> Result<Option<Self>> {
        let values = module
            .functions
            .iter()
            .flat_map(|function| function.walk().map(move |op| function.op(op)));
        let payloads = values
            .flat_map(|op| op.attributes().iter())
            .filter_map(|(_, value)| value.as_elements());
        let mut mapped = payloads.filter_map(|elements| elements.data.as_plain());
        // Weights that stand in no file, as those of a model from a pipe, stay in the text.
        let Some((bytes, (source, _))) = mapped.find_map(|bytes| Some((bytes, bytes.origin()?)))
        else {
            return Ok(None);
        };
        let (file, model) = (bytes.whole(), fs::canonicalize(&source.path).in_file(&source.path)?);
        let folder = folder_of(text_path)?;
        let name = match (model.strip_prefix(&folder), text_path) {
            (_, Some(text)) if fs::canonicalize(text).is_ok_and(|text| text == model) => {
                return Err(invalid!("the text would replace the model that it links to"));
            }
            (Ok(relative), _) => relative.to_owned(),
            (Err(_), None) => model,
            (Err(_), Some(text)) => place_beside(text, &model, &file)?,
        };
        let name = name
            .to_str()
            .ok_or_else(|| unsupported!("the path of the linked file is not UTF-8"))?;
        let mut record = Writer::default();
        record.put(FILE, name.replace(std::path::MAIN_SEPARATOR, "/").as_str());
        record.put(SIZE, file.len() as i64);
        record.put(FINGERPRINT, Payload::from(file.clone()).fingerprint());
        Ok(Some(Self { file, record: record.finish() }))
    }

    /// Maps the file that `record` names, if it lies below `allowed` or the folder of the text.
    pub fn open(
        record: &Attribute,
        text_path: Option<&Path>,
        allowed: &[PathBuf],
    ) -> Result<Bytes> {
        let mut record = Reader::of(record)?;
        let name: ByteString = record.require(FILE)?;
        let (size, fingerprint) = (record.require::<i64>(SIZE)?, record.require(FINGERPRINT)?);
        let name =
            name.to_str().ok_or_else(|| invalid!("the path of the linked file is not UTF-8"))?;
        let folder = folder_of(text_path)?;
        let path = fs::canonicalize(folder.join(name)).map_err(|error| {
            invalid!("the linked weights \"{name}\" cannot be found ({error}); have they moved?")
        })?;
        let roots = allowed.iter().filter_map(|root| fs::canonicalize(root).ok());
        if !roots.chain(text_path.map(|_| folder)).any(|root| path.starts_with(root)) {
            return Err(invalid!(
                "the linked weights \"{name}\" lie outside the folder of the text; allow theirs with --allow-dir"
            ));
        }
        let changed = || {
            invalid!(
                "the linked weights \"{name}\" have changed since the text was written; import again"
            )
        };
        // The size is looked at first, so that nothing waits on a pipe or a device.
        fs::metadata(&path)
            .ok()
            .filter(|file| file.is_file() && file.len() == size as u64)
            .ok_or_else(changed)?;
        let file = Bytes::open(&path)?;
        if Payload::from(file.clone()).fingerprint() == fingerprint {
            Ok(file)
        } else {
            Err(changed())
        }
    }
}

fn folder_of(text_path: Option<&Path>) -> Result<PathBuf> {
    let folder = text_path.and_then(Path::parent).filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    fs::canonicalize(folder).in_file(folder)
}

/// Returns the name that the model now has in the folder of `text`.
fn place_beside(text: &Path, model: &Path, bytes: &Bytes) -> Result<PathBuf> {
    let path = text.with_extension("weights.tflite");
    if fs::hard_link(model, &path).is_err() {
        let is_same = || Bytes::open(&path).is_ok_and(|existing| existing == *bytes);
        if !path.is_file() || !is_same() {
            Output::to_file(&path, |out| Ok(out.payload(&bytes.clone().into())?))?;
        }
    }
    Ok(path.file_name().unwrap_or_default().into())
}
