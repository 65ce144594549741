//! Every limit on input. `docs/reference/limits.md` lists the same.

use super::error::{Error, ErrorKind, Result};

const MIB: u64 = 1 << 20;

/// A bound that is far above what real models need.
pub struct Limit {
    what: &'static str,
    pub max: u64,
}

pub const RANK: Limit = Limit { what: "the rank of a tensor", max: 64 };
pub const REGION_DEPTH: Limit = Limit { what: "the nesting of regions", max: 24 };
pub const ATTRIBUTE_DEPTH: Limit = Limit { what: "the nesting of attributes and types", max: 72 };
pub const LOCATION_DEPTH: Limit = Limit { what: "the nesting of locations", max: 200 };
pub const LOCATION_SIZE: Limit = Limit { what: "the number of parts in a location", max: 1 << 16 };
pub const FLEXBUFFER_DEPTH: Limit = Limit { what: "the nesting of a flexbuffer", max: 32 };
pub const TF_FUNCTION_DEPTH: Limit = Limit { what: "the nesting of func attributes", max: 16 };
pub const SPLAT_BYTES: Limit = Limit { what: "the size in bytes of a splat", max: 2048 * MIB };
pub const ALL_SPLAT_BYTES: Limit =
    Limit { what: "the size in bytes of all splats together", max: 8192 * MIB };
pub const ATTRIBUTE_SPLAT_BYTES: Limit =
    Limit { what: "the size in bytes of a splat that is not weights", max: 64 << 10 };
pub const SPREAD_BYTES: Limit =
    Limit { what: "the size in bytes of all sparse constants, written dense,", max: 8192 * MIB };
pub const PLANNED_PAIRS: Limit = Limit {
    what: "the number of pairs of tensors in a memory plan that live at the same time",
    max: 1 << 26,
};
pub const JSON_DEPTH: Limit = Limit { what: "the nesting of JSON", max: 32 };
pub const SAMPLES: Limit = Limit { what: "the number of samples", max: 1 << 26 };
pub const SAMPLE_BYTES: Limit =
    Limit { what: "the size in bytes of one input of a sample", max: 1024 * MIB };
pub const NPY_HEADER_BYTES: Limit =
    Limit { what: "the size in bytes of an .npy header", max: 1 << 16 };
pub const IMAGE_PIXELS: Limit = Limit { what: "the number of pixels in an image", max: 1 << 27 };
pub const BUNDLE_DEPTH: Limit = Limit { what: "the nesting of bundles", max: 4 };
pub const BUNDLE_MEMBERS: Limit = Limit { what: "the number of entries in a bundle", max: 4096 };
pub const MEMBER_NAME_BYTES: Limit = Limit { what: "the length of a member's name", max: 1024 };
pub const INFLATED_BYTES: Limit =
    Limit { what: "the size in bytes of a deflated member", max: 2048 * MIB };
pub const SAFETENSORS_HEADER_BYTES: Limit =
    Limit { what: "the size in bytes of a safetensors header", max: 100_000_000 };
pub const SAFETENSORS_ENTRY_BYTES: Limit =
    Limit { what: "the size in bytes of an entry of a safetensors header", max: 4096 };
/// A longer name is not refused, but abridged wherever a report or a text would repeat it.
pub const REPEATED_NAME_BYTES: Limit = Limit { what: "the length of a repeated name", max: 256 };
/// A converter joins the names of all the ops that it fuses, which gives hundreds of bytes.
pub const REPEATED_TENSOR_NAME_BYTES: Limit =
    Limit { what: "the length of a tensor's repeated name", max: 1024 };
pub const BATCH_ROUNDS: Limit =
    Limit { what: "the number of passes over a model to follow its samples", max: 64 };
pub const BATCH_CALL_DEPTH: Limit =
    Limit { what: "the nesting of subgraphs that samples are followed through", max: 64 };
