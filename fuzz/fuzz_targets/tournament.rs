#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| octoray_fuzz::tournament(bytes));
