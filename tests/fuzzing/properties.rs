//! The promises about reading, printing and writing.

use std::fs;

use serde_json::json;
use tflir::report::Target;
use tflir::{
    BufferLayout, ErrorKind, ExportOptions, GraphFormat, GraphOptions, ImportOptions, Input, Model,
    Module, PrintOptions, Result, Weights,
};

use super::generator;
use super::support::{Bounded, HOST, export, force, is_excused, print, reimport, to_bytes};

/// In an input of [`linked`], what stands between the model and the text.
pub const TEXT_FOLLOWS: &[u8] = b"\n--text--\n";

/// Every report can be made of whatever decodes, and a model does not differ from itself.
pub fn read(bytes: &[u8]) -> Result<()> {
    let model = Model::decode_lenient(bytes)?;
    model.inspect();
    model.inspect_operators().for_each(drop);
    let mut target = Target::default();
    (target.no_flex, target.no_custom, target.runtime) = (true, true, "1.14".parse().ok());
    model.check(&target);
    (target.micro, target.stock, target.runtime) = (true, true, None);
    model.check(&target);
    let parts = model.cost().map(|cost| cost.file_parts);
    let accounted = parts.map(|parts| parts.iter().map(|(_, bytes)| bytes).sum()).ok();
    assert!(accounted.is_none() || accounted == model.inspect().file_bytes);
    let mut picture = GraphOptions::default();
    for format in [GraphFormat::Svg, GraphFormat::Dot] {
        picture.format = format;
        _ = model.graph(&picture);
    }
    _ = (model.metadata_json(), model.attached_files());
    _ = (model.embed("demo"), model.write_embedded_to(Bounded::default(), "demo"));
    assert_eq!(model.diff(&model), []);
    model.diff(&HOST);
    HOST.diff(&model);
    model.dump(Bounded::default())?;
    model.dump_json(Bounded::default())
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

    for layout in [BufferLayout::Inline, BufferLayout::Appended] {
        if let Ok(moved) = to_bytes(&exported.clone().with_buffers(layout)) {
            reimport(&moved)?;
        }
    }
    let mut options = ImportOptions::default();
    (options.external_constants, options.vhlo) = (true, true);
    _ = original.import_with(&options).and_then(|module| print(&module, &PrintOptions::default()));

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
    (options.local_scope, options.elide_larger_than) = (true, Some(4));
    print(&module, &options)?;
    let mut options = ExportOptions::default();
    (options.check, options.debug_metadata, options.numbered_names) = (true, true, true);
    _ = module.export_with(&options);
    module.verify()
}

/// A text means the same when it is long enough to be parsed on all cores.
///
/// A comment after each line makes it so, and puts the start of each part on another line.
pub fn long_text(text: &[u8]) -> Result<()> {
    const PADDING: usize = 1 << 20;
    let lines: Vec<_> = text.split(|&byte| byte == b'\n').collect();
    let line_end = [b" //", &*vec![b' '; PADDING / lines.len()], b"\n"].concat();
    let parse_and_print = |text: &[u8]| print(&Module::parse(text)?, &PrintOptions::default());
    match (parse_and_print(text), parse_and_print(&lines.join(&*line_end))) {
        (Ok(short), Ok(long)) => assert!(short == long, "{short}\n{long}"),
        (Err(error), Err(_)) => return Err(error),
        // Budgets grow with the input.
        (Err(error), Ok(_)) if error.kind() == ErrorKind::Limit => {}
        (Err(error), Ok(_)) | (Ok(_), Err(error)) => panic!("only one text is refused: {error}"),
    }
    Ok(())
}

/// Linked weights export to the model that inline ones do.
///
/// The input is a model, and after [`TEXT_FOLLOWS`] a text that links to it as `model.tflite`.
/// Without a text, the model's own is taken.
pub fn linked(input: &[u8]) -> Result<()> {
    let end = input.windows(TEXT_FOLLOWS.len()).position(|window| window == TEXT_FOLLOWS);
    let folder = tempfile::tempdir().unwrap();
    let [model, text] = ["model.tflite", "model.mlir"].map(|name| folder.path().join(name));
    fs::write(&model, &input[..end.unwrap_or(input.len())]).unwrap();
    let mut options = PrintOptions::default();
    options.weights = Weights::Linked;
    let module = match end {
        Some(end) => {
            fs::write(&text, &input[end + TEXT_FOLLOWS.len()..]).unwrap();
            Module::parse(Input::map(&text)?)?
        }
        None => tflir::read(&model)?,
    };
    export(&module)?;
    let inline = force(&Module::parse(print(&module, &PrintOptions::default())?)?)?;
    module.write_text(&text, &options)?;
    let linked = Module::parse(Input::map(&text)?).expect("linked text must parse");
    let exported = export(&linked).expect("linked text must export");
    assert_eq!(Model::decode(exported)?.diff(&inline), []);
    Ok(())
}

/// Printing changes nothing of the model that a text says, and what is exported can be imported.
pub fn text_round_trip(text: &[u8]) -> Result<()> {
    let module = Module::parse(text)?;
    let file = export(&module)?;
    let printed = print(&module, &PrintOptions::default())?;
    let again = Module::parse(&*printed).unwrap_or_else(|error| panic!("{error}\n{printed}"));
    // The words may also stand in a name or a string. Only the real attribute can be too new.
    let newer = printed.replace("tflir.format = 1 ", "tflir.format = 99 ");
    let has_records = Module::parse(newer).is_err();
    let exported = force(&again).inspect_err(|error| {
        assert!(!has_records && is_excused(error), "printed text must export: {error}");
    })?;
    if has_records {
        assert!(to_bytes(&exported)? == file, "{printed}");
    } else {
        // Without records, the names and the numbers of tensors are for export to choose.
        let operators = |model: &Model| -> Vec<_> {
            model.inspect_operators().map(|op| (op.site, op.version, op.inputs.len())).collect()
        };
        assert_eq!(operators(&exported), operators(&force(&module)?), "{printed}");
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

/// The same round trip for a model that is read, imported and written in batches on all cores.
pub fn large_model(choices: &[u8]) -> Result<()> {
    const CHOICES: usize = 1 << 20;
    let repeated: Vec<u8> = choices.iter().copied().cycle().take(CHOICES).collect();
    let model = Model::from_json(generator::large_model(&repeated).to_string())
        .expect("a valid model is never refused");
    model.check(&Target::default());
    model_round_trip(&model.to_bytes()?)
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

fn assert_same_text(first: &Module, second: &Module) -> Result<()> {
    let options = PrintOptions::default();
    let (first, second) = (print(first, &options)?, print(second, &options)?);
    assert!(first == second, "{first}\n{second}");
    Ok(())
}
