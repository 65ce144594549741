//! Runs the few ops that the property tests use, on integers, and shares no code with the rules.

use serde_json::Value as Json;

use crate::{items, numbers};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Array {
    pub shape: Vec<usize>,
    pub elements: Vec<i32>,
}

impl Array {
    pub fn from_fn(shape: Vec<usize>, mut element: impl FnMut(&[usize]) -> i32) -> Self {
        let index = |mut flat: usize| {
            let mut index = vec![0; shape.len()];
            for (axis, size) in shape.iter().enumerate().rev() {
                (index[axis], flat) = (flat % size, flat / size);
            }
            index
        };
        let elements = (0..shape.iter().product()).map(|flat| element(&index(flat))).collect();
        Self { shape, elements }
    }

    /// Broadcasts: the index may be longer than the shape, and anything goes where a size is 1.
    fn at(&self, index: &[usize]) -> i32 {
        let own = &index[index.len() - self.shape.len()..];
        let step = |flat, (&size, &at): (&usize, &usize)| flat * size + at % size;
        self.elements[self.shape.iter().zip(own).fold(0, step)]
    }

    fn sizes(&self) -> Vec<usize> {
        self.elements.iter().map(|&size| size as usize).collect()
    }
}

/// A copy of `list` with another item at `axis`.
pub fn with(list: &[usize], axis: usize, item: usize) -> Vec<usize> {
    [&list[..axis], &[item], &list[axis + 1..]].concat()
}

fn broadcast(left: &[usize], right: &[usize]) -> Option<Vec<usize>> {
    let size = |shape: &[usize], back: usize| *shape.iter().rev().nth(back).unwrap_or(&1);
    let common = |back| match (size(left, back), size(right, back)) {
        (1, size) | (size, 1) => Some(size),
        (left, right) => (left == right).then_some(left),
    };
    (0..left.len().max(right.len())).rev().map(common).collect()
}

fn wrapping_sum(terms: impl Iterator<Item = i32>) -> i32 {
    terms.fold(0, i32::wrapping_add)
}

/// `None` if the shapes do not fit. `axis` is the option of that name, where the op has one.
pub fn evaluate(code: &str, inputs: &[&Array], axis: usize) -> Option<Array> {
    let (x, y) = (inputs[0], inputs[1]);
    Some(match code {
        "SUB" => Array::from_fn(broadcast(&x.shape, &y.shape)?, |i| x.at(i).wrapping_sub(y.at(i))),
        "MUL" => Array::from_fn(broadcast(&x.shape, &y.shape)?, |i| x.at(i).wrapping_mul(y.at(i))),
        "RESHAPE" => {
            let fixed: i32 = y.elements.iter().filter(|&&size| size > 0).product();
            let rest = x.elements.len() / fixed as usize;
            let shape: Vec<_> =
                y.elements.iter().map(|&it| it.try_into().unwrap_or(rest)).collect();
            let fits = shape.iter().product::<usize>() == x.elements.len();
            fits.then(|| Array { shape, elements: x.elements.clone() })?
        }
        "TRANSPOSE" => {
            let order = y.sizes();
            Array::from_fn(order.iter().map(|&from| x.shape[from]).collect(), |i| {
                let mut source = i.to_vec();
                order.iter().zip(i).for_each(|(&from, &at)| source[from] = at);
                x.at(&source)
            })
        }
        "CONCATENATION" => {
            let (first, second) = (x.shape[axis], *y.shape.get(axis)?);
            if with(&y.shape, axis, first) != x.shape {
                return None;
            }
            Array::from_fn(with(&x.shape, axis, first + second), |i| {
                match i[axis].checked_sub(first) {
                    Some(rest) => y.at(&with(i, axis, rest)),
                    None => x.at(i),
                }
            })
        }
        "SLICE" => Array::from_fn(inputs[2].sizes(), |i| {
            x.at(&Vec::from_iter(i.iter().zip(y.sizes()).map(|(at, begin)| at + begin)))
        }),
        "TILE" => {
            let shape = x.shape.iter().zip(y.sizes()).map(|(size, times)| size * times);
            Array::from_fn(shape.collect(), |i| x.at(i))
        }
        "GATHER" => Array::from_fn(with(&x.shape, axis, y.elements.len()), |i| {
            x.at(&with(i, axis, y.elements[i[axis]] as usize))
        }),
        "SUM" | "CUMSUM" => {
            let (axis, is_total) = (y.sizes()[0], code == "SUM");
            let shape = if is_total { with(&x.shape, axis, 1) } else { x.shape.clone() };
            Array::from_fn(shape, |i| {
                let end = if is_total { x.shape[axis] } else { i[axis] + 1 };
                wrapping_sum((0..end).map(|at| x.at(&with(i, axis, at))))
            })
        }
        _ => panic!("{code} is not implemented"),
    })
}

/// The first output. Each result must have the shape that is stored for it.
pub fn run(model: &Json, input: &Array) -> Array {
    let graph = &model["subgraphs"][0];
    let stored = |tensor: &Json| {
        let buffer = &model["buffers"][tensor["buffer"].as_u64().unwrap_or(0) as usize];
        let bytes: Vec<_> = numbers(&buffer["data"]).into_iter().map(|byte| byte as u8).collect();
        let elements = bytes.as_chunks().0.iter().map(|word| i32::from_le_bytes(*word)).collect();
        Array { shape: numbers(&tensor["shape"]), elements }
    };
    let mut arrays: Vec<_> = items(&graph["tensors"]).iter().map(stored).collect();
    let store = |arrays: &mut [Array], list: &Json, array: Array| {
        let index = numbers(list)[0];
        assert_eq!(arrays[index].shape, array.shape, "tensor {index}");
        arrays[index] = array;
    };
    store(&mut arrays, &graph["inputs"], input.clone());
    for op in items(&graph["operators"]) {
        let code = &model["operator_codes"][op["opcode_index"].as_u64().unwrap_or(0) as usize];
        let axis = op["builtin_options"]["axis"].as_u64().unwrap_or(0) as usize;
        let inputs: Vec<_> = numbers(&op["inputs"]).into_iter().map(|at| &arrays[at]).collect();
        let result = evaluate(code["builtin_code"].as_str().unwrap(), &inputs, axis);
        store(&mut arrays, &op["outputs"], result.expect("the shapes must fit"));
    }
    arrays.swap_remove(numbers(&graph["outputs"])[0])
}
