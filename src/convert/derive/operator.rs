//! The operator that an operation stands for.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::tensor;
use crate::base::digest::{Digest, Fingerprint};
use crate::base::{ByteString, Payload, Result, invalid};
use crate::ir::dialect::options;
use crate::ir::record::{OperatorRecord, OptionsRecord, Patch, ValueRole};
use crate::ir::{Attribute, Operator};
use crate::model::flexbuffer::{self, Value};
use crate::model::schema::tflite::{self, BuiltinOperator};
use crate::model::schema::{Field, FieldDef, Kind};
use crate::model::{OperatorCode, TensorType};
use crate::ops::names::attribute;
use crate::ops::{CustomDefault, OpRole};

/// A cache of the options derived in one function. The key is all that they depend on: the address
/// of the op's row, the identity of the attributes, and the types of the first two results.
#[derive(Default)]
pub struct KnownOptions(FxHashMap<(usize, usize, Storage, Storage), DerivedOptions>);

type Storage = Option<TensorType>;

struct DerivedOptions {
    /// What a record is compared with and applied to. Each subgraph index is at its default.
    table: Field,
    /// Fields that import never shows, but that attributes set anyway. They win over a record.
    written: Vec<(u16, Field)>,
}

impl<'a> Operator<'a> {
    /// The op code, at version 1.
    pub(crate) fn code(self) -> Result<OperatorCode> {
        let required = |name| {
            self.op.attribute(name).ok_or_else(|| invalid!("the attribute `{name}` is missing"))
        };
        let (builtin, custom) = match self.def.role {
            OpRole::Custom => (
                Some(BuiltinOperator::CUSTOM),
                required(attribute::CUSTOM_CODE)?.as_string().cloned(),
            ),
            OpRole::NamedCustom => (
                Some(BuiltinOperator::CUSTOM),
                self.def.storage.written_as.map(|(code, _)| code.into()),
            ),
            OpRole::UnknownBuiltin => {
                let number = required(attribute::BUILTIN_CODE)?.as_integer();
                (number.and_then(|number| number.try_into().ok()), Some(ByteString::default()))
            }
            _ => (self.def.code, Some(ByteString::default())),
        };
        let (builtin, custom) =
            builtin.zip(custom).ok_or_else(|| invalid!("its code has the wrong type"))?;
        Ok(OperatorCode { builtin, custom, version: 1 })
    }

    pub(crate) fn custom_options(self) -> Result<Option<Payload>> {
        let get = |name| self.op.attribute(name);
        match self.def.role {
            OpRole::Custom => {
                let name = attribute::CUSTOM_OPTION;
                let Some(given) = get(name) else { return Ok(Some(Payload::default())) };
                match given.as_payload() {
                    Some(payload) => Ok(Some(payload.clone())),
                    None => Err(invalid!("`{name}` must be a #tfl<const_bytes : \"0x…\">")),
                }
            }
            OpRole::NamedCustom => {
                let options = self.def.storage.written_as.map_or(&[][..], |(_, options)| options);
                let entries = options.iter().map(|&(name, default)| {
                    let value = match (default, get(name)) {
                        (CustomDefault::Float(number), None) => Value::f32(number),
                        (CustomDefault::Float(_), Some(Attribute::Float(number))) => {
                            Value::f32(number.to_f32()?)
                        }
                        (CustomDefault::Bool(flag), None)
                        | (CustomDefault::Bool(_), Some(&Attribute::Bool(flag))) => {
                            Value::bool(flag)
                        }
                        _ => return Err(invalid!("the attribute `{name}` has the wrong type")),
                    };
                    Ok((name, value))
                });
                let entries = entries.collect::<Result<Vec<_>>>()?;
                Ok(Some(flexbuffer::encode(&Value::map(entries))?.into()))
            }
            _ => Ok(None),
        }
    }

