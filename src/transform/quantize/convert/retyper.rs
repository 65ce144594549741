//! Gives operators other types one at a time, and leaves a sound function after each.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::Result;
use crate::ir::{BlockId, Elements, Module, OpId, Operator, Tensor, Type, ValueId};
use crate::model::TensorType;
use crate::model::constant::Encoding;
use crate::transform::reading::same_numbers;
use crate::transform::rewrite::Rewriter;

/// Its methods take the operators and the tensors of the module as it was.
pub struct Retyper<'r, 'm> {
    pub rewriter: &'r mut Rewriter<'m>,
    converted: FxHashMap<(ValueId, Option<BlockId>, Type), ValueId>,
    constants: FxHashMap<(Option<ValueId>, Elements), ValueId>,
    succeeded: FxHashSet<ValueId>,
    /// Each retyped result, and its conversion to the old type, which its old readers get.
    ways_back: Vec<(ValueId, ValueId)>,
}

impl Retyper<'_, '_> {
    /// A copy of `original` in which `change` has seen each operator, after its function's position.
    pub fn run<'o>(
        original: &'o Module,
        mut change: impl FnMut(&mut Retyper<'_, '_>, usize, Operator<'o>) -> Result<()>,
    ) -> Result<Module> {
        let mut module = original.clone();
        for (position, function) in original.functions.iter().enumerate() {
            Rewriter::run(&mut module, position, |rewriter| {
                let (converted, constants, succeeded, ways_back) = Default::default();
                let mut retyper = Retyper { rewriter, converted, constants, succeeded, ways_back };
                function.operators().try_for_each(|op| change(&mut retyper, position, op))?;
                retyper.finish()
            })?;
        }
        Ok(module)
    }

    /// Makes `source` an input of `op`, with the elements of `like`.
    pub fn feed(
        &mut self,
        op: Operator<'_>,
        position: usize,
        source: ValueId,
        like: &Type,
    ) -> Result<()> {
        let mut value = source;
        if !same_numbers(self.rewriter.tensor(source)?.ty(), like) {
            let key = (source, op.block(), like.clone());
            value = match self.converted.get(&key) {
                Some(&known) => known,
                None => self.rewriter.convert(source, like, Some(op.id()))?,
            };
            self.converted.insert(key, value);
        }
        self.rewriter.set_input(op.id(), position, value)
    }

    /// A constant in the place of the input of `op` at `position`. Equal ones are made once.
    pub fn successor(
        &mut self,
        op: Operator<'_>,
        position: usize,
        elements: Elements,
    ) -> Result<ValueId> {
        let key = (op.input(position).map(Tensor::id), elements);
        if let Some(&known) = self.constants.get(&key) {
            return Ok(known);
        }
        // Only the first takes over the name.
        let old = key.0.filter(|&old| self.succeeded.insert(old));
        let new = self.rewriter.successor(old, key.1.clone())?;
        self.constants.insert(key, new);
        Ok(new)
    }

    pub fn set_constant(
        &mut self,
        op: Operator<'_>,
        position: usize,
        elements: Elements,
    ) -> Result<()> {
        let new = self.successor(op, position, elements)?;
        self.rewriter.set_input(op.id(), position, new)
    }

    /// Gives a result of `op` the elements of `like`.
    pub fn retype(&mut self, op: Operator<'_>, result: Tensor<'_>, like: &Type) -> Result<()> {
        self.rewriter.set_elements_like(result.id(), like)?;
        let back = self.rewriter.convert(result.id(), result.ty(), self.after(op)?)?;
        self.rewriter.replace_uses(result.id(), back)?;
        self.ways_back.push((result.id(), back));
        Ok(())
    }

    fn after(&self, op: Operator<'_>) -> Result<Option<OpId>> {
        let (function, outer) =
            (self.rewriter.function(), self.rewriter.operator(op.id())?.outer());
        let later = std::iter::successors(function.next_op(outer), |&op| function.next_op(op));
        Ok(later.filter_map(|op| function.operator(op)).map(Operator::id).next())
    }

    /// Drops each way back that nothing reads. One that is an output takes over that name.
    fn finish(self) -> Result<()> {
        for (result, back) in self.ways_back {
            let (old, new) = (self.rewriter.tensor(result)?, self.rewriter.tensor(back)?);
            if new.is_output() {
                let (name, ty) = (old.name().cloned(), old.storage().unwrap_or_default());
                let suffix = format!("_{}", ty.name().to_lowercase());
                let inner = [&name.unwrap_or_default(), suffix.as_bytes()].concat();
                self.rewriter.bequeath(result, back, inner.into())?;
            } else if let Some(conversion) =
                new.producer().filter(|_| new.readers().next().is_none())
            {
                self.rewriter.erase(conversion.id())?;
            }
        }
        Ok(())
    }
}

/// A type of any shape, whose elements have one scale and one zero point.
pub fn quantized(ty: TensorType, encoding: Encoding) -> Result<Type> {
    Type::unranked(ty).quantized(&[(encoding.scale, encoding.zero_point)], None)
}
