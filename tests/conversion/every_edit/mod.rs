//! Change any one literal or attribute name in a printed text: the exported bytes change, or export
//! names a line.
//!
//! `EDITED_MODELS` names another folder of models, `EDITS` how many tokens of each sort are changed,
//! and `SEED` another choice of them.

mod tokens;

use std::collections::BTreeMap;
use std::env;
use std::ops::Range;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use tflir::{ExportOptions, Model, Module, Warning};
use tokens::{Kind, Token, tensor_type, tokens};

use crate::support::{files, print};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    Default,
    Plain,
    Generic,
    Lifted,
}

struct Text {
    model: String,
    form: Form,
    text: String,
    exported: (Vec<u8>, Vec<Warning>),
}

fn export(text: &str) -> tflir::Result<(Vec<u8>, Vec<Warning>)> {
    let mut options = ExportOptions::default();
    (options.check, options.force) = (true, true);
    let (model, warnings) = Module::parse(text)?.export_with(&options)?;
    Ok((model.to_bytes()?, warnings))
}

fn texts(folder: &str) -> Vec<Text> {
    let mut texts = Vec::new();
    for path in files(folder, "tflite") {
        let module = Model::open(&path).unwrap().import().unwrap();
        let mut lifted = module.clone();
        let _ = lifted.lift();
        let default = module.to_text().unwrap();
        let forms = [
            (Form::Plain, Some(print(&module, |options| options.plain = true))),
            (Form::Generic, Some(print(&module, |options| options.generic = true))),
            (Form::Lifted, Some(lifted.to_text().unwrap()).filter(|text| *text != default)),
            (Form::Default, Some(default)),
        ];
        for (form, text) in forms.into_iter().filter_map(|(form, text)| Some((form, text?))) {
            let model = path.file_stem().unwrap().display().to_string();
            match export(&text) {
                Ok(exported) => texts.push(Text { model, form, text, exported }),
                // Plain text cannot say a buffer that does not fit its shape.
                Err(error) => assert_eq!(form, Form::Plain, "{model}: {error}"),
            }
        }
    }
    texts
}

/// What docs/reference/text-format.md lists as saying nothing about the model.
fn is_inert(text: &Text, token: &Token) -> bool {
    const ORDER: &[&str] = &[
        "tflir.tensor",
        "tflir.buffer",
        "tflir.subgraph",
        "tflir.first_buffer",
        "tflir.empty_buffer",
        "tflir.empty_orphans",
        "tflir.appended",
        "tflir.passed",
        "buffer",
        "index",
    ];
    let path: Vec<_> = token.path.iter().map(String::as_str).collect();
    let is_value = token.kind != Kind::Name;
    match path[..] {
        _ if text.text[..token.range.start].rsplit('\n').next().unwrap().starts_with("#loc") => {
            true
        }
        [.., last] if is_value && path.contains(&"fused") && ORDER.contains(&last) => true,
        [.., "tflir.faults", _] => is_value,
        // These say what a record is about. One that is about nothing lapses.
        [.., "tflir.metadata", "name"] | [.., "tflir.lifted", "types", "tensor"] => is_value,
        [.., "min_runtime_version"] | [.., "is_stateless"] => is_value && text.form == Form::Plain,
        _ => false,
    }
}

/// Another token of the same kind. A number changes by more than rounding could hide.
fn changed(old: &str, kind: Kind, rng: &mut TestRng) -> String {
    let mut pick = |count: usize| rng.next_u32() as usize % count;
    match kind {
        Kind::Name if pick(2) == 0 || old.starts_with('z') => format!("{old}s"),
        Kind::Name => format!("z{}", &old[1..]),
        Kind::Bool => (old == "false").to_string(),
        Kind::Dimension => (old.parse::<u64>().unwrap() + 1).to_string(),
        Kind::Integer => {
            (old.parse::<i128>().unwrap() + [1, 1, -1, 2, 256, 1 << 32][pick(6)]).to_string()
        }
        Kind::Float => match old.parse::<f64>() {
            Ok(number) if number != 0.0 => format!("{:e}", number * [-1.0, 0.5][pick(2)]),
            _ => "0.75".to_owned(),
        },
        Kind::Hex if old.len() > "\"0x\"".len() => {
            let at = 3 + pick(old.len() - 4);
            let digit = if &old[at..=at] == "1" { "2" } else { "1" };
            [&old[..at], digit, &old[at + 1..]].concat()
        }
        Kind::Hex => "\"0x01\"".to_owned(),
        Kind::String if pick(2) == 0 => format!("\"z{}", &old[1..]),
        Kind::String => format!("{}z\"", &old[..old.len() - 1]),
    }
}

