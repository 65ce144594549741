//! Operations that have regions: reductions, sorting, loops and branches.

use smallvec::smallvec;

use super::{Builder, HloValue, Literal, Shape, Values, Window, array, axis_array, operation};
use crate::base::invalid;
use crate::ir::{BlockId, Type};
use crate::model::TensorType;
use crate::ops::names;

impl Builder {
    /// A block with arguments of `types`, which returns what `build` makes of them.
    pub fn region<'b>(
        &'b self,
        types: &[Type],
        build: impl FnOnce(&[HloValue<'b>]) -> Values<'b>,
    ) -> BlockId {
        let block = self.function.borrow_mut().add_block();
        let add = |ty: &Type| self.function.borrow_mut().add_argument(block, ty.clone());
        let arguments: Values<'b> = types.iter().map(|ty| self.value(add(ty))).collect();
        self.within(block, || self.emit(operation(names::STABLEHLO_RETURN, &build(&arguments))));
        block
    }

    /// A loop whose values start as `first`. While `condition` holds, `body` computes the next
    /// ones.
    pub fn repeat<'b>(
        &'b self,
        first: &[HloValue<'b>],
        condition: impl FnOnce(&[HloValue<'b>]) -> HloValue<'b>,
        body: impl FnOnce(&[HloValue<'b>]) -> Values<'b>,
    ) -> Values<'b> {
        let types: Vec<_> = first.iter().map(|value| value.ty()).collect();
        let condition = self.region(&types, |values| smallvec![condition(values).reshape(&[])]);
        let body = self.region(&types, |values| self.checked(body(values), &types));
        let state = operation("stablehlo.while", first).region(condition).region(body);
        self.emit(state.result_types(types))
    }

    /// Runs the branch that `index` names, or else the last of the `count`.
    pub fn choose<'b>(
        &'b self,
        index: HloValue<'b>,
        count: usize,
        mut branch: impl FnMut(usize) -> Values<'b>,
    ) -> Values<'b> {
        let mut state = operation("stablehlo.case", &[index.reshape(&[])]);
        let mut types: Option<Vec<Type>> = None;
        for number in 0..count {
            state = state.region(self.region(&[], |_| {
                let results = branch(number);
                let own = || results.iter().map(|result| result.ty()).collect();
                let types = types.get_or_insert_with(own);
                self.checked(results, types)
            }));
        }
        self.emit(state.result_types(types.unwrap_or_default()))
    }

    fn checked<'b>(&self, values: Values<'b>, types: &[Type]) -> Values<'b> {
        let fits = |(value, ty): (&HloValue<'_>, _)| value.has_type(ty);
        if values.len() != types.len() || !values.iter().zip(types).all(fits) {
            self.fail(invalid!("its results do not keep one type and one shape"));
        }
        values
    }
}

impl<'b> HloValue<'b> {
    /// A region that combines two of this value's elements.
    pub fn combiner(self, combine: impl FnOnce(Self, Self) -> Self) -> BlockId {
        let ty = self.builder.ty(self.element(), &[]);
        self.builder.region(&[ty.clone(), ty], |pair| smallvec![combine(pair[0], pair[1])])
    }

    /// The number that leaves any other as it is, when the op `name` combines them.
    pub fn neutral(self, name: &str) -> Literal {
        let [lowest, highest] = Literal::extremes(self.element());
        match name {
            "stablehlo.maximum" => lowest,
            "stablehlo.minimum" => highest,
            "stablehlo.multiply" | "stablehlo.and" => Literal::Integer(1),
            _ => Literal::Integer(0),
        }
    }

    /// Combines the elements along the ascending `axes` with the op `name`.
    pub fn reduce(self, name: &'static str, axes: &[usize]) -> Self {
        if axes.is_empty() {
            return self;
        }
        if !self.has_axes(axes) {
            return self.misfit(&format!("a reduction of {axes:?}"));
        }
        let kept = (0..self.rank()).filter(|axis| !axes.contains(axis));
        let shape: Shape = kept.map(|axis| self.size(axis)).collect();
        let state = operation("stablehlo.reduce", &[self, self.scalar(self.neutral(name))])
            .attribute("dimensions", axis_array(axes))
            .region(self.combiner(|left, right| left.zip(name, right)));
        self.builder.emit_one(state, self.builder.ty(self.element(), &shape))
    }

