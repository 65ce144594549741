#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    fuzzing::optimizing::keeps_results(data);
});
