//! The options of builtin ops as structs and enums, generated from the schema.
//!
//! The `Default` of each is what a runtime sees without a table: all zeros, whatever the schema's
//! defaults are.

mod field;
#[rustfmt::skip]
mod generated;

pub use field::{ElementType, List, OptionField, OptionTable};
pub use generated::*;

#[test]
fn a_table_gives_defaults_and_keeps_unknown_members() {
    use super::schema::{Field, Scalar, Table, tflite};

    let table = Table::new(&tflite::Conv2DOptions)
        .with(tflite::Conv2DOptions::STRIDE_H, 2)
        .with(tflite::Conv2DOptions::PADDING, 7)
        .with(tflite::Conv2DOptions::FUSED_ACTIVATION_FUNCTION, 3);
    let options = Conv2DOptions::read(&table);
    assert_eq!((options.stride_w, options.stride_h, options.dilation_h_factor), (0, 2, 1));
    assert_eq!(options.fused_activation_function, ActivationFunctionType::Relu6);
    assert_eq!(format!("{} {}", options.padding, options.fused_activation_function), "7 RELU6");
    assert_eq!(Conv2DOptions::default().dilation_h_factor, 0);

    let axes = Field::vector(Scalar::I32, [1, -2]);
    let table =
        Table::new(&tflite::SqueezeOptions).with(tflite::SqueezeOptions::SQUEEZE_DIMS, axes);
    let axes = SqueezeOptions::read(&table).squeeze_dims;
    assert_eq!((axes.name, Vec::from_iter(axes.iter())), ("squeeze_dims", vec![1, -2]));
}
