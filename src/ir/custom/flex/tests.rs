use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::proto::{AttrEntry, AttrValue, ListValue, TensorProto, TensorShape};
use super::*;
use crate::base::ErrorKind;
use crate::ir::{Elements, ElementsForm};
use crate::model::{TensorType, strings};

fn bytes_of(kind: AttrKind) -> Vec<u8> {
    AttrValue { kind: Some(kind) }.encode_to_vec()
}

fn tensor_of(dtype: i32, sizes: &[i64]) -> TensorProto {
    TensorProto {
        dtype,
        shape: Some(TensorShape::ranked(sizes.to_vec())),
        ..TensorProto::default()
    }
}

fn shown(tensor: TensorProto) -> Option<Elements> {
    tensor::decode(&tensor.encode_to_vec()).unwrap()
}

#[test]
fn the_last_typed_value_fills_a_tensor() {
    let filled = shown(TensorProto { ints: vec![-1, 2], ..tensor_of(5, &[4]) }).unwrap();
    assert_eq!(filled.integers().unwrap(), [-1, 2, 2, 2]);
    assert_eq!(shown(tensor_of(9, &[2])).unwrap().integers().unwrap(), [0, 0]);
    let texts = shown(TensorProto { strings: vec![b"a".to_vec()], ..tensor_of(7, &[2]) }).unwrap();
    assert_eq!(texts.strings().unwrap(), [b"a", b"a"]);
}

#[test]
fn a_huge_tensor_is_never_filled_in() {
    let splat = TensorProto { floats: vec![1], ..tensor_of(1, &[1 << 28]) };
    let elements = shown(splat.clone()).unwrap();
    assert_eq!(elements.form, ElementsForm::Splat);
    assert_eq!(tensor::encode(&elements).unwrap(), splat.encode_to_vec());
    assert_eq!(shown(TensorProto { floats: vec![1, 2], ..tensor_of(1, &[1 << 28]) }), None);
    assert_eq!(shown(tensor_of(7, &[1 << 30])), None);
    assert_eq!(shown(tensor_of(1, &[1 << 30, 1 << 30, 1 << 30])), None);
}

#[test]
fn what_no_attribute_can_show_stays_bytes() {
    for kind in [
        AttrKind::Type(101),
        AttrKind::String(b"tfdtype$DT_FLOAT".to_vec()),
        AttrKind::Shape(TensorShape::ranked([-2])),
        AttrKind::Tensor(tensor_of(21, &[]).encode_to_vec()),
        AttrKind::Tensor(TensorProto { content: vec![0; 3], ..tensor_of(1, &[1]) }.encode_to_vec()),
    ] {
        let bytes = bytes_of(kind);
        let attribute = attribute::decode(bytes.clone(), 0).unwrap();
        assert!(attribute.as_payload().is_some(), "{attribute:?}");
        assert_eq!(attribute::encode(&attribute, 0).unwrap(), bytes);
    }
}

#[test]
fn functions_nest_only_so_deep() {
    let wrap = |value, _| {
        let attributes = vec![AttrEntry { name: b"f".to_vec(), value }];
        bytes_of(AttrKind::Function(proto::NameAttrList { name: b"g".to_vec(), attributes }))
    };
    let error = attribute::decode((0..1000).fold(Vec::new(), wrap), 0).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
}

fn any_elements() -> impl Strategy<Value = Elements> {
    let shown =
        |dtype: &&DataType| !matches!(dtype.storage, TensorType::Resource | TensorType::Variant);
    let dtypes: Vec<_> = dtype::ALL.iter().filter(shown).map(|dtype| dtype.code).collect();
    let parts =
        (prop::sample::select(dtypes), vec(0..4, 0..3), vec(any::<u8>(), 144), any::<bool>());
    parts.prop_map(|(code, shape, noise, is_splat)| {
        let dtype = DataType::for_code(code).unwrap();
        let ty = Type::tensor(dtype.storage, &shape).with_element(dtype.element());
        let count = ty.element_count().unwrap() as usize;
        let bits = dtype.storage.bits().unwrap_or(24);
        let size = bits.div_ceil(8);
        let element = |index: usize| &noise[if is_splat { 0 } else { index * size }..][..size];
        let elements: Vec<_> = (0..count).map(element).collect();
        let data = match dtype.storage {
            TensorType::String => strings::encode(&elements).unwrap().into(),
            TensorType::Bool => Vec::from_iter(elements.iter().map(|byte| byte[0] & 1)).into(),
            _ if bits < 8 => crate::base::Payload::from(elements.concat()).pack(bits),
            _ => elements.concat().into(),
        };
        Elements::unchecked(ty, data)
    })
}

fn any_attr_value() -> impl Strategy<Value = Vec<u8>> {
    let text = || vec(any::<u8>(), 0..12);
    let dtype = || 0..36;
    let shape = || {
        let unranked = TensorShape { unknown_rank: true, ..TensorShape::default() };
        prop_oneof![Just(unranked), vec(-1..5i64, 0..4).prop_map(TensorShape::ranked)]
    };
    let tensor = || any_elements().prop_map(|elements| tensor::encode(&elements).unwrap());
    let item = prop_oneof![
        text().prop_map(AttrKind::String),
        any::<i64>().prop_map(AttrKind::Int),
        any::<u32>().prop_map(AttrKind::Float),
        any::<bool>().prop_map(AttrKind::Bool),
        dtype().prop_map(AttrKind::Type),
        shape().prop_map(AttrKind::Shape),
        tensor().prop_map(AttrKind::Tensor),
    ]
    .boxed();
    let list = |items: Vec<AttrKind>| {
        let mut list = ListValue::default();
        items.into_iter().for_each(|item| list.push(item).unwrap());
        bytes_of(AttrKind::List(list))
    };
    let leaf = prop_oneof![
        1 => Just(Vec::new()),
        1 => text().prop_map(AttrKind::Placeholder).prop_map(bytes_of),
        7 => item.clone().prop_map(bytes_of),
        4 => vec(item, 0..4).prop_map(list),
    ];
    leaf.prop_recursive(3, 16, 3, move |inner| {
        let function = (text(), btree_map(vec(b'a'..=b'z', 1..4), inner, 0..3));
        let function = function.prop_map(|(name, entries)| {
            let attributes =
                entries.into_iter().map(|(name, value)| AttrEntry { name, value }).collect();
            AttrKind::Function(proto::NameAttrList { name, attributes })
        });
        prop_oneof![function.clone().prop_map(bytes_of), vec(function, 1..3).prop_map(list)]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn tensors_survive(elements in any_elements()) {
        prop_assert_eq!(tensor::decode(&tensor::encode(&elements)?)?, Some(elements));
    }

    #[test]
    fn attr_values_survive(bytes in any_attr_value()) {
        prop_assert_eq!(attribute::encode(&attribute::decode(bytes.clone(), 0)?, 0)?, bytes);
    }

    #[test]
    fn damaged_attr_values_are_refused_or_can_be_encoded(
        mut bytes in any_attr_value().prop_filter("empty", |bytes| !bytes.is_empty()),
        place: prop::sample::Index,
        byte: u8,
    ) {
        *place.get_mut(&mut bytes) = byte;
        if let Ok(attribute) = attribute::decode(bytes, 0) {
            prop_assert!(attribute::encode(&attribute, 0).is_ok());
        }
    }
}
