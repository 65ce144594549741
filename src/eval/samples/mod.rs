//! The inputs to run a model on.
//!
//! | Part | Its job |
//! |---|---|
//! | `source` | Where samples stand: files, arrays or noise |
//! | `arrays` | Cuts arrays into samples, reading only one at a time |
//! | `pixels`, `noise` | Make an input of an image, or of a seed |
//! | `convert` | Gives numbers the type of their input |
//! | `feed` | Binds a source to the inputs of a model, to be read any number of times |
//! | `series` | Works on all samples, side by side and in bounded memory |

mod arrays;
mod convert;
mod feed;
mod noise;
mod pixels;
mod series;
mod source;

pub use arrays::expected;
pub use feed::{Feed, Origin, Sample};
pub use series::Series;
pub use source::{Part, Source};
