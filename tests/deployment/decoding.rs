//! Constants that TFLite Micro unpacks with `TFLM_DECODE`. Its kernel gives the expected values.

use serde_json::{Value as Json, json};
use tflir::{Array, Model};

use crate::support::from_json;

const LOOK_UP: u8 = 0;
const HUFFMAN: u8 = 1;
const PRUNING: u8 = 2;

/// The words 0, 10, 11, 0, 0, 11, 10 and 0.
const WORDS: [u8; 4] = [0b0101_1001, 0b1100_0000, 0, 0];

fn table(method: u8, widths: u8, share: u8, entries: &[u8]) -> Vec<u8> {
    [&[method, 1, 0, 0, 1, widths, share][..], &[0; 9], entries].concat()
}

/// Decodes `w` to 2 by 4 bytes, with a scale for each row. As after TFLite Micro's compressor, the
/// tensor of the code still has those scales.
fn decoding(code: &[u8], table: &[u8]) -> Json {
    let quantization = json!({ "scale": [0.5, 0.25], "zero_point": [0, -5] });
    json!({
        "version": 3,
        "operator_codes": [{ "builtin_code": "CUSTOM", "custom_code": "TFLM_DECODE" }],
        "subgraphs": [{
            "tensors": [
                { "name": "w", "type": "UINT8", "shape": [code.len()], "buffer": 1, "quantization": quantization },
                { "name": "w_ancillary", "type": "UINT8", "shape": [table.len()], "buffer": 2 },
                { "name": "w_decoded", "type": "INT8", "shape": [2, 4], "quantization": quantization },
            ],
            "outputs": [2],
            "operators": [{ "inputs": [0, 1], "outputs": [2] }],
        }],
        "buffers": [{}, { "data": code }, { "data": table }],
    })
}

fn model(code: &[u8], table: &[u8]) -> Model {
    from_json(&decoding(code, table)).unwrap()
}

fn decoded(code: &[u8], table: &[u8]) -> Vec<i8> {
    let (arrays, warnings) = model(code, table).arrays().unwrap();
    let [(key, array)] = &arrays[..] else { panic!("{arrays:?}, {warnings:?}") };
    assert_eq!((&key[..], array.shape()), ("w", &[2, 4][..]));
    array.to_vec().unwrap()
}

#[test]
fn positions_are_looked_up_in_the_share_of_their_channel() {
    let look_up = |axis: u8, count: u8| {
        decoded(&[0x1B, 0xE4], &table(LOOK_UP, axis << 4 | 2, 4, &Vec::from_iter(0..count)))
    };
    assert_eq!(look_up(0, 8), [0, 1, 2, 3, 7, 6, 5, 4]);
    assert_eq!(look_up(1, 16), [0, 5, 10, 15, 3, 6, 9, 12]);
    assert_eq!(look_up(15, 4), [0, 1, 2, 3, 3, 2, 1, 0]);
}

#[test]
fn huffman_words_are_read_through_either_kind_of_tree() {
    let nested = [0x8807u16, 0x0001, 0x88FF, 0x8803].map(u16::to_le_bytes).concat();
    let wide = [0x8800_0007u32, 0x8800_0007, 0x9000_00FF, 0x9000_0003].map(u32::to_le_bytes);
    for table in [table(HUFFMAN, 0, 0, &nested), table(HUFFMAN, 0x11, 0, &wide.concat())] {
        assert_eq!(decoded(&WORDS, &table), [7, -1, 3, 7, 7, 3, -1, 7]);
    }
}

#[test]
fn a_pruned_element_is_the_zero_point_of_its_channel() {
    let table = table(PRUNING, 0, 0, &[1, 2, 3, 4]);
    assert_eq!(decoded(&[0b1001_0110], &table), [1, 0, 0, 2, -5, 3, 4, -5]);
    let (arrays, _) = model(&[0b1001_0110], &table).dequantized_arrays().unwrap();
    assert_eq!(arrays[0].1.to_vec::<f32>().unwrap(), [0.5, 0.0, 0.0, 1.0, 0.0, 2.0, 2.25, 0.0]);
}

#[test]
fn code_that_leaves_its_table_is_not_unpacked() {
    let endless = 0x0000u16.to_le_bytes().repeat(2);
    for table in [
        table(LOOK_UP, 0xF2, 2, &[0, 1]),
        table(HUFFMAN, 0, 0, &endless),
        table(PRUNING, 0, 0, &[1]),
    ] {
        let (arrays, warnings) = model(&WORDS, &table).arrays().unwrap();
        assert!(
            arrays.is_empty() && warnings[0].message().contains("does not fit"),
            "{warnings:?}"
        );
    }
}

#[test]
fn decoded_weights_cannot_change() {
    let mut module = model(&[0], &table(PRUNING, 0, 0, &[])).import().unwrap();
    assert_eq!(module.set_weights(&module.weights().unwrap().0).unwrap(), []);
    for new in [Array::from_slice(&[2, 4], &[1i8; 8]), Array::from_slice(&[2, 4], &[1f32; 8])] {
        let weights = [("w".to_owned(), new.unwrap())].into_iter().collect();
        let refusal = module.set_weights(&weights).unwrap_err();
        assert!(refusal.message().contains("before compressing"), "{refusal}");
    }
}
