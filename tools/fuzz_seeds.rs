//! Fills a folder for each target with inputs that are made of models, texts and bundles.

#[path = "../tests/fuzzing/mod.rs"]
mod fuzzing;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
// The generated descriptors look for their types at the root of the crate.
use fuzzing::{schema, seeds};
use tflir::{Input, Module};

fn main() -> Result<()> {
    let mut arguments = env::args_os().skip(1).map(PathBuf::from);
    let corpus = arguments.next().context("usage: fuzz-seeds CORPUS FILE...")?;
    for (file_number, path) in arguments.enumerate() {
        for (number, (target, seed)) in seeds_of(&path)?.into_iter().enumerate() {
            let file_name = path.file_name().unwrap_or_default().display();
            let folder = corpus.join(target);
            fs::create_dir_all(&folder)?;
            fs::write(folder.join(format!("{file_name}-{file_number}-{number}")), seed)?;
        }
    }
    Ok(())
}

fn seeds_of(path: &Path) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let file = fs::read(path).with_context(|| path.display().to_string())?;
    Ok(match path.extension().and_then(OsStr::to_str) {
        Some("json") => vec![("json", file.clone()), ("metadata", file)],
        Some("npy" | "npz" | "png" | "jpg") => vec![("samples", file)],
        Some("mlir") => {
            let model = Module::parse(&*file).and_then(|module| module.export()?.0.to_bytes());
            let mut seeds = model.and_then(|model| seeds::of(&model)).unwrap_or_default();
            seeds.extend(seeds::TEXT_TARGETS.map(|target| (target, file.clone())));
            seeds
        }
        _ if matches!(Input::from(&*file).members(), Ok(Some(_))) => vec![("bundle", file)],
        _ => seeds::of(&file).unwrap_or_else(|_| vec![("read", file)]),
    })
}
