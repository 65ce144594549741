//! Checks a model for each of its targets, and says each finding once.

use rustc_hash::FxHashMap;

use super::check::check as check_model;
use super::{bundle, weight_files};
use crate::base::Bytes;
use crate::file::Sources;
use crate::model::StoredModel;
use crate::report::{CheckOptions, Finding, Target};

/// `file` is what `model` was read from, if anything.
pub fn check(
    model: &StoredModel,
    file: Option<(&Bytes, &Sources)>,
    options: &CheckOptions,
) -> Vec<Finding> {
    let check_for = |target| {
        let options = CheckOptions { target, ..options.clone() };
        let of_bundle = file.and_then(|(_, sources)| bundle::check(sources, &options));
        let of_weights =
            file.and_then(|(_, sources)| weight_files::check(model, sources, &options));
        of_bundle.into_iter().chain(of_weights).chain(check_model(
            model,
            file.map(|(bytes, _)| bytes),
            &options,
        ))
    };
    let targets = targets(options);
    if let [only] = targets[..] {
        return check_for(only).collect();
    }
    let (mut merged, mut positions) = (Vec::<(Finding, Vec<Target>)>::new(), FxHashMap::default());
    for &target in &targets {
        for finding in check_for(target) {
            let Finding { severity, kind, site, message } = finding.clone();
            let key = (severity, kind, site.subgraph, site.operator, site.tensor, message);
            let position = *positions.entry(key).or_insert_with(|| {
                merged.push((finding, Vec::new()));
                merged.len() - 1
            });
            merged[position].1.push(target);
        }
    }
    merged.sort_by_key(|(Finding { site, .. }, _)| (site.subgraph, site.operator, site.tensor));
    let with_targets = |(mut finding, mut concerned): (Finding, Vec<Target>)| {
        concerned.dedup();
        if concerned.len() < targets.len() {
            let names: Vec<_> = concerned.iter().map(Target::to_string).collect();
            finding.message += &format!(" (for {})", names.join(", "));
        }
        finding
    };
    merged.into_iter().map(with_targets).collect()
}

fn targets(options: &CheckOptions) -> Vec<Target> {
    let mut targets = vec![options.target];
    for &other in &options.other_targets {
        if !targets.contains(&other) {
            targets.push(other);
        }
    }
    if options.max_arena.is_some() && !targets.iter().any(|target| target.micro) {
        targets.push(Target { micro: true, runtime: None, ..options.target });
    }
    targets
}
