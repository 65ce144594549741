//! Op codes, and the options that go with them.

use std::sync::LazyLock;

use serde_json::{Value as Json, json};

use super::choices::Choices;
use super::table::{set_union, table};
use crate::schema::descriptor::TableDef;
use crate::schema::generated::model as schema;

const CONTROL_FLOW: &[&str] = &[
    "WHILE",
    "IF",
    "CALL_ONCE",
    "STABLEHLO_WHILE",
    "STABLEHLO_CASE",
    "STABLEHLO_REDUCE",
    "STABLEHLO_COMPOSITE",
];

static OPTIONS: LazyLock<Vec<&TableDef>> =
    LazyLock::new(|| [schema::BuiltinOptions.members, schema::BuiltinOptions2.members].concat());

/// For each op, the table whose name is most like its own: the schema does not pair them.
static LIKELY_OPTIONS: LazyLock<Vec<&TableDef>> = LazyLock::new(|| {
    let plain = |name: &str| name.to_lowercase().replace('_', "").replace("options", "");
    let tables: Vec<_> = OPTIONS.iter().map(|&def| (plain(def.name), def)).collect();
    let likeliest = |op: &&str| {
        let op = plain(op);
        let by_distance = tables.iter().min_by_key(|(name, _)| strsim::levenshtein(&op, name));
        by_distance.expect("the schema has options").1
    };
    schema::BuiltinOperator.members.iter().map(likeliest).collect()
});

/// An entry for the table of op codes, and an operator without its tensors.
pub fn operator(choices: &mut Choices<'_>, subgraph_count: usize) -> (Json, Json) {
    let ops = &schema::BuiltinOperator;
    let name = match choices.below(8) {
        6 => choices.pick(CONTROL_FLOW),
        7 => "CUSTOM",
        _ => choices.pick(ops.members),
    };
    let mut code = json!({ "builtin_code": name, "version": 1 + choices.below(3) });
    let mut operator = json!({});
    if name == "CUSTOM" {
        code["custom_code"] = json!(choices.pick(&["Mine", "FlexAdd", "stablehlo.add", ""]));
        operator["custom_options"] = json!(choices.up_to(12, Choices::any::<u8>));
        operator["large_custom_options_offset"] = json!(u8::from(choices.one_in(8)));
    } else if !choices.one_in(10) {
        let likely = LIKELY_OPTIONS[ops.value_of(name).unwrap_or(0) as usize];
        let def = if choices.one_in(5) { choices.pick(&OPTIONS) } else { likely };
        let is_first = schema::BuiltinOptions.tag_of(def).is_some();
        let field = if is_first { "builtin_options" } else { "builtin_options_2" };
        set_union(&mut operator, field, def, table(choices, def, subgraph_count));
    }
    (code, operator)
}
