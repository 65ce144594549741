//! The loops that take the time. They work on slices of numbers, and know nothing of models.

pub mod axis;
pub mod bilinear;
pub mod broadcast;
pub mod convolution;
pub mod functions;
pub mod integers;
pub mod pools;
pub mod reductions;
pub mod rescale;
pub mod vectors;
