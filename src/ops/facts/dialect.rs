//! How the IR and its text show an op. Nothing here bears on what the op computes.

#[derive(Clone, Copy)]
pub struct Dialect {
    pub syntax: Syntax,
    /// Attributes of its own that are no field of its options.
    pub attributes: &'static [&'static str],
    /// Values for options that text leaves out, where they are not the schema's.
    pub defaults: &'static [(u16, i32)],
    /// An option that is shown as an attribute, though the dialect does not declare it for this op.
    pub undeclared: Option<&'static str>,
    /// An attribute that holds the type of the result once more.
    pub repeats_result_type_in: Option<&'static str>,
    /// An attribute that the dialect demands, but that no file stores. Import sets it to false.
    pub demands_flag: Option<&'static str>,
    pub regions: Regions,
    /// A constant that import moves behind the other operands of an op that commutes, as LiteRT
    /// does.
    pub shown_last: bool,
    /// A constant whose complex numbers LiteRT prints as a `TensorProto`.
    pub complex_as_proto: bool,
    /// The name of another op with the same code. An operator imports as that op if its options
    /// meet that op's `when`.
    pub variant: Option<&'static str>,
    /// The slot of an option, and the value that makes an operator this variant.
    pub when: Option<(u16, i32)>,
}

impl Dialect {
    pub(in crate::ops) const GENERIC: Self = Self {
        syntax: Syntax::Generic,
        attributes: &[],
        defaults: &[],
        undeclared: None,
        repeats_result_type_in: None,
        demands_flag: None,
        regions: Regions::OfCalls,
        shown_last: false,
        complex_as_proto: false,
        variant: None,
        when: None,
    };

    #[inline]
    pub fn captures(&self) -> bool {
        self.regions == Regions::Capturing
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Regions {
    /// Only those that show the op's calls, if any.
    OfCalls,
    /// The same, but they use values from outside, which the file passes as further inputs.
    Capturing,
    /// One, which stays empty.
    Empty,
    /// A custom op's own dialect gives it regions, which a file cannot store for it.
    Unstorable,
}

/// How text spells an op, besides in the generic form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Generic,
    /// `tfl.add %a, %b {…} : type` where all types agree; otherwise generic, without the quotes.
    SameTypeOrGeneric,
    /// `stablehlo.add %a, %b : type`, with a function type where the types differ.
    SameTypeOrFunction,
    /// `op %a, keyword = value, … : (types) -> types`, by pairs of a keyword and an attribute.
    Keywords(&'static [(&'static str, &'static str)]),
    /// `op %a, %b : types`
    Return,
    /// `op dense<…> : type`
    Constant,
    /// `op @callee(%a) {…} : (types) -> types`, with the callee in this attribute.
    Call(&'static str),
    ControlNode,
    Compare,
    Composite,
    Convolution,
    DotGeneral,
    Reduce,
    Select,
    Slice,
    While,
}
