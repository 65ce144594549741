//! What a rule objects to, and how a rule ends early.

use crate::ops::facts::Port;

/// A rule that an operator breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    pub fault: Fault,
    pub effect: Effect,
    /// The input or output that is to blame, unless it is the options or the whole operator.
    pub port: Option<Port>,
    /// Names the operand and the rule, but not the operator.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// There are too many or too few inputs or outputs.
    Operands,
    Type,
    Shape,
    Option,
    /// A known value, such as an axis or a size, is out of range.
    Value,
    Quantization,
    /// A subgraph is missing, or does not fit the operator that runs it.
    Reference,
    /// The kernel replaces the stored type of an output.
    ResultType,
    /// The stored shape of an output is not the one that the op gives.
    StoredShape,
    /// Scales differ where the kernel does not rescale, or so much that rescaling loses the values.
    Rescale,
}

/// What a runtime does about a violation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// It runs the operator, and that does no harm, or the operator is meant for another kernel.
    Runs,
    /// It runs the operator and gives results of the inferred shapes, but with wrong numbers.
    Miscomputes,
    /// It fails when it prepares or runs the operator.
    Fails,
    /// It refuses the whole model, even if nothing would run the operator.
    FailsToLoad,
}

/// Why a rule does not get to its end.
#[derive(Debug)]
pub enum Stop {
    /// It needs a rank or a value that is not known. The shapes that it has not given stay unknown.
    Unknown,
    Violation(Box<Violation>),
}

pub type Step<T = ()> = Result<T, Stop>;

impl Violation {
    /// A violation that makes the operator fail.
    pub fn new(fault: Fault, port: Option<Port>, message: String) -> Self {
        Self { fault, effect: Effect::Fails, port, message }
    }

    pub fn with_effect(self, effect: Effect) -> Self {
        Self { effect, ..self }
    }

    /// Whether the operator gives no results at all.
    pub fn is_fatal(&self) -> bool {
        self.effect >= Effect::Fails
    }
}

impl Stop {
    #[cold]
    pub fn violation(fault: Fault, port: Option<Port>, message: String) -> Self {
        Self::Violation(Box::new(Violation::new(fault, port, message)))
    }

    pub fn with_remark(mut self, remark: &str) -> Self {
        if let Self::Violation(violation) = &mut self {
            violation.message = format!("{}; {remark}", violation.message);
        }
        self
    }

    /// Marks a violation that a runtime meets as it reads the options.
    pub fn at_load(mut self) -> Self {
        if let Self::Violation(violation) = &mut self {
            violation.effect = Effect::FailsToLoad;
        }
        self
    }
}

/// A [`Stop`] for a fault, as in `fault!(Shape(filter), "{filter} is empty")`.
macro_rules! fault {
    ($fault:ident, $($message:tt)+) => {
        $crate::ops::view::Stop::violation(
            $crate::ops::Fault::$fault, None, format!($($message)+),
        )
    };
    ($fault:ident($blamed:expr), $($message:tt)+) => {
        $crate::ops::view::Stop::violation(
            $crate::ops::Fault::$fault, Some($blamed.port), format!($($message)+),
        )
    };
}

/// A [`Step`] that fails with a [`fault!`] if the condition holds.
macro_rules! refuse_if {
    ($condition:expr, $($fault:tt)+) => {
        if $condition { Err($crate::ops::view::fault!($($fault)+)) } else { Ok(()) }
    };
}

pub(crate) use {fault, refuse_if};
