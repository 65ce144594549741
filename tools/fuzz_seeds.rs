//! Fills a folder for each target with inputs that are made of models and bundles.

#[path = "../tests/fuzzing/seeds.rs"]
mod seeds;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use tflir::Input;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args_os().skip(1).map(PathBuf::from);
    let corpus = arguments.next().ok_or("usage: fuzz-seeds CORPUS FILE...")?;
    for path in arguments {
        let file = fs::read(&path)?;
        let seeds = match Input::from(&*file).members() {
            Ok(Some(_)) => vec![("bundle", file)],
            _ => seeds::of(&file).unwrap_or_else(|_| vec![("read", file)]),
        };
        for (number, (target, seed)) in seeds.into_iter().enumerate() {
            let name = format!("{}-{number}", path.file_name().unwrap_or_default().display());
            fs::create_dir_all(corpus.join(target))?;
            fs::write(corpus.join(target).join(name), seed)?;
        }
    }
    Ok(())
}
