//! The custom forms in which text spells ops.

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
