//! Attributes, and fields of attributes, that export does not read.

use crate::base::{ByteString, typo};
use crate::convert::derive::{external, sparsity};
use crate::ir::dialect::{self, options};
use crate::ir::dialect_attribute::DialectAttributeForm;
use crate::ir::{Arrangement, Attribute, Attributes};
use crate::ops::OpDef;
use crate::ops::names::attribute::{
    EXTERNAL_BUFFER, INTERMEDIATES, IS_STATELESS, IS_VARIABLE, LAYOUTS_AND_ALIASES, SPARSITY,
};

pub fn check(
    def: &OpDef,
    attributes: &Attributes,
    layout: Arrangement,
    messages: &mut Vec<String>,
) {
    for (name, value) in attributes.iter() {
        match dialect::known_attributes(def).find(|known| name == known) {
            Some(name) => check_value(def, name, value, layout, messages),
            None if dialect::is_converter_note(name) => {}
            None if options::is_kept_in_options(def, name, value) => {}
            None => messages.push(dialect::unknown_attribute(name, dialect::known_attributes(def))),
        }
    }
}

fn check_value(
    def: &OpDef,
    name: &str,
    value: &Attribute,
    layout: Arrangement,
    messages: &mut Vec<String>,
) {
    let group = def.options.and_then(options::group).filter(|group| group.attribute == name);
    match name {
        IS_VARIABLE if !matches!(value, Attribute::Unit | Attribute::Bool(true)) => messages
            .push(format!("the value of `{name}` was ignored; remove the flag to turn it off")),
        // Converters work this out for their own passes, while import always says false.
        IS_STATELESS if layout == Arrangement::Converter => {}
        _ if name == IS_STATELESS || LAYOUTS_AND_ALIASES.contains(&name) => {
            if !is_blank(value) {
                messages.push(format!("`{name}` was ignored, since a model has no place for it"));
            }
        }
        _ if INTERMEDIATES.contains(&name) && value.as_type().is_none() => {
            messages.push(format!("`{name}` was ignored, since it is no type"));
        }
        EXTERNAL_BUFFER => check_fields(name, value, external::FIELDS, messages),
        SPARSITY => {
            check_fields(name, value, sparsity::FIELDS, messages);
            for (dimension, fields) in sparsity::dimensions(value) {
                check_fields(name, dimension, fields, messages);
            }
        }
        _ => group.into_iter().for_each(|group| check_fields(name, value, group.fields, messages)),
    }
}

/// Warns of each field that is not in `read`, the list that export reads, or that is repeated.
fn check_fields(name: &str, value: &Attribute, read: &[&str], messages: &mut Vec<String>) {
    let Some(DialectAttributeForm::Struct { fields, .. }) = value.dialect_shape() else {
        let fields = read.join(", ");
        return messages.push(format!("`{name}` was ignored, since it lacks the fields {fields}"));
    };
    let mut unseen = read.to_vec();
    let mut is_read = |field: &ByteString| {
        unseen.iter().position(|known| field == known).map(|at| unseen.swap_remove(at)).is_some()
    };
    for (field, value) in fields {
        // The dialect demands all fields of a dimension, and leaves those of the other format blank.
        let is_filler =
            is_blank(value) && sparsity::DIMENSION_FIELDS.iter().any(|known| field == known);
        if !is_read(field) && !is_filler {
            let hint = typo::suggestion(field, read.iter().copied().filter(|known| field != known));
            messages
                .push(format!("the field `{}` of `{name}` was ignored{hint}", field.abridged()));
        }
    }
}

fn is_blank(value: &Attribute) -> bool {
    match value {
        Attribute::Bool(false) | Attribute::Integer(0, _) => true,
        _ => value.as_array().is_some_and(<[_]>::is_empty),
    }
}
