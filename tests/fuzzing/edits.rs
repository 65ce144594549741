//! An edit is done in full or not at all, and leaves a sound model.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use tflir::report::{Finding, FindingKind, Normalization, Target};
use tflir::{ChannelOrder, Model, Module, PrintOptions, Result, Safetensors, TensorType};

use super::generator::choices::Choices;
use super::rules;
use super::support::{Bounded, HOST, export, force, is_excused, print, reimport, to_bytes};

/// The input is a model. Its last bytes also choose the edits.
pub fn edit(bytes: &[u8]) -> Result<()> {
    const CHOICE_BYTES: usize = 32;
    let last_bytes: Vec<u8> = bytes.iter().rev().take(CHOICE_BYTES).copied().collect();
    let model = Model::decode(bytes)?;
    let mut module = model.import()?;
    edit_repeatedly(module.clone(), &mut Choices::new(&last_bytes))?;
    module.strip()?;
    let stripped = to_bytes(&force(&module)?.no_larger_than(&model)?.0)?;
    reimport(&stripped).map(drop)
}

/// The same for every op: the input chooses a test case, what to spoil in it, and the edits.
pub fn edit_case(choices: &[u8]) -> Result<()> {
    let choices = &mut Choices::new(choices);
    let json = rules::spoiled(&rules::ALL_CASES, choices).to_string();
    edit_repeatedly(Model::from_json(json)?.import()?, choices)
}

/// The input is the weights to set.
pub fn safetensors(bytes: &[u8]) -> Result<()> {
    let weights = Safetensors::decode(bytes)?;
    weights.write_to(Bounded::default())?;
    _ = attempt(&mut HOST.import()?, |module| module.set_weights_requantized(&weights));
    attempt(&mut HOST.import()?, |module| module.set_weights(&weights))
}

/// The input is the JSON of `TFLITE_METADATA`. What is set reads back as JSON that sets the same.
pub fn metadata(json: &[u8]) -> Result<()> {
    let set_and_show = |json: &[u8]| {
        let mut module = HOST.import()?;
        attempt(&mut module, |module| module.set_metadata_json(json, &[("labels.txt", b"a\nb")]))?;
        let model = force(&module)?;
        model.inspect();
        Ok(model.exact_metadata_json().expect("what is set must be shown").unwrap().0)
    };
    let shown: String = set_and_show(json)?;
    let again: Result<String> = set_and_show(shown.as_bytes());
    assert_eq!(again.expect("what is shown must be set"), shown);

    // The metadata has to follow each edit. A hash of the input chooses the edits.
    let mut module = HOST.import()?;
    module.set_metadata_json(json, &[("labels.txt", b"a\nb")])?;
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(json).to_le_bytes();
    edit_repeatedly(module, &mut Choices::new(&hash))
}

fn edit_repeatedly(mut module: Module, choices: &mut Choices<'_>) -> Result<()> {
    const MOST_EDITS: usize = 4;
    export(&module)?;
    module.weights()?.0.write_to(Bounded::default())?;
    let real = module.dequantized_weights()?.0;
    real.write_to(Bounded::default())?;
    _ = attempt(&mut module.clone(), |module| module.set_weights_requantized(&real));
    for _ in 0..=choices.below(MOST_EDITS) {
        // A flaw that is only a warning, or that a custom op hides, can come to light in an edit.
        let is_harmless = |finding: &Finding| finding.kind == FindingKind::LowVersion;
        let was_sound = findings(&module)?.iter().all(is_harmless);
        let before = print(&module, &PrintOptions::default())?;
        let _refusal = attempt(&mut module, |module| any_edit(module, choices));
        if let Some(error) = findings(&module)?.into_iter().find(Finding::is_error) {
            assert!(
                !was_sound,
                "an edit broke a sound model: {error}\n{before}\n{}",
                module.to_text()?
            );
        }
    }
    Ok(())
}

fn any_edit(module: &mut Module, choices: &mut Choices<'_>) -> Result<()> {
    let kind = choices.below(21);
    let mut tensor = || format!("@{}:{}", u8::from(choices.one_in(8)), choices.below(16));
    let (first, second) = (&*tensor(), &*tensor());
    match kind {
        0 => module.set_batch(choices.pick(&[3, 2, 1, 0, u32::MAX])).map(drop),
        1 => module.infer_shapes().map(drop),
        2 => {
            let shape = choices.up_to(5, |choices| choices.pick(&[1, 2, 3, 4, 8, 0, -1, i32::MAX]));
            module.set_input_shapes(&[(first, &shape)]).map(drop)
        }
        3 => {
            let types = [TensorType::F32, TensorType::I8, TensorType::U8];
            module.set_io_type(choices.pick(&types)).map(drop)
        }
        4 => module.cut(&[first], &[second]).map(drop),
        5 => module.cut(&[], &[first, second]).map(drop),
        6 => module.set_inputs(&[first, second]).map(drop),
        7 => module.set_outputs(&[first]).map(drop),
        8 => module.add_outputs(&[first]).map(drop),
        9 => module.rename(&[(first, second)]),
        10 => {
            let key = module.signatures().last().map(|signature| signature.key().to_string());
            module.keep_signatures(&[&key.unwrap_or_default()]).map(drop)
        }
        11 => module.add_entry_signature(&choices.name()).map(drop),
        12 => module.join(&module.clone(), &[]).map(drop),
        13 => module.join(&module.clone(), &[(first, second)]).map(drop),
        14 => module.join_side_by_side(&module.clone()).map(drop),
        15 => module.attach_files(&[(&choices.name(), b"a\nb")]).map(drop),
        16 => module.strip(),
        17 => module.make_static().map(drop),
        18 => {
            let (order, normalization) =
                (choices.pick(&[ChannelOrder::Rgb, ChannelOrder::Bgr]), normalization(choices));
            module.take_pixels(order, normalization.as_ref()).map(drop)
        }
        19 => {
            let labels = "a\n".repeat(choices.below(9));
            module.set_labels(labels.as_bytes(), normalization(choices).as_ref()).map(drop)
        }
        _ => {
            module.prune();
            Ok(())
        }
    }
}

fn normalization(choices: &mut Choices<'_>) -> Option<Normalization> {
    const LEVELS: [f32; 7] = [127.5, 255.0, 0.0, 58.395, -1.0, 1e30, f32::NAN];
    let [mean, std] = [(); 2].map(|()| choices.up_to(3, |choices| choices.pick(&LEVELS)));
    (!choices.one_in(4)).then(|| Normalization::new(&mean, &std))
}

fn attempt<T>(module: &mut Module, edit: impl FnOnce(&mut Module) -> Result<T>) -> Result<()> {
    let before = export(module)?;
    let outcome = edit(module);
    let after = export(module).inspect_err(|error| {
        assert!(is_excused(error), "an edited module must export: {error}");
    })?;
    assert!(outcome.is_ok() || after == before, "a refused edit changed the module");
    reimport(&after)?;
    outcome.map(drop)
}

fn findings(module: &Module) -> Result<Vec<Finding>> {
    Ok(Model::decode(export(module)?)?.check(&Target::default()))
}
