//! Attaches the files of the second model to the first.

use super::{Half, Pair};
use crate::base::{Context, Result, invalid, unsupported, warning};
use crate::file::metadata::{self, Files};
use crate::transform::edit::fresh::{FreshNames, Renames};

/// Returns the new name of each file of the second model that clashes with another of the first.
pub fn merge(Pair { modules: [first, second], warnings }: &mut Pair) -> Result<Renames> {
    let mut renames = Renames::default();
    let (trailer, Some(other)) = (&mut first.record.trailer, second.record.trailer.take()) else {
        return Ok(renames);
    };
    if trailer.get_or_insert_with(|| other.clone()).data == other.data {
        return Ok(renames);
    }
    let own = Files::of(trailer.as_ref()).within(|| Half::First.to_string())?;
    let others = Files::of(Some(&other)).and_then(|files| files.read_all());
    let others = others.within(|| Half::Second.to_string())?;
    if others.is_empty() && other.data.bytes().iter().any(|&byte| byte != 0) {
        let count = other.data.len();
        return Err(unsupported!(
            "both models are followed by other data, and the joined model has no place for the \
             {count} bytes after the second"
        ));
    }

    let mut fresh = FreshNames::besides(own.names().chain(others.iter().map(|f| &f.0)).cloned());
    let mut added = Vec::new();
    for (name, content) in &others {
        let Some(namesake) = own.get(name) else {
            added.push((name.clone(), content));
            continue;
        };
        if *namesake.read().within(|| Half::First.to_string())? != **content {
            let new = fresh.claim_file(name);
            warnings.push(warning!(
                Metadata,
                "the second model's file \"{name}\" is now \"{new}\", as both have one of that name"
            ));
            renames.insert(name.clone(), new.clone());
            added.push((new, content));
        }
    }
    let mut files = Vec::new();
    for (name, content) in &added {
        let text = name.to_str().ok_or_else(|| invalid!("the file name \"{name}\" is not UTF-8"));
        files.push((text.within(|| Half::Second.to_string())?, &content[..]));
    }
    if !files.is_empty() {
        *trailer = Some(metadata::attach(trailer.as_ref(), &files)?);
    }
    Ok(renames)
}
