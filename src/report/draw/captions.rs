//! What is written on each box and arrow.

use super::calls;
use super::flow::{Station, Wire, Wiring};
use super::scene::{Line, SceneNode, Tone};
use super::words;
use crate::model::schema::tflite::ActivationFunctionType;
use crate::model::{StoredOperator, StoredTensor, TensorType};
use crate::ops;
use crate::report::analysis::{Graph, TensorSizes, values};
use crate::report::{Cost, Value};

/// The most lines of one kind in a box.
const MOST_LINES: usize = 4;

pub struct Captions<'a> {
    pub graph: Graph<'a>,
    pub sizes: &'a TensorSizes<'a>,
    pub cost: &'a Cost,
    pub flow: &'a Wiring,
    /// The most multiply-accumulates of any one operator.
    pub most_macs: u64,
}

impl Captions<'_> {
    pub fn node(&self, stop: Station) -> SceneNode {
        let subgraph = self.graph.subgraph;
        match stop {
            Station::Input(position) => self.port(stop, subgraph.inputs[position]),
            Station::Operator(position) => self.operator(position),
            Station::Output(position) => self.port(stop, subgraph.outputs[position]),
        }
    }

    fn port(&self, stop: Station, index: i32) -> SceneNode {
        let mut lines = vec![Tone::Title.line(stop.handle())];
        let info = self.graph.tensor_info(index);
        if let Some((position, info)) = self.graph.position(index).zip(info.as_ref()) {
            if !info.site.name.is_empty() {
                lines.push(Tone::Plain.line(words::name(&info.site.name)));
            }
            let origin = if info.bytes > 0 { "constant " } else { "" };
            lines.push(Tone::Plain.line(format!("{origin}{}", self.typed_shape(position))));
        }
        let tooltip = info.map(|info| format!("{}: {info}", info.site)).unwrap_or_default();
        SceneNode {
            handle: stop.handle(),
            is_operator: false,
            lines,
            tooltip,
            heat: 0.0,
            mark: None,
        }
    }

    fn operator(&self, position: usize) -> SceneNode {
        let operator = &self.graph.subgraph.operators[position];
        let cost = &self.cost.subgraphs[self.graph.index].operators[position];
        let handle = Station::Operator(position).handle();
        let activation = fused_activation(operator).map(|name| format!(" + {name}"));
        let name = words::name(&cost.site.name);
        let title = format!("{handle} {name}{}", activation.unwrap_or_default());

        let mut lines = vec![Tone::Title.line(title)];
        let held = (0..operator.inputs.len()).filter_map(|at| self.held_operand(operator, at));
        let held = words::few(held.collect(), MOST_LINES);
        lines.extend(held.into_iter().map(|text| Tone::Plain.line(text)));
        lines.extend(self.call_lines(operator));
        let macs = cost.macs.unwrap_or(0);
        if macs > 0 {
            let percent = 100.0 * macs as f64 / self.cost.macs as f64;
            lines.push(Tone::Plain.line(format!("{}, {percent:.1}%", words::macs(macs))));
        }
        if self.cost.peak.as_ref() == Some(&cost.site) {
            lines.push(Tone::Title.line(format!("peak: {} alive", words::bytes(cost.live_bytes))));
        }

        let (live, weights) = (words::bytes(cost.live_bytes), words::bytes(cost.weight_bytes));
        let mut tooltip = format!("{}: {weights} of weights, {live} alive", cost.site);
        if let Some(options @ Value::Map(_)) = operator.options_table().map(values::table) {
            tooltip += &format!("; {options}");
        }
        let heat = macs as f64 / self.most_macs.max(1) as f64;
        SceneNode { handle, is_operator: true, lines, tooltip, heat, mark: None }
    }

    /// An operand that no arrow brings, as in `filter 8×3×3×3` or `axis = 1`.
    fn held_operand(&self, operator: &StoredOperator, position: usize) -> Option<String> {
        let index = self.graph.position(operator.inputs[position])?;
        let tensor = &self.graph.subgraph.tensors[index];
        let note = match self.flow.unpacked_by[index] {
            Some(unpacker) => format!(" via {}", Station::Operator(unpacker).handle()),
            None if tensor.is_variable => " (state)".to_owned(),
            None if self.graph.is_weights(tensor) => String::new(),
            None => return None,
        };
        let def = ops::for_kernel(self.graph.model.code(operator), &operator.options);
        let name = def.operands.label(position);
        Some(match self.small_values(tensor) {
            Some(values) => format!("{name} = {values}"),
            None => format!("{name} {}{note}", words::shape(Some(&tensor.shape))),
        })
    }

    /// The elements of a constant that has a few plain numbers, such as a shape or an axis.
    fn small_values(&self, tensor: &StoredTensor) -> Option<String> {
        const MOST: usize = 8;
        let data = self.graph.constant(tensor)?;
        let count = data.len() / size_of::<i32>();
        let is_quantized = tensor.quantization.as_ref().is_some_and(|q| !q.scale.is_empty());
        if count > MOST || tensor.element_count() != Some(count as u64) || is_quantized {
            return None;
        }
        let bytes = data.bytes();
        let elements = bytes.as_chunks().0.iter().copied();
        let values: Vec<_> = match tensor.ty {
            TensorType::I32 => elements.map(|word| i32::from_le_bytes(word).to_string()).collect(),
            TensorType::F32 if count == 1 => {
                elements.map(|word| format!("{:?}", f32::from_le_bytes(word))).collect()
            }
            _ => return None,
        };
        let values = values.join(", ");
        Some(if tensor.shape.is_empty() { values } else { format!("[{values}]") })
    }

    fn call_lines(&self, operator: &StoredOperator) -> Vec<Line> {
        let calls = calls::of(self.graph.model, operator);
        let texts = calls.iter().map(|(role, callee)| format!("{role}: subgraph {callee}"));
        let texts = words::few(texts.collect(), 2 * MOST_LINES).into_iter();
        texts.zip(calls).map(|(text, (_, callee))| Tone::Call(callee).line(text)).collect()
    }

    pub fn edge_label(&self, links: &[&Wire]) -> String {
        const MOST: usize = 3;
        words::few(links.iter().map(|link| self.link_label(link)).collect(), MOST).join("; ")
    }

    /// The tensor's shape. Its type comes first if the writer changes the type. Its position comes
    /// first if the writer has several outputs, or if the reader runs subgraphs.
    fn link_label(&self, link: &Wire) -> String {
        let subgraph = self.graph.subgraph;
        let operator = |stop| match stop {
            Station::Operator(position) => Some(&subgraph.operators[position]),
            Station::Input(_) | Station::Output(_) => None,
        };
        let mut positions = Vec::new();
        if operator(link.from).is_some_and(|from| from.outputs.len() > 1) {
            positions.push(format!("out {}", link.result));
        }
        if operator(link.to).is_some_and(|to| self.runs_subgraphs(to)) {
            positions.push(format!("in {}", link.operand));
        }
        let ty = subgraph.tensors[link.tensor].ty;
        let has_type = |&input: &i32| subgraph.tensor(input).is_some_and(|input| input.ty == ty);
        // The data is among the first three inputs of any op.
        let is_new_type =
            operator(link.from).is_some_and(|from| !from.inputs.iter().take(3).any(has_type));
        let shape =
            if is_new_type { self.typed_shape(link.tensor) } else { self.shape(link.tensor) };
        if positions.is_empty() { shape } else { format!("{}: {shape}", positions.join(", ")) }
    }

    fn runs_subgraphs(&self, operator: &StoredOperator) -> bool {
        !ops::for_operator(self.graph.model.code(operator), &operator.options).calls.is_empty()
    }

    pub fn edge_tooltip(&self, links: &[&Wire]) -> String {
        let shown = links.iter().take(MOST_LINES);
        let infos = shown.filter_map(|link| self.graph.tensor_info(link.tensor));
        infos.map(|info| format!("{}: {info}", info.site)).collect::<Vec<_>>().join("; ")
    }

    fn shape(&self, tensor: usize) -> String {
        words::shape(self.sizes.shape(self.graph, tensor))
    }

    fn typed_shape(&self, tensor: usize) -> String {
        let ty = self.graph.subgraph.tensors[tensor].ty.name().to_lowercase();
        format!("{ty} {}", self.shape(tensor))
    }
}

fn fused_activation(operator: &StoredOperator) -> Option<&'static str> {
    let options = operator.options_table()?;
    let field = options.def().field("fused_activation_function")?;
    match options.int(field.slot) {
        0 => None,
        function => ActivationFunctionType.name_of(function),
    }
}
