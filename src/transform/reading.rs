//! What passes ask of operators and tensors. A question that does not apply gives `None`.

use crate::ir::{Attribute, Operator, Tensor, Type};
use crate::model::TensorType::{self, F32, Resource, Variant};
use crate::model::options::OptionTable;
use crate::ops::names::attribute::CUSTOM_CODE;
use crate::ops::{self, Flow, OpRole};

/// Ends a rule unless `condition` holds.
pub fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// Whether the same stored elements stand for the same numbers in both types.
pub fn same_numbers(first: &Type, second: &Type) -> bool {
    first.storage() == second.storage()
        && first.quantized_dimension() == second.quantized_dimension()
        && first.quantization().eq(second.quantization())
}

/// The scale and the zero point of a type that has just one of each.
pub fn encoding(ty: &Type) -> Option<(f32, i64)> {
    ty.quantization().next().filter(|_| ty.quantized_dimension().is_none())
}

/// The shape of a type that has no dynamic dimension.
pub fn sizes(ty: &Type) -> Option<&[i32]> {
    ty.shape().filter(|shape| !shape.contains(&Type::DYNAMIC))
}

impl<'a> Operator<'a> {
    pub(super) fn is(self, code: i32) -> bool {
        self.def.code == Some(code)
    }

    /// Whether it gives results that follow from its inputs alone, and does nothing else. Such an
    /// operator can be dropped, repeated, or run later.
    pub(super) fn is_pure(self) -> bool {
        let is_state = |tensor: Tensor<'_>| {
            matches!(tensor.ty().storage(), Some(Resource | Variant))
                || tensor.producer().is_none() && tensor.is_variable()
        };
        self.def.role == OpRole::Builtin
            && self.def.flow == Flow::Plain
            && self.def.calls.is_empty()
            && !self.def.has_effects
            && !self.def.operands.has_state()
            && self.outputs().len() > 0
            && !self.inputs().chain(self.outputs()).flatten().any(is_state)
    }

    /// Whether it multiplies floats by quantized weights.
    pub(super) fn is_hybrid(self) -> bool {
        self.def.multiplies
            && self.output(0).is_some_and(Tensor::is_float)
            && self.inputs().flatten().any(|input| input.storage().is_some_and(|it| it.size() == 1))
    }

    pub(super) fn runs_accelerator(self) -> bool {
        let code = self.op.attribute(CUSTOM_CODE).and_then(Attribute::as_string);
        let def = code.and_then(|code| ops::for_custom_code(code));
        def.is_some_and(|def| def.provider.is_accelerator() || def.storage.program.is_some())
    }

    /// The first `N` inputs, if none of them is left out.
    pub(super) fn operands<const N: usize>(self) -> Option<[Tensor<'a>; N]> {
        let mut operands = [self.input(0)?; N];
        for (position, operand) in operands.iter_mut().enumerate() {
            *operand = self.input(position)?;
        }
        Some(operands)
    }

    /// The input of a binary op beside a constant, and that constant. It may only be the first
    /// input if the op commutes.
    pub(super) fn with_constant(self) -> Option<[Tensor<'a>; 2]> {
        let [left, right] = self.operands()?;
        let swapped = (self.def.commutes && left.constant().is_some()).then_some([right, left]);
        right.constant().map(|_| [left, right]).or(swapped)
    }

    /// The same, where the constant is one float over and over.
    pub(super) fn with_scalar(self) -> Option<(Tensor<'a>, f32)> {
        let [input, constant] = self.with_constant()?;
        Some((input, constant.scalar()?))
    }

    pub(super) fn options_as<T: OptionTable>(self) -> Option<T> {
        self.options().ok()?.typed()
    }
}

impl<'a> Tensor<'a> {
    pub(super) fn storage(self) -> Option<TensorType> {
        self.ty().storage()
    }

    pub(super) fn is_float(self) -> bool {
        self.storage() == Some(F32)
    }

    pub(super) fn rank(self) -> Option<usize> {
        self.ty().shape().map(<[i32]>::len)
    }

    pub(super) fn sizes(self) -> Option<&'a [i32]> {
        sizes(self.ty())
    }

    /// The operator that writes it, if a rule may compute that again in another place.
    pub(super) fn source(self) -> Option<Operator<'a>> {
        self.producer().filter(|producer| producer.is_pure())
    }

    pub(super) fn made_by(self, code: i32) -> Option<Operator<'a>> {
        self.producer().filter(|producer| producer.is(code) && producer.is_pure())
    }

    /// Whether one operator is all that needs it.
    pub(super) fn has_one_user(self) -> bool {
        self.readers().nth(1).is_none() && !self.is_output()
    }

    /// The elements of a constant of `FLOAT32`.
    pub(super) fn floats(self) -> Option<Vec<f32>> {
        self.constant().filter(|_| self.is_float())?;
        self.array().ok()??.to_vec().ok()
    }

    /// The one float that fills a constant.
    pub(super) fn scalar(self) -> Option<f32> {
        self.constant().filter(|_| self.is_float())?;
        let array = self.array().ok()??;
        let mut floats = array.values::<f32>().ok()?;
        floats.next().filter(|&first| floats.all(|float| float == first))
    }

    /// The elements of a constant of plain integers.
    pub(super) fn integers(self) -> Option<Vec<i64>> {
        self.constant().filter(|_| self.ty().uniform().is_none())?.integers()
    }
}