    /// Reduces the last dimension to a size of 1, so that the result broadcasts against this value.
    pub fn reduce_rows(self, name: &'static str) -> Self {
        let last = self.rank().saturating_sub(1);
        self.reduce(name, &[last]).expand(last)
    }

    pub fn sum_rows(self) -> Self {
        self.reduce_rows("stablehlo.add")
    }

    /// Combines the elements in each place of a window, which has an entry for each dimension.
    pub fn reduce_window(self, name: &'static str, windows: &[Window]) -> Self {
        self.fold_windows(windows, self.scalar(self.neutral(name)), |a, b| a.zip(name, b))
    }

    /// The same with any step, which starts from the scalar `first`.
    pub fn fold_windows(
        self,
        windows: &[Window],
        first: Self,
        step: impl FnOnce(Self, Self) -> Self,
    ) -> Self {
        let own = self.shape();
        let places = windows.iter().zip(&own).map(|(window, &length)| window.places(length));
        let shape = match places.collect::<Option<Shape>>() {
            Some(shape) if windows.len() == own.len() => shape,
            _ => return self.misfit("its window"),
        };
        let operands = [Window::input(windows, self), first];
        let state = operation("stablehlo.reduce_window", &operands)
            .attribute("window_dimensions", array(windows.iter().map(|window| window.size)))
            .attribute("window_strides", array(windows.iter().map(|window| window.stride)))
            .attribute("window_dilations", array(windows.iter().map(|window| window.dilation)))
            .attribute("padding", Window::padding_attribute(windows))
            .region(self.combiner(step));
        self.builder.emit_one(state, self.builder.ty(self.element(), &shape))
    }

    /// Sorts each row in descending order, and also gives the position that each element had. NaN
    /// comes last.
    pub fn sort_rows(self) -> [Self; 2] {
        let (builder, last) = (self.builder, self.rank().saturating_sub(1));
        let positions = builder.iota(TensorType::I32, &self.shape(), last);
        let types = [self, self, positions, positions].map(|of| builder.ty(of.element(), &[]));
        let region = builder.region(&types, |pairs| {
            let (first, second) = (pairs[0], pairs[1]);
            smallvec![if self.element().is_float() {
                first.compare("EQ", first) & first.compare("LE", second).map("stablehlo.not")
            } else {
                first.compare("GT", second)
            }]
        });
        let state = operation("stablehlo.sort", &[self, positions])
            .attribute("dimension", last as i64)
            .attribute("is_stable", true);
        let sorted = builder.emit(state.region(region).result_types([self.ty(), positions.ty()]));
        [sorted[0], sorted[1]]
    }

    /// Loops over the items along the first dimension. `step` takes an item and the state, which
    /// starts as `first`, and gives the next state. The first tensor of that is the step's output.
    /// Gives the outputs of all steps, stacked, and the last state.
    pub fn scan<const N: usize>(
        self,
        first: [Self; N],
        step: impl FnOnce(Self, [Self; N]) -> [Self; N],
    ) -> (Self, [Self; N]) {
        let (builder, length) = (self.builder, self.size(0));
        let item: Shape = self.shape().into_iter().skip(1).collect();
        if length == 1 {
            let last = step(self.reshape(&item), first);
            return (last[0].expand(0), last);
        }
        let zero = builder.scalar(TensorType::I32, 0);
        let starts = |time, of: Self| {
            let others = std::iter::repeat_n(zero, of.rank().saturating_sub(1));
            std::iter::once(time).chain(others).collect::<Values<'b>>()
        };
        // The loop carries the time, the outputs so far, and then the state.
        let state_of = |carried: &[Self]| std::array::from_fn(|index| carried[2 + index]);
        let shape = [&[length], &first[0].shape()[..]].concat();
        let outputs = builder.splat(&builder.ty(first[0].element(), &shape), 0);
        let body = |carried: &[Self]| {
            let (time, outputs) = (carried[0], carried[1]);
            let input = self.dynamic_slice(&starts(time, self), &[&[1], &item[..]].concat());
            let next = step(input.reshape(&item), state_of(carried));
            let outputs = outputs.update_slice(next[0].expand(0), &starts(time, outputs));
            [time + 1, outputs].into_iter().chain(next).collect()
        };
        let carried = [&[zero, outputs], &first[..]].concat();
        let last = builder.repeat(&carried, |carried| carried[0].compare("LT", length), body);
        (last[1], state_of(&last))
    }
}
