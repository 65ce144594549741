//! Any table of the schema, with any values in its fields.

use serde_json::{Value as Json, json};

use super::choices::Choices;
use crate::schema::descriptor::{EnumDef, Kind, Scalar, TableDef};

/// Fields that name a subgraph get one of the `subgraph_count` that exist.
pub fn table(choices: &mut Choices<'_>, def: &TableDef, subgraph_count: usize) -> Json {
    let mut fields = json!({});
    for field in def.fields {
        if choices.one_in(4) {
            continue;
        }
        let is_call = field.name.contains("subgraph") || field.name == "called_computations";
        let callee = |choices: &mut Choices<'_>| choices.below(subgraph_count);
        fields[field.name] = match field.kind {
            Kind::Scalar(_) if is_call => json!(callee(choices)),
            Kind::Scalars(_) if is_call => json!(choices.up_to(3, callee)),
            Kind::Scalar(kind) => scalar(choices, kind),
            Kind::Scalars(kind) => json!(choices.up_to(4, |choices| scalar(choices, kind))),
            Kind::Enum(def) => member(choices, def),
            Kind::Enums(def) => json!(choices.up_to(3, |choices| member(choices, def))),
            Kind::String => json!(choices.name()),
            Kind::Table(def) => table(choices, def, subgraph_count),
            Kind::Tables(def) => json!(choices.up_to(3, |c| table(c, def, subgraph_count))),
            Kind::Union(union) => {
                let def = choices.pick(union.members);
                set_union(&mut fields, field.name, def, table(choices, def, subgraph_count));
                continue;
            }
            Kind::Unions(_) | Kind::Strings => {
                unreachable!("no table of a model has such a vector")
            }
        };
    }
    fields
}

pub fn set_union(parent: &mut Json, field: &str, member: &TableDef, value: Json) {
    parent[format!("{field}_type")] = json!(member.name);
    parent[field] = value;
}

fn scalar(choices: &mut Choices<'_>, kind: Scalar) -> Json {
    match kind {
        Scalar::Bool => json!(choices.one_in(2)),
        Scalar::F32 => json!(choices.float()),
        _ if !choices.one_in(6) => json!(choices.below(5)),
        Scalar::U64 => json!(choices.any::<u64>()),
        _ => json!(kind.decode(&choices.any::<[u8; 8]>())),
    }
}

/// Now and then one that a newer schema would add.
fn member(choices: &mut Choices<'_>, def: &EnumDef) -> Json {
    json!(choices.below(def.members.len() + 1))
}
