//! The custom ops that anything is known about, by their codes. The IR shows each as `tfl.custom`.

use crate::model::schema::tflite::*;
use crate::ops::Count::{Any, Exactly};
use crate::ops::batch::{ALIGNED, ROWS};
use crate::ops::rules::{buffers, custom};
use crate::ops::types::*;
use crate::ops::version::RuntimeVersion;
use crate::ops::{OpDef, OpRole, ProgramKeys, Provider, Regions};

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    stock("TFLite_Detection_PostProcess")
        .operands(&["box_encodings", "class_predictions", "anchors"]).results(Exactly(4))
        .rule(custom::detection_postprocess)
        .types(types![(F32, F32 | U8, F32) -> (F32); (U8, F32 | U8, U8) -> (F32)])
        .tolerates(types![(U8, F32 | U8, ANY) -> (F32)]).sets_result_type()
        .micro("AddDetectionPostprocess", same(F32)).keeps(112).buffers(buffers::detection),
    stock("AudioSpectrogram").operands(&["input"]).rule(custom::audio_spectrogram).types(same(F32)),
    stock("Mfcc").operands(&["spectrogram", "sample_rate"])
        .rule(custom::mfcc)
        .types(with_int32(F32)),
    stock("NumericVerify").operands(&["input", "reference"])
        .rule(custom::numeric_verify).batches(ALIGNED)
        .types(types![(QUANTIZED | F16, F32) -> (F32)]).sets_result_type(),
    stock("aeq.hadamard_rotation").operands(&["input"])
        .rule(custom::hadamard_rotation).batches(ROWS)
        .provider(Provider::Stock(Some(RuntimeVersion::new(2, 20, 0))))
        .types(same(F32)),

    // Only TFLite Micro has these.
    OpDef::new("CIRCULAR_BUFFER", OpRole::Custom).operands(&["input"])
        .rule(custom::circular_buffer)
        .micro("AddCircularBuffer", same(I8)).keeps(16),
    opaque("TFLM_DECODE").micro("AddDecode", UNRESTRICTED).buffers(buffers::decode),
    opaque("SignalDelay").micro("AddDelay", UNRESTRICTED).keeps(32).buffers(buffers::delay),
    opaque("SignalEnergy").micro("AddEnergy", UNRESTRICTED).keeps(16),
    opaque("SignalFftAutoScale").micro("AddFftAutoScale", UNRESTRICTED),
    opaque("SignalFilterBank").micro("AddFilterBank", UNRESTRICTED)
        .keeps(64).buffers(buffers::bands),
    opaque("SignalFilterBankLog").micro("AddFilterBankLog", UNRESTRICTED).keeps(16),
    opaque("SignalFilterBankSquareRoot").micro("AddFilterBankSquareRoot", UNRESTRICTED),
    opaque("SignalFilterBankSpectralSubtraction").remembers(1)
        .micro("AddFilterBankSpectralSubtraction", UNRESTRICTED).keeps(64).buffers(buffers::bands),
    opaque("SignalFramer").micro("AddFramer", UNRESTRICTED).keeps(48).buffers(buffers::framer),
    opaque("SignalIrfft").micro("AddIrfft", UNRESTRICTED).keeps(48).buffers(buffers::irfft),
    opaque("SignalOverlapAdd").micro("AddOverlapAdd", UNRESTRICTED)
        .keeps(32).buffers(buffers::overlap_add),
    opaque("SignalPCAN").micro("AddPCAN", UNRESTRICTED).keeps(16),
    opaque("SignalRfft").micro("AddRfft", UNRESTRICTED).keeps(48).buffers(buffers::rfft),
    opaque("SignalStacker").micro("AddStacker", UNRESTRICTED).keeps(64).buffers(buffers::stacker),
    opaque("SignalWindow").micro("AddWindow", UNRESTRICTED).keeps(16),

    // Programs for accelerators.
    opaque("ethos-u").provider(Provider::Accelerator(&[2, 3])).micro("AddEthosU", UNRESTRICTED)
        .keeps(32),
    opaque("edgetpu-custom-op").provider(Provider::Accelerator(&[])),
    opaque("DISPATCH_OP").program(ProgramKeys { offset: "bytecode_offset", size: "bytecode_size" }),

    // StableHLO ops that have no builtin code.
    opaque("stablehlo.all_reduce").regions(Regions::Unstorable),
    opaque("stablehlo.dynamic_conv").options(&StablehloConvolutionOptions),
    opaque("stablehlo.dynamic_gather").options(&StablehloGatherOptions),
    opaque("stablehlo.if").regions(Regions::Unstorable),
    opaque("stablehlo.map").regions(Regions::Unstorable),
    opaque("stablehlo.reduce_scatter").regions(Regions::Unstorable),
    opaque("stablehlo.select_and_scatter").regions(Regions::Unstorable),
];

/// A custom op that every build of LiteRT has.
const fn stock(code: &'static str) -> OpDef {
    OpDef::new(code, OpRole::Custom).provider(Provider::Stock(None))
}

/// A custom op whose operands only its kernel knows.
const fn opaque(code: &'static str) -> OpDef {
    OpDef::new(code, OpRole::Custom).variadic("inputs").results(Any)
}
