//! Binds a source to the inputs of a model.

use std::fmt;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::arrays::{self, Columns, Stored};
use super::convert::convert;
use super::pixels::Recipe;
use super::{Part, Source, noise};
use crate::base::{ByteString, Context, Result, Warning, invalid, limits, warning};
use crate::eval::Value;
use crate::eval::entry::{Entry, Port};
use crate::file::image::{self, Image};
use crate::file::{npy, zip};

/// Samples that fit a model. They can be read any number of times, and are the same each time.
pub struct Feed<'a> {
    source: &'a Source,
    /// Whose names the arrays have.
    entry: &'a Entry<'a>,
    /// What the samples are checked against and made for.
    inputs: Vec<Port>,
    count: usize,
    /// Present if there is an image.
    recipe: Option<Recipe>,
    /// Empty unless there is noise.
    steering: Vec<bool>,
    warnings: Vec<Warning>,
    /// For each input, the most elements of one sample that were clipped, in percent.
    clipped: Vec<AtomicUsize>,
}

/// One sample, with the costly part of its reading left for the thread that runs it.
pub struct Sample<'a> {
    pub origin: Origin<'a>,
    content: Content,
}

enum Content {
    Values(Vec<Value>),
    /// The part is an image.
    Image,
    Noise,
}

/// Where a sample comes from. `Display` gives `cat.png`, `clips.npy[3]` or `sample 3`.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    /// The position among all samples.
    pub index: usize,
    part: &'a Part,
    /// The position in the part, if that has several.
    row: Option<usize>,
}

/// A part whose samples can be read in turn.
enum Opened {
    Arrays(Columns),
    Image,
    Noise(usize),
}

impl<'a> Feed<'a> {
    /// Checks every file as far as its header tells, so that a bad one is refused before any work.
    pub fn new(source: &'a Source, entry: &'a Entry<'a>) -> Result<Self> {
        Self::for_inputs(source, entry, entry.inputs.clone())
    }

    /// Like [`Self::new`], where `inputs` have other types or shapes than those of `entry`.
    pub fn for_inputs(source: &'a Source, entry: &'a Entry<'a>, inputs: Vec<Port>) -> Result<Self> {
        let clipped = inputs.iter().map(|_| AtomicUsize::new(0)).collect();
        let (warnings, steering) = (source.warnings.clone(), Vec::new());
        let mut feed =
            Self { source, entry, inputs, count: 0, recipe: None, steering, warnings, clipped };
        for part in &source.parts {
            part.blame(feed.add(part))?;
        }
        if source.normalization.is_some() && feed.recipe.is_none() {
            let unused = warning!(Samples, "the mean and the std have no effect without an image");
            feed.warnings.push(unused);
        }
        Ok(feed)
    }

    fn add(&mut self, part: &Part) -> Result<()> {
        let opened = self.open(part)?;
        if opened.count() == 0 {
            return Err(invalid!("there are no samples"));
        }
        self.count = self.count.saturating_add(opened.count());
        limits::SAMPLES.check(self.count)?;
        if matches!(opened, Opened::Noise(_)) {
            self.steering = noise::steering(self.entry);
        }
        if matches!(opened, Opened::Image) && self.recipe.is_none() {
            let (recipe, warning) = Recipe::new(&self.inputs, self.source.normalization.as_ref())?;
            self.recipe = Some(recipe);
            self.warnings.extend(warning);
        }
        Ok(())
    }

    fn open(&self, part: &Part) -> Result<Opened> {
        let columns =
            |arrays: Vec<_>| Columns::open(&arrays, self.entry, &self.inputs).map(Opened::Arrays);
        let bytes = match part {
            Part::File(_) | Part::Content(..) => part.content()?,
            Part::Noise(count) => return Ok(Opened::Noise(*count)),
            Part::Arrays(arrays) => {
                let stored = arrays.iter().cloned().map(|(name, all)| (name, Stored::Array(all)));
                return columns(stored.collect());
            }
        };
        if image::begins(&bytes) {
            Ok(Opened::Image)
        } else if bytes.starts_with(npy::MAGIC) {
            columns(vec![("arr_0".to_owned(), Stored::Npy(bytes))])
        } else if zip::begins(&bytes) {
            columns(arrays::in_npz(&bytes)?)
        } else {
            Err(invalid!("samples must be an .npy, .npz, PNG or JPEG file, or a folder of them"))
        }
    }

