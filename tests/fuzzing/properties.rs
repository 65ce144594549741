//! One function for each fuzz target. It returns the error if its input is refused, and panics if
//! a promise is broken.

use std::io::{self, Write};
use std::sync::LazyLock;

use arbitrary::Unstructured;
use serde_json::json;
use tflir::report::Target;
use tflir::{ErrorKind, Input, Model, Module, PrintOptions, Result, Safetensors, Weights};

use super::generator;

/// A splat can rightly stand for gigabytes, which would take all of a fuzzer's time to write.
const LARGEST_OUTPUT: usize = 4 << 20;

/// The model that `safetensors` sets weights in.
static HOST: LazyLock<Model> = LazyLock::new(|| {
    Model::decode(&include_bytes!("../../testdata/models/quant_int8_full.tflite")[..]).unwrap()
});

/// Every report can be made of whatever decodes, and a model does not differ from itself.
pub fn read(bytes: &[u8]) -> Result<()> {
    let model = Model::decode(bytes)?;
    model.inspect();
    model.inspect_operators().for_each(drop);
    let mut target = Target::default();
    (target.no_flex, target.no_custom, target.runtime) = (true, true, "1.14".parse().ok());
    model.check(&target);
    let parts = model.cost().map(|cost| cost.file_parts);
    let accounted = parts.map(|parts| parts.iter().map(|(_, bytes)| bytes).sum()).ok();
    assert!(accounted.is_none() || accounted == model.inspect().file_bytes);
    _ = (model.graph(&Default::default()), model.metadata_json(), model.attached_files());
    _ = model.write_embedded_to(Bounded::default(), "model");
    assert_eq!(model.diff(&model), []);
    model.diff(&HOST);
    HOST.diff(&model);
    model.dump(Bounded::default())?;
    model.dump_json(Bounded::default()).map(drop)
}