/// `text` with `new` in place of `token`. A type that is changed in one place only is refused for
/// that alone, so the second text has it changed wherever it stands.
fn edited(text: &str, token: &Token, new: &str) -> Vec<String> {
    let replaced = |within: Range<usize>| {
        [&text[within.start..token.range.start], new, &text[token.range.end..within.end]].concat()
    };
    let everywhere =
        tensor_type(text, token).map(|ty| text.replace(&text[ty.clone()], &replaced(ty)));
    [replaced(0..text.len())].into_iter().chain(everywhere).collect()
}

/// What is wrong with the way in which export takes `edited`.
fn fault(text: &Text, edited: &str) -> Option<String> {
    let (old_bytes, old_warnings) = &text.exported;
    match export(edited) {
        Err(error) => error.place().line().is_none().then(|| format!("no line in: {error}")),
        Ok((bytes, _)) if bytes != *old_bytes => None,
        Ok((_, warnings)) => {
            let is_new =
                |new: &Warning| old_warnings.iter().all(|old| old.message() != new.message());
            let names_line = warnings.iter().any(|new| is_new(new) && new.place().line().is_some());
            (!names_line).then(|| "ignored".to_owned())
        }
    }
}

#[test]
fn an_edit_changes_the_model_or_export_names_a_line() {
    let setting = |name, default: &str| env::var(name).unwrap_or(default.to_owned());
    let texts = texts(&setting("EDITED_MODELS", "testdata/models"));
    let edits: usize = setting("EDITS", "1").parse().unwrap();
    let mut rng =
        TestRng::from_seed(RngAlgorithm::ChaCha, &[setting("SEED", "1").parse().unwrap(); 32]);

    // Most tokens are weights and sizes, so the rare ones get their turn by being sorted apart.
    let mut sorts = BTreeMap::<_, Vec<_>>::new();
    for text in &texts {
        for token in tokens(&text.text).into_iter().filter(|token| !is_inert(text, token)) {
            let is_common = token.path.first().is_some_and(|first| first == "loc")
                || token.path.iter().any(|part| part == "tensor");
            let op = if is_common && token.path.len() > 1 { "" } else { &token.op };
            let sort = (text.form == Form::Plain, op.to_owned(), token.path.clone(), token.kind);
            sorts.entry(sort).or_default().push((text, token));
        }
    }
    assert!(sorts.len() > 500, "the search for tokens is broken");

    let (mut faults, mut count) = (Vec::new(), 0);
    for tokens in sorts.values_mut() {
        for _ in 0..edits.min(tokens.len()) {
            let (text, token) = tokens.swap_remove(rng.next_u32() as usize % tokens.len());
            let old = &text.text[token.range.clone()];
            let new = changed(old, token.kind, &mut rng);
            let edited = edited(&text.text, &token, &new);
            count += edited.len();
            faults.extend(edited.iter().filter_map(|edited| fault(text, edited)).map(|fault| {
                let (Text { model, form, .. }, Token { op, path, .. }) = (text, &token);
                format!(
                    "{model}, {form:?}, {op} {}: {old:.40} to {new:.40}: {fault}",
                    path.join("/")
                )
            }));
        }
    }
    println!("{count} edits of {} sorts in {} texts", sorts.len(), texts.len());
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}
