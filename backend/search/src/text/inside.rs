//! Finds the words that hold a text. As a regular expression, it would take far longer to build than to run.

use tantivy::query::{AutomatonWeight, EnableScoring, Query, Weight};
use tantivy::schema::Field;
use tantivy_fst::Automaton;

#[derive(Debug, Clone)]
pub(super) struct Inside {
    field: Field,
    /// For each byte, a bit for each place of the text that has it.
    places: Box<[u64; 256]>,
    last_place: u64,
}

impl Inside {
    /// None for a text that is longer than any word of the index.
    pub fn new(field: Field, text: &str) -> Option<Self> {
        let last_place = 1_u64.checked_shl(text.len().checked_sub(1)?.try_into().ok()?)?;
        let mut places = Box::new([0; 256]);
        text.bytes().enumerate().for_each(|(place, byte)| places[usize::from(byte)] |= 1 << place);
        Some(Self { field, places, last_place })
    }
}

/// A state has a bit for each start of the text that the bytes so far end with.
impl Automaton for Inside {
    type State = u64;

    fn start(&self) -> u64 {
        0
    }

    fn is_match(&self, state: &u64) -> bool {
        state & self.last_place != 0
    }

    fn accept(&self, state: &u64, byte: u8) -> u64 {
        if self.is_match(state) { *state } else { (state << 1 | 1) & self.places[usize::from(byte)] }
    }
}

impl Query for Inside {
    fn weight(&self, _: EnableScoring) -> tantivy::Result<Box<dyn Weight>> {
        Ok(Box::new(AutomatonWeight::<Self>::new(self.field, self.clone())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holds(word: &str, text: &str) -> bool {
        Inside::new(Field::from_field_id(0), text)
            .is_some_and(|inside| inside.is_match(&word.bytes().fold(0, |state, byte| inside.accept(&state, byte))))
    }

    #[test]
    fn it_agrees_with_contains_up_to_the_longest_word() {
        let longest = "b".repeat(63) + "c";
        let all = ["aab", "aaab", "abab", "ababc", "xaabx", "straße", "aß", &longest];
        for (word, text) in all.iter().flat_map(|word| all.map(|text| (word, text))) {
            assert_eq!(holds(word, text), word.contains(text), "{text} in {word}");
        }
        assert!(!holds(&longest, &format!("b{longest}")));
    }
}
