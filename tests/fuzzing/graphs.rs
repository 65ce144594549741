//! Makes a float model that runs, of any bytes. It is rich in what rules look for.

use tflir::ir::{Elements, Function, OperationState, Type, ValueId};
use tflir::{Model, Module, TensorType};

use super::generator::choices::Choices;

const MOST_STEPS: usize = 12;
const MOST_ELEMENTS: u64 = 1024;
const ACTIVATIONS: &[&str] = &["NONE", "NONE", "RELU", "RELU6", "RELU_N1_TO_1"];
#[rustfmt::skip]
const FUNCTIONS: &[&str] = &[
    "tfl.relu", "tfl.relu6", "tfl.relu_n1_to_1", "tfl.relu_0_to_1", "tfl.tanh", "tfl.logistic",
    "tfl.gelu", "tfl.hard_swish", "tfl.abs", "tfl.neg",
];

struct Builder<'a> {
    choices: Choices<'a>,
    function: Function,
    /// All that can be an operand. Each has four dimensions.
    images: Vec<ValueId>,
}

/// Its one output holds the input too, so that results which cancel do not pass for the signal.
pub fn model(bytes: &[u8]) -> Model {
    let (mut choices, mut function) = (Choices::new(bytes), Function::new("main"));
    let shape = [1, choices.pick(&[4, 5]), choices.pick(&[3, 4]), choices.pick(&[2, 3])];
    let input = function.add_argument(function.body(), Type::tensor(TensorType::F32, &shape));
    let mut builder = Builder { choices, function, images: vec![input] };
    for _ in 0..=builder.choices.below(MOST_STEPS) {
        let is_chain = !builder.choices.one_in(4);
        let latest = builder.images[builder.images.len() - 1];
        let operand = if is_chain { latest } else { builder.choices.pick(&builder.images) };
        let result = builder.step(operand);
        builder.images.extend(result);
    }
    let ends = [input, builder.choices.pick(&builder.images), *builder.images.last().unwrap()];
    let ends = ends.map(|end| builder.with_list("tfl.reshape", end, &[-1]).unwrap());
    let all = builder.add(OperationState::new("tfl.concatenation").attribute("axis", 0), &ends);

    let (Builder { mut function, .. }, mut module) = (builder, Module::new());
    function.append(function.body(), OperationState::new("func.return").operands(all)).unwrap();
    module.add_function(function);
    module.export().unwrap().0
}

impl Builder<'_> {
    /// `None` if the op does not take the shapes that were chosen.
    fn step(&mut self, x: ValueId) -> Option<ValueId> {
        let &[batch, height, width, depth] = self.function.type_of(x).shape()? else { return None };
        let activation = self.choices.pick(ACTIVATIONS);
        let fusing =
            |op| OperationState::new(op).attribute("fused_activation_function", activation);
        match self.choices.below(11) {
            0 | 1 => {
                let state = OperationState::new(self.choices.pick(FUNCTIONS));
                self.add(state, &[x])
            }
            2 | 3 => {
                let state = fusing(self.choices.pick(&["tfl.add", "tfl.sub", "tfl.mul"]));
                let shapes = [&[][..], &[depth], &[1, 1, depth], &[width, 1]];
                let shape = self.choices.pick(&shapes);
                let mut operands = [x, self.floats(shape)];
                operands.rotate_left(self.choices.below(2));
                self.add(state, &operands)
            }
            4 => {
                let state = fusing(self.choices.pick(&["tfl.add", "tfl.sub"]));
                let other = self.choices.pick(&self.images);
                self.add(state, &[x, other])
            }
            5 => {
                let state = OperationState::new(self.choices.pick(&["tfl.maximum", "tfl.minimum"]));
                let bound = Elements::from_f32(&[], &[self.choices.pick(&[0.0, 1.0, -1.0, 6.0])]);
                let bound = self.constant(bound.unwrap());
                self.add(state, &[x, bound])
            }
            6 | 7 => {
                let (size, stride) = (self.choices.pick(&[1, 2, 3]), self.choices.pick(&[1, 2]));
                let (state, filter, units) = if self.choices.one_in(2) {
                    let state = fusing("tfl.depthwise_conv_2d").attribute("depth_multiplier", 1);
                    (state, [1, size, size, depth], depth)
                } else {
                    (fusing("tfl.conv_2d"), [3, size, size, depth], 3)
                };
                let state = state.attribute("padding", self.choices.pick(&["VALID", "SAME"]));
                let state = state.attribute("stride_h", stride).attribute("stride_w", stride);
                let operands = [x, self.floats(&filter), self.floats(&[units])];
                self.add(state, &operands)
            }
            8 => {
                let operands = [x, self.floats(&[2, depth]), self.floats(&[2])];
                self.add(fusing("tfl.fully_connected").attribute("keep_num_dims", true), &operands)
            }
            9 => {
                let [before, after] = [(); 2].map(|()| self.choices.pick(&[1, 0]));
                let sides =
                    Elements::from_i32(&[4, 2], &[0, 0, before, after, before, after, 0, 0]);
                let sides = self.constant(sides.unwrap());
                self.add(OperationState::new("tfl.pad"), &[x, sides])
            }
            _ => {
                let (op, list) = self.choices.pick(&[
                    ("tfl.transpose", [0, 2, 1, 3]),
                    ("tfl.transpose", [0, 3, 1, 2]),
                    ("tfl.transpose", [0, 2, 3, 1]),
                    ("tfl.reshape", [batch, width, height, depth]),
                    ("tfl.reshape", [batch, 1, height * width, depth]),
                    ("tfl.tile", [1, 1, 2, 1]),
                ]);
                self.with_list(op, x, &list)
            }
        }
    }

    fn add(&mut self, state: OperationState, operands: &[ValueId]) -> Option<ValueId> {
        let state = state.operands(operands.iter().copied()).infer_result_types(&self.function);
        let op = self.function.append(self.function.body(), state.ok()?).unwrap();
        let result = self.function.op(op).result(0)?;
        let ty = self.function.type_of(result);
        if ty.shape()?.len() == 4 && !(1..=MOST_ELEMENTS).contains(&ty.element_count()?) {
            self.function.erase(op).unwrap();
            return None;
        }
        Some(result)
    }

    fn with_list(&mut self, op: &'static str, x: ValueId, list: &[i32]) -> Option<ValueId> {
        let list = self.constant(Elements::from_i32(&[list.len() as i32], list).unwrap());
        self.add(OperationState::new(op), &[x, list])
    }

    fn floats(&mut self, shape: &[i32]) -> ValueId {
        let count = shape.iter().product::<i32>() as usize;
        let floats = self.choices.repeat(count, |choices| 1.0 - choices.below(21) as f32 / 10.0);
        self.constant(Elements::from_f32(shape, &floats).unwrap())
    }

    fn constant(&mut self, elements: Elements) -> ValueId {
        let state = OperationState::new("tfl.pseudo_const").result_types([elements.ty().clone()]);
        let op = self.function.append(self.function.body(), state.attribute("value", elements));
        self.function.op(op.unwrap()).result(0).unwrap()
    }
}