pub const BATCHED_CONSTANT_BYTES: Limit =
    Limit { what: "the size in bytes of a constant with a copy for each sample", max: 2048 * MIB };
pub const DRAWN_BOXES: Limit = Limit { what: "the number of boxes in a picture", max: 5000 };
pub const CALL_DEPTH: Limit = Limit { what: "the nesting of calls of subgraphs", max: 64 };
pub const PASSED_VARIABLES: Limit =
    Limit { what: "the number of variables, counted at each call,", max: 1 << 22 };
pub const LISTED_POSITIONS: Limit =
    Limit { what: "the length of a list of sizes or positions", max: 1 << 16 };
pub const TENSOR_BYTES: Limit =
    Limit { what: "the size in bytes of what an operator computes", max: 2048 * MIB - 1 };
pub const LIVE_BYTES: Limit =
    Limit { what: "the size in bytes of all tensors that live at the same time", max: 8192 * MIB };
pub const OPERATOR_STEPS: Limit =
    Limit { what: "the number of products or window elements of one operator", max: 1 << 38 };
pub const SUBGRAPH_RUNS: Limit =
    Limit { what: "the number of calls and loop steps for one sample", max: 1 << 20 };
pub const REPEATED_WORK: Limit =
    Limit { what: "the work that loops and calls repeat for one sample", max: 1 << 37 };
pub const OPTIMIZING_ROUNDS: Limit =
    Limit { what: "the number of rounds in which rules reveal new shapes", max: 256 };
/// Offsets inside a flatbuffer are signed 32-bit numbers.
pub const FLATBUFFER_BYTES: Limit =
    Limit { what: "the size in bytes of a flatbuffer", max: 2048 * MIB - 1 };

/// The work budget for an input whose parts can be referred to many times.
pub fn expansion(input_bytes: usize) -> Limit {
    let max = (input_bytes as u64).saturating_mul(4).saturating_add(MIB);
    Limit { what: "the size in bytes of all parts, counted each time they are referred to,", max }
}

/// Names, types and quantization parameters are spelled out wherever their index is used.
pub fn repetition(input_bytes: usize) -> Limit {
    let max = (input_bytes as u64).saturating_mul(64).saturating_add(64 * MIB);
    Limit { what: "the size in bytes of all names and types, counted at each use,", max }
}

/// Text spells a buffer out for each tensor that has it.
pub fn shared_data(input_bytes: usize) -> Limit {
    let max = (input_bytes as u64).saturating_mul(64).saturating_add(1024 * MIB);
    Limit { what: "the size in bytes of all buffers, counted for each tensor,", max }
}

/// Every operator can have a flexbuffer, so a small one gets a small budget.
pub fn flexbuffer_values(input_bytes: usize) -> Limit {
    let max = (input_bytes as u64).saturating_mul(4).min(1 << 21);
    Limit { what: "the number of values in a flexbuffer", max }
}

/// Maps share their keys, so a sound flexbuffer can hold much more text than it has bytes.
pub fn flexbuffer_text(input_bytes: usize) -> Limit {
    let max = (input_bytes as u64).saturating_mul(64).min(expansion(input_bytes).max);
    Limit { what: "the size in bytes of the keys, strings and blobs of a flexbuffer", max }
}

/// A TensorFlow tensor can leave out any number of elements that repeat the one before.
pub fn filled_tensor(input_bytes: usize) -> Limit {
    let max = (input_bytes as u64).saturating_mul(64).min(expansion(input_bytes).max);
    Limit { what: "the size in bytes of the elements that a TensorProto leaves out", max }
}

/// StableHLO has no sparse constants, so its text spells out the zeros.
pub fn densified(input_bytes: usize) -> Limit {
    let max = (input_bytes as u64).saturating_mul(1024).saturating_add(MIB);
    Limit { what: "the size in bytes of a sparse constant with its zeros", max }
}

