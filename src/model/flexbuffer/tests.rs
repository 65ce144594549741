use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::base::ErrorKind;

fn refusal(bytes: &[u8]) -> ErrorKind {
    decode(bytes).unwrap_err().kind()
}

#[test]
fn an_offset_before_the_start_is_refused() {
    assert_eq!(refusal(&[0x05, 0x28, 0x01]), ErrorKind::Invalid);
    assert_eq!(refusal(&[]), ErrorKind::Invalid);
}

#[test]
fn a_bool_wider_than_a_byte_does_not_panic() {
    assert_eq!(decode(&[0x5d, 0x79, 0x6b, 0x02]).unwrap(), Value::Bool(true));
}

#[test]
fn a_vector_that_holds_itself_is_refused() {
    let cycle = [0x01, 0x00, 0x28, 0x02, 0x28, 0x01];
    assert_eq!(refusal(&cycle), ErrorKind::Limit);
    let error = decode(&[&[0; 64][..], &cycle].concat()).unwrap_err();
    assert!(error.message().contains("nesting of a flexbuffer"), "{error}");
}

#[test]
fn shared_vectors_cannot_multiply() {
    let mut bytes = vec![2, 0, 0, 0, 0];
    (0..30).for_each(|_| bytes.extend([2, 5, 6, 0x28, 0x28]));
    bytes.extend([4, 0x28, 1]);
    assert!(decode(&bytes).unwrap_err().message().contains("number of values"));
}

#[test]
fn shared_text_cannot_multiply() {
    let keys = Value::typed_vector(vec![Value::Key("k".repeat(4000).into()); 1000]);
    assert!(decode(&encode(&keys).unwrap()).unwrap_err().message().contains("size in bytes"));
}

#[test]
fn keys_out_of_order_are_refused() {
    let mut bytes = encode(&Value::map([("a", Value::int(1)), ("b", Value::int(2))])).unwrap();
    bytes.swap(0, 2);
    assert!(decode(&bytes).unwrap_err().message().contains("out of order"));
}

#[test]
fn a_string_need_not_be_utf8() {
    let value = Value::vector([Value::string("Add"), Value::string(&b"\x12\xff\0\x80"[..])]);
    assert_eq!(decode(&encode(&value).unwrap()).unwrap(), value);
}

#[test]
fn entries_keep_the_order_in_which_they_were_written() {
    let map = |text| Value::map([("z", Value::string(text)), ("a", Value::string("b"))]);
    let with_shared_keys = Value::vector([map("first"), map("second")]);
    assert_eq!(decode(&encode(&with_shared_keys).unwrap()).unwrap(), with_shared_keys);
}

#[test]
fn short_vectors_keep_the_layout_that_was_asked_for() {
    let numbers = || (1..=3).map(Value::int);
    assert_eq!(encode(&Value::vector(numbers())).unwrap(), [3, 1, 2, 3, 4, 4, 4, 6, 40, 1]);
    assert_eq!(encode(&Value::typed_vector(numbers())).unwrap(), [3, 1, 2, 3, 3, 44, 1]);
    let strings = Value::typed_vector([Value::string("a")]);
    assert_eq!(encode(&strings).unwrap(), [1, b'a', 0, 1, 3, 1, 60, 1]);
}

#[test]
fn what_the_format_cannot_hold_is_refused() {
    let deep = (0..40).fold(Value::Null, |inner, _| Value::vector([inner]));
    for (value, reason) in [
        (Value::map([("a\0b", Value::Null)]), "zero byte"),
        (Value::typed_vector([Value::int(1), Value::f32(2.0)]), "cannot hold 2.0"),
        (Value::Vector(Layout::Fixed(Element::Int), Width::W8, vec![]), "two to four"),
        (deep, "nesting"),
    ] {
        assert!(encode(&value).unwrap_err().message().contains(reason), "{reason}");
    }
}

#[test]
fn the_flexbuffers_crate_agrees_both_ways() {
    let mut builder = flexbuffers::Builder::default();
    let mut map = builder.start_map();
    map.push("threshold", 0.5f32);
    map.push("name", "nms");
    map.push("count", -300);
    map.end_map();
    let entries = [
        ("threshold", Value::f32(0.5)),
        ("name", Value::string("nms")),
        ("count", Value::int(-300)),
    ];
    let ours = encode(&Value::map(entries)).unwrap();
    let read = |bytes| flexbuffers::Reader::get_root(bytes).unwrap().to_string();
    assert_eq!(read(ours.as_slice()), read(builder.view()));
    assert_eq!(encode(&decode(builder.view()).unwrap()).unwrap(), ours);
}

#[test]
fn an_entry_is_widened_once_and_then_patched() {
    let narrow = encode(&Value::map([("at", Value::int(9)), ("n", Value::string("x"))])).unwrap();
    let wide = with_u64_entry(&narrow, "at", 0).unwrap();
    let far = with_u64_entry(&narrow, "at", 1 << 40).unwrap();
    assert_eq!(wide.len(), far.len());
    assert_eq!(decode(&far).unwrap().get("at"), Some(&Value::Int(1 << 40, Width::W64)));

    let padded = |bytes: &[u8]| [&[0xAA; 8], bytes].concat();
    assert_eq!(with_u64_entry(&padded(&wide), "at", 1 << 40).unwrap(), padded(&far));
    assert!(with_u64_entry(&narrow, "n", 1).is_err());
}

