//! What other systems send. The first byte says which kind of message the rest is.
#![no_main]

mod feeds;
mod hooks;
mod thrift;

use gazetteer_fuzz::json_lines;
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_target!(|input: &[u8]| {
    match input {
        [b'h', records @ ..] => hooks::take(json_lines::lines(records)),
        [b'z', message @ ..] => hooks::take_packed_and_split(message),
        [b'j', file @ ..] => feeds::take_file("feed.json", file),
        [b'y', file @ ..] => feeds::take_file("glossary.yml", file),
        [b'd', entities @ ..] => feeds::take_datahub_entities(json_lines::lines(entities)),
        [b't', message @ ..] => thrift::take(message),
        _ => {}
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    json_lines::mutate(data, size, max_size, seed)
});
