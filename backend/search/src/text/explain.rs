//! Says why an entity is a hit: in which of its texts the words lie, and where.

use std::ops::Range;

use gazetteer_model::types::Type;
use gazetteer_model::{Aspect, Entity};

use crate::text::chinese::{could_be_sound, initials, is_han, readings};
use crate::text::texts::{Place, texts};
use crate::text::typed::Typed;
use crate::text::words::{Word, fold, halves, other_numbers, typos_allowed};

/// Characters of a long text that are shown, and how many of them come before the first word found.
const SHOWN: usize = 240;
const LEAD: usize = 40;

#[derive(Debug, PartialEq)]
pub struct Match {
    pub place: Place,
    /// The text, or the part of a long one around what was found.
    pub text: String,
    /// In UTF-16 code units, in order, and apart.
    pub highlights: Vec<Range<usize>>,
}

/// A text as it is compared, with the place in the original of each of its characters.
struct Folded {
    characters: Vec<char>,
    origins: Vec<usize>,
}

/// Each word is shown in the weightiest text that has it.
pub fn explain<'a>(
    typed: &str,
    loose: bool,
    entity: &'a Entity,
    of_type: &'a Type,
    aspects: impl IntoIterator<Item = &'a Aspect>,
) -> Vec<Match> {
    let mut left: Vec<Word> = Typed::new(typed).wordings.concat();
    let mut matches = Vec::new();
    for (place, text) in texts(entity, of_type, aspects) {
        if left.is_empty() {
            break;
        }
        let (folded, mut found) = (Folded::of(text), Vec::new());
        left.retain(|word| {
            let spans = folded.find(word, place <= Place::OtherName, loose);
            found.extend(spans.iter().map(|span| folded.origins[span.start]..folded.origins[span.end - 1] + 1));
            spans.is_empty()
        });
        matches.extend(shown(place, text, found));
    }
    matches
}

impl Folded {
    fn of(text: &str) -> Self {
        let fold_one = |(origin, character): (usize, char)| {
            Vec::from_iter(fold(character.encode_utf8(&mut [0; 4])).chars().map(|folded| (folded, origin)))
        };
        let (characters, origins) = text.chars().enumerate().flat_map(fold_one).unzip();
        Self { characters, origins }
    }

    fn occurrences(&self, wanted: &[char]) -> Vec<Range<usize>> {
        let starts = self.characters.windows(wanted.len()).enumerate().filter(|(_, window)| *window == wanted);
        starts.map(|(start, _)| start..start + wanted.len()).collect()
    }

    /// Its words, or its runs of Chinese.
    fn runs(&self, han: bool) -> Vec<Range<usize>> {
        let belongs = |character: &char| character.is_alphanumeric() && is_han(*character) == han;
        let (mut runs, mut start) = (Vec::new(), 0);
        for run in self.characters.chunk_by(|a, b| belongs(a) == belongs(b)) {
            runs.extend(belongs(&run[0]).then_some(start..start + run.len()));
            start += run.len();
        }
        runs
    }

    fn find(&self, word: &Word, is_name: bool, loose: bool) -> Vec<Range<usize>> {
        // In prose, "id" is not marked inside "valid".
        let is_word = |span: &Range<usize>| {
            let beside =
                [span.start.checked_sub(1), Some(span.end)].into_iter().filter_map(|at| self.characters.get(at?));
            is_name || beside.into_iter().all(|character| !character.is_alphanumeric() || is_han(*character))
        };
        let spelled = |text: &String| {
            self.occurrences(&Vec::from_iter(text.chars())).into_iter().filter(is_word).collect::<Vec<_>>()
        };
        let attempts: [&dyn Fn() -> Vec<Range<usize>>; 4] = match word {
            Word::Han(run) => [
                &|| self.occurrences(run),
                &|| run.windows(2).flat_map(|pair| self.occurrences(pair)).collect(),
                &Vec::new,
                &Vec::new,
            ],
            Word::Spelled { whole, parts } => [
                &|| {
                    let apart = halves(whole)
                        .filter(|_| is_name)
                        .flat_map(|halves| ["_", " ", "-"].map(|gap| halves.join(gap)));
                    [whole.clone()].into_iter().chain(apart).flat_map(|text| spelled(&text)).collect()
                },
                &|| parts.iter().chain(&other_numbers(whole)).flat_map(spelled).collect(),
                &|| if is_name { self.sounding(whole) } else { Vec::new() },
                &|| if loose { self.nearly(whole) } else { Vec::new() },
            ],
        };
        attempts.into_iter().map(|attempt| attempt()).find(|spans| !spans.is_empty()).unwrap_or_default()
    }

    fn sounding(&self, typed: &str) -> Vec<Range<usize>> {
        let (in_full, by_initials) = could_be_sound(typed);
        let length = |syllables: &[String]| {
            let spelled =
                (1..=syllables.len()).find(|count| in_full && syllables[..*count].concat().starts_with(typed));
            spelled.or((by_initials && initials(syllables).starts_with(typed)).then_some(typed.len()))
        };
        let within = |run: Range<usize>| {
            let readings = readings(&self.characters[run.clone()]);
            let mut starts = readings
                .iter()
                .flat_map(|syllables| (0..syllables.len()).map(move |start| (start, &syllables[start..])));
            starts.find_map(|(start, rest)| Some(run.start + start..run.start + start + length(rest)?))
        };
        self.runs(true).into_iter().filter_map(within).collect()
    }

    fn nearly(&self, typed: &str) -> Vec<Range<usize>> {
        let is_near = |run: &Range<usize>| {
            let allowed = usize::from(typos_allowed(typed));
            run.len().abs_diff(typed.chars().count()) <= allowed
                && strsim::osa_distance(&String::from_iter(&self.characters[run.clone()]), typed) <= allowed
        };
        self.runs(false).into_iter().filter(is_near).collect()
    }
}

/// `spans` count characters.
fn shown(place: Place, text: &str, mut spans: Vec<Range<usize>>) -> Option<Match> {
    spans.sort_by_key(|span| span.start);
    let first = spans.first()?.start;
    let skipped = if text.chars().count() > SHOWN { first.saturating_sub(LEAD) } else { 0 };
    let characters: Vec<char> = text.chars().skip(skipped).take(SHOWN).collect();
    let units = |at: usize| characters.iter().take(at - skipped).map(|character| character.len_utf16()).sum::<usize>();
    let mut highlights: Vec<Range<usize>> = Vec::new();
    for span in spans.into_iter().map(|span| units(span.start)..units(span.end)).take_while(|span| !span.is_empty()) {
        match highlights.last_mut() {
            Some(last) if span.start <= last.end => last.end = last.end.max(span.end),
            _ => highlights.push(span),
        }
    }
    Some(Match { place, text: String::from_iter(characters), highlights })
}
