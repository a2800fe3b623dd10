//! Mutates inputs whose lines are JSON. A changed byte seldom leaves JSON valid, and all but never changes its shape.

use fastrand::Rng;
use libfuzzer_sys::fuzzer_mutate;
use serde_json::{Value, json};

/// That of `serde_json`, which reads no deeper.
const NESTING: usize = 128;

pub fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(|byte| *byte == b'\n').filter(|line| !line.is_empty())
}

/// For `fuzz_mutator!`. Half of the mutations are libFuzzer's own.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut random = Rng::with_seed(seed.into());
    let reshaped = random.bool().then(|| with_a_line_reshaped(&data[..size], &mut random)).flatten();
    match reshaped.filter(|bytes| bytes.len() <= max_size) {
        Some(bytes) => {
            data[..bytes.len()].copy_from_slice(&bytes);
            bytes.len()
        }
        None => fuzzer_mutate(data, size, max_size),
    }
}

fn with_a_line_reshaped(bytes: &[u8], random: &mut Rng) -> Option<Vec<u8>> {
    let mut lines = Vec::from_iter(lines(bytes));
    let is_json = |place: &usize| matches!(lines[*place], [b'{' | b'[', ..]);
    let place = random.choice(Vec::from_iter((0..lines.len()).filter(is_json)))?;
    let mut whole: Value = serde_json::from_slice(lines[place]).ok()?;
    let other = some_part(&mut whole, random).clone();
    reshape(some_part(&mut whole, random), other, random);
    let line = whole.to_string();
    // A message that nearly repeats another meets what that one left behind.
    if random.u8(..8) == 0 {
        lines.insert(place, lines[place]);
        lines[place + 1] = line.as_bytes();
    } else {
        lines[place] = line.as_bytes();
    }
    Some(lines.join(&b'\n'))
}

fn some_part<'a>(value: &'a mut Value, random: &mut Rng) -> &'a mut Value {
    let count = value.as_array().map(Vec::len).or(value.as_object().map(|fields| fields.len())).unwrap_or(0);
    if count == 0 || random.u8(..6) == 0 {
        return value;
    }
    let place = random.usize(..count);
    match value {
        Value::Array(items) => some_part(&mut items[place], random),
        Value::Object(fields) => some_part(fields.values_mut().nth(place).unwrap(), random),
        plain => plain,
    }
}

fn mutated_text(text: &str) -> String {
    let mut bytes = [text.as_bytes(), &[0; 64]].concat();
    let room = bytes.len();
    let size = fuzzer_mutate(&mut bytes, text.len(), room);
    String::from_utf8_lossy(&bytes[..size]).into_owned()
}

fn reshape(part: &mut Value, other: Value, random: &mut Rng) {
    match (random.u8(..16), part) {
        (0..8, Value::String(text)) => *text = mutated_text(text),
        (0..3, Value::Array(items)) => items.push(items.first().cloned().filter(|_| random.bool()).unwrap_or(other)),
        (3..6, Value::Array(items)) if !items.is_empty() => drop(items.remove(random.usize(..items.len()))),
        (choice @ 0..6, Value::Object(fields)) if !fields.is_empty() => {
            let key = random.choice(fields.keys()).unwrap().clone();
            let value = fields.remove(&key).unwrap();
            match (choice, other) {
                (0 | 1, _) => {}
                (2, Value::Object(others)) => fields.extend(others.into_iter().chain([(key, value)])),
                _ => drop(fields.insert(mutated_text(&key), value)),
            }
        }
        (8 | 9, part) => *part = other,
        (10, part) => {
            let levels = if random.bool() { 1 } else { NESTING - random.usize(..16) };
            *part = (0..levels).fold(part.take(), |inner, _| Value::Array(vec![inner]));
        }
        (_, part) => {
            let odd = json!([null, true, false, 0, -1, 1.5, 1e308, i64::MIN, i64::MAX, u64::MAX, "", " ", "x", [], {}]);
            *part = random.choice(odd.as_array().unwrap()).unwrap().clone();
        }
    }
}
