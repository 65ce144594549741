#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let _ = fuzzing::quantizing::is_quantized_or_refused(data);
});
