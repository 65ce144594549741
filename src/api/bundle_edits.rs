//! Adding and replacing the files in a bundle.

use std::io::Write;
use std::path::Path;

use super::{Input, Model};
use crate::base::output::{Output, Progress};
use crate::base::sniff::Looks;
use crate::base::typo::suggestion;
use crate::base::{ByteString, Context, Payload, Result, Warning, invalid, warning};
use crate::file::bundle::{self, Format, NewMember, Slot};
use crate::file::{Container, metadata};
use crate::report::Target;

/// A `.task` or a `.litertlm`, with the members that it is to get when it is written.
///
/// ```
/// use tflir::{Bundle, Input};
///
/// let mut bundle = Bundle::new(Input::map("testdata/bundles/two_models.task")?)?;
/// bundle.set_member("first.tflite", Input::map("testdata/models/quant_int8_full.tflite")?)?;
/// let mut bytes = Vec::new();
/// bundle.write_to(&mut bytes)?;
/// tflir::Model::decode(Input::from(bytes).member("first.tflite")?)?;
/// # Ok::<(), tflir::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bundle {
    input: Input,
    changes: Vec<Change>,
    is_forced: bool,
    progress: Progress,
}

#[derive(Clone, Debug)]
struct Change {
    slot: Slot,
    content: Payload,
    kind: Option<i32>,
}

impl Bundle {
    /// Fails if `input` is no `.task` and no `.litertlm`.
    pub fn new(input: impl Into<Input>) -> Result<Self> {
        let mut input = input.into();
        if input.members()?.is_none() || Format::of(&input.bytes).is_none() {
            return input.blame(Err(invalid!(
                "it is no .task or .litertlm bundle; `--attach` adds a file to a model"
            )));
        }
        input.sources.identify(Container::Bundle);
        Ok(Self { input, changes: Vec::new(), is_forced: false, progress: Progress::default() })
    }

    /// With `true`, [`Bundle::set_member`] takes a model that has an error.
    #[must_use]
    pub fn with_force(self, is_forced: bool) -> Self {
        Self { is_forced, ..self }
    }

    /// Calls `report` with the bytes written so far and about as many as there will be.
    #[must_use]
    pub fn with_progress(self, report: impl Fn(u64, u64) + Send + Sync + 'static) -> Self {
        Self { progress: Progress::new(report), ..self }
    }

    /// Replaces the member that [`Input::members`] calls `name`, or adds one after the others.
    ///
    /// Only a model can replace a model, and it must have no error. In a `.litertlm`, a new name is
    /// a `model_type`, `MODEL_TYPE.weights`, `tokenizer`, `metadata` or `data`.
    pub fn set_member(
        &mut self,
        name: impl AsRef<[u8]>,
        content: impl Into<Input>,
    ) -> Result<Vec<Warning>> {
        let (name, content) = (ByteString::from(name.as_ref()), content.into());
        let slot = self.input.blame(Slot::find(&self.input.bytes, &name))?;
        let (sources, content) = (content.sources.for_extract(), self.fit(&slot, content)?);
        let change = self.change(slot, content).within(|| format!("member {name}"));
        let change = self.input.blame(change)?;
        let warnings = if change.slot.old.is_none() { self.misspelling(&name)? } else { None };
        self.input.sources.merge(&sources);
        self.changes.push(change);
        Ok(warnings.into_iter().collect())
    }

    /// Requires of `content` what the slot promises: a working model, or a sound bundle.
    fn fit(&self, slot: &Slot, content: Input) -> Result<Input> {
        let was_model =
            slot.old.as_ref().map_or(slot.name.ends_with(b".tflite"), |old| old.is_model());
        let was_bundle = slot.old.as_ref().is_some_and(|old| Format::of(&old.head()).is_some());
        if Format::of(&content.bytes).is_some() && !was_model {
            // MediaPipe reads the members of a nested bundle in place too.
            if content.blame(bundle::list(&content.bytes))?.is_some_and(|it| it.packed.is_some()) {
                let mut stored = Vec::new();
                return Self::new(content)?.write_to(&mut stored).map(|()| stored.into());
            }
        } else if was_bundle {
            return content.blame(Err(invalid!("it is no bundle, as {} is", slot.name)));
        } else if was_model || Looks::of(&content.bytes) == Looks::Model {
            let model = Model::decode_lenient(content.clone())?;
            if !self.is_forced {
                model.require_working(&Target::default())?;
            }
            // A `.litertlm` has sections for external weights.
            if slot.format == Format::Task && !model.tables.external_buffers.is_empty() {
                return Ok(model.self_contained()?.to_bytes()?.into());
            }
            return content.into_flatbuffer();
        }
        Ok(content)
    }

    fn change(&self, slot: Slot, content: Input) -> Result<Change> {
        if self.changes.iter().any(|earlier| earlier.slot.overlaps(&slot)) {
            return Err(invalid!("it is set twice"));
        }
        let is_new = slot.old.is_none();
        if is_new {
            metadata::relative_path(&slot.name)?;
        }
        let (kind, bytes) = match slot.format {
            Format::LiteRtLm => bundle::section_for(&slot.name, is_new, content.bytes)?,
            Format::Task => (None, content.bytes),
        };
        Ok(Change { slot, content: bytes.into(), kind })
    }

    fn misspelling(&self, name: &ByteString) -> Result<Option<Warning>> {
        let members = self.input.members()?.unwrap_or_default();
        let hint = suggestion(name, members.iter().filter_map(|member| member.name().to_str()));
        Ok((!hint.is_empty()).then(|| warning!(Interface, "{name} is added as a new member{hint}")))
    }

    /// Writes the bundle to `path`, which may be the one that it came from, but no other input.
    ///
    /// The other members keep their bytes, and all are stored and aligned.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        self.input.sources.protect_from(Container::Bundle, path)?;
        if Format::of_name(path).is_some_and(|named| Some(named) != Format::of(&self.input.bytes)) {
            return Err(invalid!("the name promises another kind of bundle").in_file(path));
        }
        Output::to_file(path, |out| self.stream(out))
    }

    /// Streams the bundle to `writer`.
    pub fn write_to(&self, mut writer: impl Write) -> Result<()> {
        Output::to_writer(&mut writer, |out| self.stream(out))
    }

    fn stream(&self, out: &mut Output<'_>) -> Result<()> {
        let contents = self.changes.iter().map(|change| {
            |out: &mut Output<'_>| -> Result<()> { Ok(out.payload(&change.content)?) }
        });
        let contents: Vec<_> = contents.collect();
        let changes = self.changes.iter().zip(&contents);
        let changes = changes.map(|(it, content)| (&it.slot, NewMember { content, kind: it.kind }));
        out.expect(self.input.bytes.len() as u64, &self.progress);
        bundle::write(&self.input.bytes, &changes.collect::<Vec<_>>(), out)
    }
}
