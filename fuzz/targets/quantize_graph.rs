#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    fuzzing::quantizing::keeps_runtimes(data);
});