    /// The number of samples, which is at least 1.
    pub fn count(&self) -> usize {
        self.count
    }

    /// About the bytes of one sample.
    pub fn sample_bytes(&self) -> usize {
        self.inputs.iter().map(Port::bytes).fold(0, usize::saturating_add)
    }

    /// Reads the samples from the start. The caller must stop at the first error.
    pub fn samples(&self) -> impl Iterator<Item = Result<Sample<'a>>> {
        let contents = self.source.parts.iter().flat_map(|part| {
            let (opened, failure) = match self.open(part) {
                Ok(opened) => (Some(opened), None),
                Err(error) => (None, Some((None, Err(error)))),
            };
            let rows = opened.into_iter().flat_map(Opened::into_rows).chain(failure);
            rows.map(move |(row, content)| (part, row, content))
        });
        contents.enumerate().map(|(index, (part, row, content))| {
            Ok(Sample { origin: Origin { index, part, row }, content: part.blame(content)? })
        })
    }

    /// What the sample has for each input: floats, or else numbers as the input stores them.
    pub fn load(&self, sample: &Sample<'_>) -> Result<Vec<Value>> {
        let Origin { index, part, .. } = sample.origin;
        match &sample.content {
            Content::Values(values) => Ok(values.clone()),
            Content::Noise => self.entry.blame(noise::sample(index, &self.inputs, &self.steering)),
            Content::Image => Ok(vec![part.blame(self.pixels(part))?]),
        }
    }

    fn pixels(&self, part: &Part) -> Result<Value> {
        let recipe = self.recipe.as_ref().ok_or_else(|| invalid!("the file changed meanwhile"))?;
        recipe.apply(&Image::decode(&part.content()?)?)
    }

    /// Converts what [`Self::load`] gave to the types of `inputs`, which stand in the same order.
    pub fn fit<'p>(
        &self,
        origin: Origin<'_>,
        loaded: &[Value],
        inputs: impl IntoIterator<Item = &'p Port>,
    ) -> Result<Vec<Value>> {
        let mut values = Vec::with_capacity(loaded.len());
        for (position, (given, input)) in loaded.iter().zip(inputs).enumerate() {
            let converted = convert(given, &self.inputs[position], input);
            let (value, clipped) =
                origin.part.blame(converted.within(|| format!("input {}", input.name)))?;
            self.clipped[position].fetch_max(100 * clipped / value.count().max(1), Relaxed);
            values.push(value);
        }
        Ok(values)
    }

    /// All that a person should know about the samples that have been read.
    pub fn warnings(&self) -> Vec<Warning> {
        let mut warnings = self.warnings.clone();
        for (input, percent) in self.inputs.iter().zip(&self.clipped) {
            if let percent @ 1.. = percent.load(Relaxed) {
                warnings.push(warning!(
                    Clipped,
                    "up to {percent}% of a sample lay outside the range of the quantized input {}, \
                     and was clipped",
                    input.name
                ));
            }
        }
        warnings
    }
}

impl Opened {
    fn count(&self) -> usize {
        match self {
            Self::Arrays(columns) => columns.count,
            Self::Image => 1,
            Self::Noise(count) => *count,
        }
    }

    fn into_rows(mut self) -> impl Iterator<Item = (Option<usize>, Result<Content>)> {
        let count = self.count();
        (0..count).map(move |row| {
            let content = match &mut self {
                Self::Arrays(columns) => columns.next_sample().map(Content::Values),
                Self::Image => Ok(Content::Image),
                Self::Noise(_) => Ok(Content::Noise),
            };
            ((count > 1).then_some(row), content)
        })
    }
}

impl fmt::Display for Origin<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(file) = self.part.file().and_then(Path::file_name) else {
            return write!(f, "sample {}", self.index);
        };
        write!(f, "{}", ByteString::from(file.as_encoded_bytes()))?;
        self.row.iter().try_for_each(|row| write!(f, "[{row}]"))
    }
}
