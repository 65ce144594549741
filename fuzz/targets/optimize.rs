#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let _ = fuzzing::optimizing::is_optimized_or_refused(data);
});
