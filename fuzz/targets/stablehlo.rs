#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let _ = fuzzing::stablehlo::converts_or_is_refused(data);
});