/// Members can be compressed, and can overlap.
pub fn bundle_content(input_bytes: usize) -> Limit {
    let max = (input_bytes as u64).saturating_mul(32).saturating_add(64 * MIB);
    Limit { what: "the unpacked size in bytes of a bundle", max }
}

/// How large a text may grow when its aliases and its splats of strings are written out.
pub fn text_expansion(input_bytes: usize) -> Limit {
    let max = (input_bytes as u64).saturating_mul(32).saturating_add(16 * MIB);
    Limit { what: "the size in bytes of the text with its aliases and splats written out", max }
}

/// How often rules may change a model of so many operators and tensors.
pub fn rewrites(weight: usize) -> Limit {
    Limit {
        what: "the number of rewrites",
        max: (weight as u64).saturating_mul(64).saturating_add(1 << 16),
    }
}

/// How much work it may take to model TFLite Micro's planner for so many tensors and operands.
pub fn planning(weight: usize) -> Limit {
    let max = (weight as u64).saturating_mul(64).saturating_add(1 << 22);
    Limit { what: "the number of steps to plan the arena", max }
}

impl Limit {
    #[inline]
    pub fn check(&self, amount: impl TryInto<u64>) -> Result<()> {
        match amount.try_into() {
            Ok(amount) if amount <= self.max => Ok(()),
            _ => Err(self.exceeded()),
        }
    }

    #[cold]
    pub fn exceeded(&self) -> Error {
        Error::new(ErrorKind::Limit, format!("{} is past the limit of {}", self.what, self.max))
    }
}

#[test]
fn the_documentation_lists_every_limit_with_its_value() {
    macro_rules! values {
        ($($name:ident $(($size:expr))?),*) => { [$((stringify!($name), $name $(($size))?.max)),*] };
    }
    const N: usize = MIB as usize;
    #[rustfmt::skip]
    let values = values![
        RANK, REGION_DEPTH, ATTRIBUTE_DEPTH, LOCATION_DEPTH, LOCATION_SIZE, FLEXBUFFER_DEPTH,
        TF_FUNCTION_DEPTH, SPLAT_BYTES, ALL_SPLAT_BYTES, ATTRIBUTE_SPLAT_BYTES, SPREAD_BYTES,
        PLANNED_PAIRS, JSON_DEPTH, SAMPLES, SAMPLE_BYTES, NPY_HEADER_BYTES, IMAGE_PIXELS,
        BUNDLE_DEPTH, BUNDLE_MEMBERS, MEMBER_NAME_BYTES, INFLATED_BYTES,
        SAFETENSORS_HEADER_BYTES, SAFETENSORS_ENTRY_BYTES, REPEATED_NAME_BYTES,
        REPEATED_TENSOR_NAME_BYTES, BATCH_ROUNDS, BATCH_CALL_DEPTH, BATCHED_CONSTANT_BYTES,
        DRAWN_BOXES, CALL_DEPTH, PASSED_VARIABLES, LISTED_POSITIONS, TENSOR_BYTES, LIVE_BYTES,
        OPERATOR_STEPS, SUBGRAPH_RUNS, REPEATED_WORK, OPTIMIZING_ROUNDS, FLATBUFFER_BYTES, expansion(N),
        repetition(N), shared_data(N), flexbuffer_values(N), flexbuffer_text(N), filled_tensor(N),
        densified(N), bundle_content(N), text_expansion(N), rewrites(N), planning(N)
    ];
    let is_limit = |line: &&str| line.starts_with("pub const") || line.starts_with("pub fn");
    assert_eq!(include_str!("limits.rs").lines().filter(is_limit).count(), values.len());

    let row = |line: &'static str| {
        let (name, rest) = line.strip_prefix("| `")?.split_once('`')?;
        Some((name, rest.rsplit('|').nth(1)?.trim().replace(',', "").parse::<u64>().ok()?))
    };
    let rows: Vec<_> =
        include_str!("../../docs/reference/limits.md").lines().filter_map(row).collect();
    assert_eq!(rows, values);
}
