//! The keywords and attributes of StableHLO's custom forms, which printing and parsing share.

pub const NAME: &str = "name";
pub const DIMENSIONS: &str = "dimensions";
pub const PRECISION: &str = "precision_config";
pub const COMPARISON: [&str; 2] = ["comparison_direction", "compare_type"];
pub const SLICE: [&str; 3] = ["start_indices", "limit_indices", "strides"];
pub const DOT_KEYWORDS: [&str; 2] = ["batching_dims", "contracting_dims"];
pub const PAD: &str = "pad";
pub const REVERSE: &str = "reverse";

/// The keywords in a convolution's `window = {…}`, and the attributes that they stand for.
pub const WINDOW: [(&str, &str); 5] = [
    ("stride", "window_strides"),
    (PAD, "padding"),
    ("lhs_dilate", "lhs_dilation"),
    ("rhs_dilate", "rhs_dilation"),
    (REVERSE, "window_reversal"),
];