    /// The record, unless the operation has become another op since that was made.
    pub(crate) fn current_record(self) -> Result<Option<&'a OperatorRecord>> {
        Ok(match self.op.record() {
            Some(record) if record.builtin == self.code()?.builtin => Some(record),
            _ => None,
        })
    }

    /// How many operands become inputs. Those that import added at the end are left out again, as
    /// long as each is still a `tfl.no_value`, or the constant that repeats the recorded options.
    pub(crate) fn input_count_with(self, record: Option<&OperatorRecord>) -> Result<usize> {
        let recorded = record.and_then(|record| record.input_count).map(|count| count as usize);
        let Some((count, rest)) =
            recorded.and_then(|count| Some((count, self.op.operands().get(count..)?)))
        else {
            return Ok(self.input_count());
        };
        let options = record.and_then(|record| record.options.as_ref());
        let (_, options_hold) = self.options_with(options, &mut KnownOptions::default())?;
        let is_added = |&operand| {
            let value = self.function.value(operand);
            value.ty.is_none() || value.record.role == ValueRole::Added && options_hold
        };
        Ok(if rest.iter().all(is_added) { count } else { self.input_count() })
    }

    /// How many of the operands become inputs where no record says otherwise.
    pub(crate) fn input_count(self) -> usize {
        let operands = self.op.operands();
        let is_omitted = self.def.storage.omits_absent_last
            && operands.len() == self.def.padded_operands()
            && operands.last().is_some_and(|&last| self.function.type_of(last).is_none());
        operands.len() - usize::from(is_omitted)
    }

    #[inline]
    fn derived_options(self, known: &mut KnownOptions) -> Result<&DerivedOptions> {
        static NONE: DerivedOptions = DerivedOptions { table: Field::Absent, written: Vec::new() };
        if self.def.options.is_none() {
            return Ok(&NONE);
        }
        let storage = |index| self.function.type_of(self.op.result(index)?).storage();
        let (first, second, attributes) = (storage(0), storage(1), self.op.attributes());
        let key = (std::ptr::from_ref(self.def).addr(), attributes.identity(), first, second);
        Ok(match known.0.entry(key) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let storage = |index: usize| *[first, second].get(index)?;
                let table = options::from_attributes(self.def, attributes, storage)?;
                let written = options::hidden_from_attributes(self.def, attributes)?;
                entry.insert(DerivedOptions { table, written })
            }
        })
    }

    /// What it takes to turn the derived options into `stored`.
    pub(crate) fn record_options(
        self,
        stored: &Field,
        known: &mut KnownOptions,
    ) -> Result<Option<OptionsRecord>> {
        let derived = &self.derived_options(known)?.table;
        Ok(match (derived, stored) {
            _ if derived == stored => None,
            (Field::Table(from), Field::Table(to)) if from.def() == to.def() => {
                let is_shown_call = |slot| {
                    let call = self.def.calls.iter().find(|call| call.0 == slot);
                    call.is_some_and(|call| call.indices(to).iter().any(|&index| index >= 0))
                };
                let slots = to
                    .def()
                    .fields
                    .iter()
                    .map(|field| field.slot)
                    .filter(|&slot| !is_shown_call(slot));
                Patch::between(from, to, slots, |slots| self.fields_basis(from, slots))
                    .map(OptionsRecord::Fields)
            }
            _ => Some(OptionsRecord::Whole {
                stored: stored.clone(),
                basis: self.whole_basis(derived, stored),
            }),
        })
    }

    /// The options with `record` applied, and whether it was current.
    #[inline]
    pub(crate) fn options_with(
        self,
        record: Option<&OptionsRecord>,
        known: &mut KnownOptions,
    ) -> Result<(Field, bool)> {
        let DerivedOptions { table, written } = self.derived_options(known)?;
        if record.is_none() && written.is_empty() {
            return Ok((table.clone(), false));
        }
        let (mut options, is_current) = match (table.clone(), record) {
            (Field::Table(mut table), Some(OptionsRecord::Fields(patch)))
                if patch.basis == self.fields_basis(&table, &patch.slots()) =>
            {
                patch.apply(&mut table);
                (table.into(), true)
            }
            (derived, Some(OptionsRecord::Whole { stored, basis }))
                if written.is_empty() && *basis == self.whole_basis(&derived, stored) =>
            {
                (stored.clone(), true)
            }
            (derived, _) => (derived, false),
        };
        if let Field::Table(table) = &mut options {
            written.iter().for_each(|(slot, value)| table.set(*slot, value.clone()));
        }
        Ok((options, is_current))
    }

    fn fields_basis(self, derived: &crate::model::schema::Table, slots: &[u16]) -> Fingerprint {
        let mut digest = Digest::default();
        slots.iter().for_each(|&slot| derived.get(slot).digest(&mut digest));
        self.digest_types(
            slots.iter().filter_map(|&slot| derived.def().field_at(slot)),
            &mut digest,
        );
        digest.finish()
    }

    fn whole_basis(self, derived: &Field, stored: &Field) -> Fingerprint {
        let mut digest = Digest::default();
        derived.digest(&mut digest);
        self.digest_types(stored.table_def().into_iter().flat_map(|def| def.fields), &mut digest);
        if self.def.storage.operand_in_options.is_some() {
            // The options repeat the shape operand, and with it the shape of the result.
            let shape =
                self.op.operands().last().and_then(|&last| tensor::constant(self.function, last));
            let shape = shape.and_then(|op| op.attribute(attribute::VALUE)?.as_elements());
            let shape =
                shape.filter(|shape| shape.data.len() <= 1024).and_then(|shape| shape.integers());
            digest.numbers(shape.unwrap_or_default());
            let result = self.op.result(0).and_then(|result| self.function.type_of(result).shape());
            digest.numbers(result.unwrap_or_default().iter().copied());
        }
        digest.finish()
    }

    /// Adds the element types of the operands and results to `digest`, if one of `fields` names a
    /// tensor type. A record of such a field then goes stale when one of those types changes.
    fn digest_types<'f>(self, mut fields: impl Iterator<Item = &'f FieldDef>, digest: &mut Digest) {
        let names_type = |field: &FieldDef| match field.kind {
            Kind::Enum(def) => std::ptr::eq(def, &tflite::TensorType),
            _ => false,
        };
        if fields.any(names_type) {
            let values = self.op.operands().iter().copied().chain(self.op.results());
            let code = |value| self.function.type_of(value).storage().map_or(-1, TensorType::code);
            digest.numbers(values.map(code));
        }
    }

    /// A fingerprint of the attributes that show the types of an LSTM's intermediate tensors.
    pub(crate) fn intermediates_basis(self) -> Result<Fingerprint> {
        let mut digest = Digest::default();
        for (_, ty) in self.intermediate_types() {
            tensor::of_type(ty)?.to_table().digest(&mut digest);
        }
        Ok(digest.finish())
    }

    pub(crate) fn intermediate_types(
        self,
    ) -> impl Iterator<Item = (&'static str, &'a crate::ir::Type)> {
        let names = if self.def.storage.has_intermediates { attribute::INTERMEDIATES } else { &[] };
        names.iter().filter_map(move |&name| Some((name, self.op.attribute(name)?.as_type()?)))
    }
}