/// Whatever imports also exports, with the same meaning, and imports again to the same IR.
pub fn model_round_trip(bytes: &[u8]) -> Result<()> {
    let original = Model::decode(bytes)?;
    let module = original.import()?;
    let exported = module.export().expect("what imports must export").0;
    assert_eq!(original.diff(&exported), []);

    let file = to_bytes(&exported)?;
    for generic in [false, true] {
        let mut options = PrintOptions::default();
        options.generic = generic;
        let text = print(&module, &options)?;
        let parsed = Module::parse(&*text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert!(export(&parsed).expect("printed text must export") == file, "{text}");
    }

    let again = reimport(&file)?;
    // The first write moves accelerator programs, whose offsets stand in the IR.
    match original.inspect().ops.iter().any(|op| op.name == "DISPATCH_OP") {
        true => assert_same_text(&again, &reimport(&export(&again)?)?),
        false => assert_same_text(&module, &again),
    }
}

/// Whatever parses can be printed in every form, and is exported or refused.
pub fn parse(text: &[u8]) -> Result<()> {
    let module = Module::parse(text)?;
    let mut options = PrintOptions::default();
    (options.plain, options.locations, options.weights) = (true, true, Weights::Elided);
    print(&module, &options)?;
    module.verify()
}

/// Printing changes nothing of the model that a text says, and what is exported can be imported.
pub fn text_round_trip(text: &[u8]) -> Result<()> {
    let module = Module::parse(text)?;
    let file = export(&module)?;
    let printed = print(&module, &PrintOptions::default())?;
    let again = Module::parse(&*printed).unwrap_or_else(|error| panic!("{error}\n{printed}"));
    let exported = again.export().expect("printed text must export").0;
    // The words may also stand in a name or a string. Only the real attribute can be too new.
    let newer = printed.replace("tflir.format = 1 ", "tflir.format = 99 ");
    if Module::parse(newer).is_err() {
        assert!(to_bytes(&exported)? == file, "{printed}");
    } else {
        // Without records, the names and the numbers of tensors are for export to choose.
        let operators = |model: &Model| -> Vec<_> {
            model.inspect_operators().map(|op| (op.site, op.version, op.inputs.len())).collect()
        };
        assert_eq!(operators(&exported), operators(&module.export()?.0), "{printed}");
    }
    reimport(&file).map(drop)
}

/// Options that are lifted come back as the same bytes, through text too.
///
/// The input is the code of a custom op, a line break, and its options.
pub fn custom_options(input: &[u8]) -> Result<()> {
    let (code, options) = split(input, b'\n');
    // Serde may refuse what the decoder passes, but must not panic on it.
    let _ = tflir::flexbuffer::Value::decode(options)
        .and_then(|value| value.to_typed::<serde_json::Value>());
    let operator = json!({ "inputs": [0], "outputs": [1], "custom_options": options });
    let model = json!({
        "operator_codes": [{ "builtin_code": "CUSTOM", "custom_code": String::from_utf8_lossy(code) }],
        "subgraphs": [{ "tensors": [{}, {}], "inputs": [0], "outputs": [1], "operators": [operator] }],
    });
    lift_and_lower(Model::from_json(&*model.to_string())?.import()?)
}

/// No valid model is refused, and each keeps all the promises above.
pub fn generated(choices: &[u8]) -> Result<()> {
    let json = generator::model(choices).to_string();
    let keeps_promises = || {
        let file = Model::from_json(&*json)?.to_bytes()?;
        read(&file)?;
        model_round_trip(&file)?;
        lift_and_lower(reimport(&file)?)
    };
    keeps_promises().inspect_err(|error| panic!("{error}\n{json}"))
}

/// Whatever is read from JSON is written as a sound file, whose JSON gives the same file.
pub fn json(text: &[u8]) -> Result<()> {
    let file = to_bytes(&Model::from_json(text)?)?;
    let model = Model::decode(&*file).expect("what is written must decode");
    let mut dumped = Bounded::default();
    model.dump_json(&mut dumped)?;
    let again = Model::from_json(dumped.0).expect("dumped JSON must be read");
    assert_eq!(model.diff(&again), []);
    Ok(())
}

/// Weights are set in full or not at all, and leave a sound model.
pub fn safetensors(bytes: &[u8]) -> Result<()> {
    let weights = Safetensors::decode(bytes)?;
    weights.write_to(Bounded::default())?;
    attempt(&mut HOST.import()?, |module| module.set_weights(&weights).map(drop))
}

/// Each member of a bundle is refused, or can be read.
pub fn bundle(bytes: &[u8]) -> Result<()> {
    for member in Input::from(bytes).members()?.unwrap_or_default() {
        let content = member.input()?;
        if member.is_model() {
            Model::decode(content)?.inspect();
        }
    }
    Ok(())
}

/// An edit is done in full or not at all, and leaves a sound model.
///
/// The input is a model. Its last bytes also choose the edits.
pub fn edit(bytes: &[u8]) -> Result<()> {
    let model = Model::decode(bytes)?;
    let mut module = model.import()?;
    module.weights()?.0.write_to(Bounded::default())?;
    module.dequantized_weights()?.0.write_to(Bounded::default())?;

    let keys: Vec<_> = model.inspect().signatures.iter().map(|s| s.key.to_string()).collect();
    let last_bytes: Vec<u8> = bytes.iter().rev().take(32).copied().collect();
    let mut choices = Unstructured::new(&last_bytes);
    while let Ok((kind, first, second)) = choices.arbitrary::<(u8, u8, u8)>()
        && !choices.is_empty()
    {
        let tensor = |choice: u8| format!("@{}:{}", choice / 128, choice % 16);
        let (first, second) = (&*tensor(first), &*tensor(second));
        let _refusal = attempt(&mut module, |module| match kind % 9 {
            0 => module.cut(&[first], &[second]).map(drop),
            1 => module.cut(&[], &[first, second]).map(drop),
            2 => module.set_inputs(&[first, second]).map(drop),
            3 => module.set_outputs(&[first]).map(drop),
            4 => module.add_outputs(&[first]).map(drop),
            5 => module.rename(&[(first, second)]),
            6 => module.keep_signatures(&[keys.last().map_or("", String::as_str)]).map(drop),
            7 => module.strip(),
            _ => {
                module.prune();
                Ok(())
            }
        });
    }
    Ok(())
}

fn attempt(module: &mut Module, edit: impl FnOnce(&mut Module) -> Result<()>) -> Result<()> {
    let before = export(module)?;
    let outcome = edit(module);
    let after = export(module).expect("an edited module must export");
    assert!(outcome.is_ok() || after == before, "a refused edit changed the module");
    reimport(&after).and(outcome)
}

fn lift_and_lower(mut module: Module) -> Result<()> {
    let file = export(&module)?;
    let _not_lifted = module.lift();
    let text = print(&module, &PrintOptions::default())?;
    let parsed = Module::parse(&*text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    module.lower().expect("what is lifted must lower");
    for module in [module, parsed] {
        assert!(export(&module).expect("what is lifted must export") == file, "{text}");
    }
    Ok(())
}

fn split(input: &[u8], separator: u8) -> (&[u8], &[u8]) {
    let mut parts = input.splitn(2, |&byte| byte == separator);
    (parts.next().unwrap_or_default(), parts.next().unwrap_or_default())
}

/// Budgets go by the size of the input, and so can refuse a file that is smaller than its source.
fn reimport(file: &[u8]) -> Result<Module> {
    Model::decode(file).and_then(|model| model.import()).inspect_err(|error| {
        assert_eq!(error.kind(), ErrorKind::Limit, "what is written must import: {error}");
    })
}

fn export(module: &Module) -> Result<Vec<u8>> {
    to_bytes(&module.export()?.0)
}

fn to_bytes(model: &Model) -> Result<Vec<u8>> {
    let mut file = Bounded::default();
    model.write_to(&mut file).map(|()| file.0)
}

pub fn print(module: &Module, options: &PrintOptions) -> Result<String> {
    let mut text = Bounded::default();
    module.print(&mut text, options)?;
    let is_harmless = |&byte: &u8| matches!(byte, b'\n' | b' '..=b'~');
    assert!(text.0.iter().all(is_harmless), "the text holds a byte that is not escaped");
    Ok(String::from_utf8_lossy(&text.0).into_owned())
}

fn assert_same_text(first: &Module, second: &Module) -> Result<()> {
    let options = PrintOptions::default();
    let (first, second) = (print(first, &options)?, print(second, &options)?);
    assert!(first == second, "{first}\n{second}");
    Ok(())
}

/// A disk that is full after [`LARGEST_OUTPUT`] bytes.
#[derive(Default)]
struct Bounded(Vec<u8>);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > LARGEST_OUTPUT {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