#[test]
fn values_show_on_one_line() {
    let items = [Value::f32(0.6), Value::f64(f64::INFINITY), Value::Blob(vec![1, 255])];
    let value = Value::map([("a\n", Value::string("\x1b\"")), ("b", Value::vector(items))]);
    assert_eq!(value.to_string(), r#"{a\n: "\u{1b}\"", b: [0.6, inf, 0x01ff]}"#);
}

pub fn any_value() -> impl Strategy<Value = Value> {
    let width = || prop::sample::select(&Width::ALL[..]);
    let int = || (any::<i64>(), 0..64).prop_map(|(number, shift)| number >> shift);
    let uint = || int().prop_map(i64::unsigned_abs);
    let float = || prop_oneof![any::<f32>().prop_map(f64::from), any::<f64>()];
    let key = || vec(1..=255u8, 0..12);
    let numbers = |len: std::ops::Range<usize>| {
        prop_oneof![
            vec(int().prop_map(Value::int), len.clone()),
            vec(uint().prop_map(Value::uint), len.clone()),
            vec(float().prop_map(Value::f64), len),
        ]
    };
    let fixed = |items: Vec<Value>| {
        Value::Vector(Layout::Fixed(items[0].element().unwrap()), Width::W8, items)
    };
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::bool),
        (int(), width()).prop_map(|(number, width)| Value::Int(number, width)),
        (uint(), width()).prop_map(|(number, width)| Value::UInt(number, width)),
        (float(), width()).prop_map(|(number, width)| Value::Float(number, width)),
        (int(), width()).prop_map(|(number, width)| Value::IndirectInt(number, width)),
        (uint(), width()).prop_map(|(number, width)| Value::IndirectUInt(number, width)),
        (float(), width()).prop_map(|(number, width)| Value::IndirectFloat(number, width)),
        key().prop_map(|key| Value::Key(key.into())),
        vec(any::<u8>(), 0..300).prop_map(Value::string),
        vec(any::<u8>(), 0..300).prop_map(Value::Blob),
        numbers(0..9).prop_map(Value::typed_vector),
        numbers(2..5).prop_map(fixed),
        vec(any::<bool>().prop_map(Value::bool), 0..300).prop_map(Value::typed_vector),
        vec(key().prop_map(Value::string), 0..5).prop_map(Value::typed_vector),
    ];
    leaf.prop_recursive(4, 48, 6, move |inner| {
        prop_oneof![
            vec(inner.clone(), 0..6).prop_map(Value::vector),
            btree_map(key(), inner, 0..6).prop_map(|map| Value::map(map.into_iter().rev())),
        ]
    })
}

/// `value` without what encoding may change: widths, and the order of entries.
pub fn essence(value: Value) -> Value {
    let width = Width::W64;
    match value {
        Value::Int(number, _) => Value::Int(number, width),
        Value::UInt(number, _) => Value::UInt(number, width),
        Value::Float(number, _) => Value::Float(number, width),
        Value::IndirectInt(number, _) => Value::IndirectInt(number, width),
        Value::IndirectUInt(number, _) => Value::IndirectUInt(number, width),
        Value::IndirectFloat(number, _) => Value::IndirectFloat(number, width),
        Value::Vector(layout, _, items) => {
            Value::Vector(layout, width, items.into_iter().map(essence).collect())
        }
        Value::Map(mut entries) => {
            entries.sort_by_key(|(key, _)| key.clone());
            Value::map(entries.into_iter().map(|(key, value)| (key, essence(value))))
        }
        other => other,
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn values_survive(value in any_value()) {
        prop_assert_eq!(essence(decode(&encode(&value)?)?), essence(value));
    }

    #[test]
    fn damaged_bytes_are_refused_or_can_be_encoded(
        value in any_value(),
        place: prop::sample::Index,
        byte: u8,
    ) {
        let mut bytes = encode(&value)?;
        *place.get_mut(&mut bytes) = byte;
        if let Ok(decoded) = decode(&bytes) {
            prop_assert!(encode(&decoded).is_ok());
        }
    }

    #[test]
    fn serde_sees_every_value_as_it_is(value in any_value()) {
        // JSON's tree has no place for bytes, and `IgnoredAny` still walks all of them.
        match (deserialize::<serde::de::IgnoredAny>(&value), deserialize(&value)) {
            (Err(error), _) => prop_assert!(error.message().contains("not UTF-8"), "{error}"),
            (Ok(_), Ok(seen)) => prop_assert_eq!(as_json(&value), Some(seen)),
            (Ok(_), Err(_)) => prop_assert_eq!(as_json(&value), None),
        }
    }
}

fn as_json(value: &Value) -> Option<serde_json::Value> {
    Some(match value {
        Value::Null => serde_json::Value::Null,
        Value::Bool(truth) => (*truth).into(),
        Value::Int(number, _) | Value::IndirectInt(number, _) => (*number).into(),
        Value::UInt(number, _) | Value::IndirectUInt(number, _) => (*number).into(),
        Value::Float(number, _) | Value::IndirectFloat(number, _) => (*number).into(),
        Value::Key(text) | Value::String(text) => text.to_str()?.into(),
        Value::Blob(_) => return None,
        Value::Vector(_, _, items) => items.iter().map(as_json).collect::<Option<_>>()?,
        Value::Map(entries) => {
            let entries = entries.iter().map(|(key, value)| Some((key.to_str()?, as_json(value)?)));
            entries.collect::<Option<_>>()?
        }
    })
}
