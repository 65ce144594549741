//! What is wrong with a model.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::Site;
use crate::base::{ByteString, Error, invalid};
use crate::file::metadata::plain_lines;
use crate::ops::version::RuntimeVersion;

/// Where a model has to run. The default is the newest runtime, with any kernels added to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Target {
    /// The oldest runtime that has to load the model.
    pub runtime: Option<RuntimeVersion>,
    /// Whether the Flex delegate is missing.
    pub no_flex: bool,
    /// Whether kernels for custom ops, other than Flex ops, are missing.
    pub no_custom: bool,
    /// Whether the runtime is TFLite Micro instead of LiteRT. Then `runtime` is not looked at.
    pub micro: bool,
    /// Whether the runtime has only the kernels that it ships with.
    pub stock: bool,
}

/// What [`Model::check_with`](crate::Model::check_with) judges, and how strictly.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CheckOptions {
    /// Where the model has to run.
    pub target: Target,
    /// Where else it has to run. A finding that holds for only some of the targets names them.
    pub other_targets: Vec<Target>,
    /// The custom and Flex ops that the app registers kernels for.
    pub allow_custom: Vec<ByteString>,
    /// The key of the only signature that has to run. The whole model still has to load.
    pub signature: Option<ByteString>,
    /// The kinds of findings to leave out, errors too.
    pub allow: Vec<FindingKind>,
    /// The kinds of warnings to make errors of.
    pub deny: Vec<FindingKind>,
    /// Whether to make errors of all warnings.
    pub deny_warnings: bool,
    /// The most bytes of the file, with its external weights. For a member, those of its bundle.
    pub max_size: Option<u64>,
    /// The most [`Cost::micro_arena_bytes`](super::Cost::micro_arena_bytes). With this, TFLite Micro
    /// is among the targets.
    pub max_arena: Option<u64>,
    /// The only ops that may be used besides those of `allow_custom`, as in `CONV_2D`.
    pub allow_ops: Option<Vec<ByteString>>,
}

impl CheckOptions {
    /// Sets `allow_ops` from a list, in which white space or commas separate the names, and `#`
    /// starts a comment.
    pub fn allow_listed_ops(&mut self, list: &[u8]) {
        let text = plain_lines(list);
        let lines = text.split(|byte| b"\n\r".contains(byte));
        let names = lines
            .filter_map(|line| line.split(|&byte| byte == b'#').next())
            .flat_map(|line| line.split(|byte| byte.is_ascii_whitespace() || *byte == b','));
        self.allow_ops = Some(names.filter(|name| !name.is_empty()).map(Into::into).collect());
    }

    /// Leaves out what is allowed, and makes errors of what is denied.
    pub(crate) fn weigh(&self, mut finding: Finding) -> Option<Finding> {
        if self.deny_warnings || self.deny.contains(&finding.kind) {
            finding.severity = Severity::Error;
        }
        (!self.allow.contains(&finding.kind)).then_some(finding)
    }
}

/// The runtime, as in `LiteRT 2.14.0`.
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.runtime {
            _ if self.micro => f.write_str("TFLite Micro"),
            Some(release) => write!(f, "LiteRT {release}"),
            None => f.write_str("LiteRT"),
        }
    }
}

impl From<Target> for CheckOptions {
    fn from(target: Target) -> Self {
        Self { target, ..Self::default() }
    }
}

/// One thing that is wrong, and where.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// Whether it keeps the model from working.
    pub severity: Severity,
    /// The check that found it.
    pub kind: FindingKind,
    /// Where it is.
    pub site: Site,
    /// What is wrong, on one line that is safe to print.
    pub message: String,
}

/// How bad a [`Finding`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The model may run, but something in it is amiss.
    Warning,
    /// A runtime refuses the model, fails on this part of it, or computes wrong numbers there.
    Error,
}

macro_rules! finding_kinds {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        /// The check behind a [`Finding`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
        #[non_exhaustive]
        pub enum FindingKind {
            $($(#[$doc])* #[serde(rename = $name)] $variant,)*
        }

        impl FindingKind {
            /// Every kind that this release has.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// A name that never changes, such as `too-new`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

finding_kinds! {
    /// An op or a way of storing data is newer than [`Target::runtime`].
    TooNew = "too-new",
    /// A Flex op, which only a runtime with the Flex delegate has.
    FlexOp = "flex-op",
    /// A custom op that the runtime does not ship with. Under [`Target::no_custom`], any custom op.
    CustomOp = "custom-op",
    /// An op, or a version of one, that no known runtime has.
    UnknownOp = "unknown-op",
    /// An operator's version is lower than its types and options need.
    LowVersion = "low-version",
    /// An operator has too many or too few inputs or outputs, or lacks one that it needs.
    Operands = "operands",
    /// A tensor is read, but nothing gives it a value first.
    Unwritten = "unwritten",
    /// A tensor is both an input and an output of one operator.
    InPlace = "in-place",
    /// A shape is impossible, or an operand has a shape that its op does not take.
    Shape = "shape",
    /// A tensor's data does not fit its shape, or it must have none.
    Buffer = "buffer",
    /// Data does not start at the multiple that its type or an accelerator needs.
    Alignment = "alignment",
    /// Scales or zero points do not fit the shape, each other or the op.
    Quantization = "quantization",
    /// A scale is zero, negative or not finite.
    Scale = "scale",
    /// A signature names a subgraph or a tensor that it cannot use, or its key is taken.
    Signature = "signature",
    /// Options or a tensor refer to a subgraph, a tensor or an external buffer that is not there.
    Reference = "reference",
    /// MediaPipe refuses the bundle that the model is a member of.
    Bundle = "bundle",
    /// The schema version is not 3, or there is no subgraph.
    Format = "format",
    /// Metadata is damaged, does not fit the model, or names a file that is not attached.
    Metadata = "metadata",
    /// An operand or a result has an element type that the kernel has no code for.
    Type = "type",
    /// An option is out of range, or does not fit the operands.
    Option = "option",
    /// An operand has a value that its op does not take, such as an axis that is out of range.
    Value = "value",
    /// The kernel replaces the stored type of a result.
    ResultType = "result-type",
    /// The stored shape of a result is not the one that its op gives.
    StoredShape = "stored-shape",
    /// Scales differ where the kernel does not rescale, or rescaling leaves too few steps.
    Rescale = "rescale",
    /// The parameters of a sparse tensor do not fit its shape, its data or each other.
    Sparsity = "sparsity",
    /// The file has a field or a table that this release does not know, and so did not check.
    UnknownField = "unknown-field",
    /// LiteRT's own kernels run the operator, but XNNPACK, which it uses by default, fails on it.
    Xnnpack = "xnnpack",
    /// The file is larger than [`CheckOptions::max_size`].
    Size = "size",
    /// TFLite Micro needs a larger arena than [`CheckOptions::max_arena`].
    Arena = "arena",
    /// An op is not among [`CheckOptions::allow_ops`].
    UnlistedOp = "unlisted-op",
}

/// Reads what [`FindingKind::name`] gives.
impl FromStr for FindingKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let kind = Self::ALL.iter().copied().find(|kind| kind.name() == name);
        kind.ok_or_else(|| invalid!("\"{name}\" is no kind of finding"))
    }
}

impl Finding {
    /// Whether this stops a runtime, or makes its results wrong.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl Severity {
    pub(crate) fn error_if(is_error: bool) -> Self {
        if is_error { Self::Error } else { Self::Warning }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// The place and the message.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.site.subgraph.is_some() {
            write!(f, "{}: ", self.site)?;
        }
        f.write_str(&self.message)
    }
}
