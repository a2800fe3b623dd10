//! What lets Chinese be typed in either script, or by its sound.

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use ferrous_opencc::OpenCC;
use ferrous_opencc::config::BuiltinConfig;
use pinyin::ToPinyin;

/// Characters of a name whose sound is kept.
const SOUNDED: usize = 16;
/// Readings that the library puts second, and that names of data often mean: 银行, 重复, 调度, 会计.
const OTHER_READINGS: [(char, &str); 9] = [
    ('行', "hang"),
    ('长', "chang"),
    ('重', "chong"),
    ('率', "lv"),
    ('调', "tiao"),
    ('还', "huan"),
    ('会', "kuai"),
    ('乐', "yue"),
    ('便', "pian"),
];

static SCRIPT: LazyLock<OpenCC> = LazyLock::new(|| OpenCC::from_config(BuiltinConfig::T2s).expect("it is built in"));
const COMMON: Range<usize> = 0x4e00..0xa000;
/// A conversion costs far more than a look-up, and indexing makes one for every character.
static SIMPLIFIED: [OnceLock<char>; COMMON.end - COMMON.start] = [const { OnceLock::new() }; _];
static TAIWAN: LazyLock<OpenCC> = LazyLock::new(|| OpenCC::from_config(BuiltinConfig::Tw2sp).expect("it is built in"));

/// Kana count too, since they have no spaces either.
pub(crate) fn is_han(character: char) -> bool {
    matches!(character, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{323af}')
}

/// One character at a time, so that a word folds alike wherever it stands.
pub(crate) fn simplified(character: char) -> char {
    // Taiwan writes accounts and bills with 帳, and the mainland with 账.
    let convert =
        || SCRIPT.convert(character.encode_utf8(&mut [0; 4])).replace('帐', "账").chars().next().unwrap_or(character);
    match SIMPLIFIED.get((character as usize).wrapping_sub(COMMON.start)) {
        Some(known) => *known.get_or_init(convert),
        None if is_han(character) => convert(),
        None => character,
    }
}

/// Traditional text in the mainland's own words, where they differ: 資料庫 is 数据库.
pub(crate) fn in_mainland_words(text: &str) -> Option<String> {
    let by_character: String = text.chars().map(simplified).collect();
    (by_character != text).then(|| TAIWAN.convert(text)).filter(|reworded| *reworded != by_character)
}

/// The ways to say a run of characters, each as its syllables. It ends where a character has no reading.
pub(crate) fn readings(run: &[char]) -> Vec<Vec<String>> {
    let say = |other: bool| -> Vec<String> {
        let syllable = |character: &char| {
            let second = OTHER_READINGS.iter().find(|(known, _)| other && known == character).map(|(_, sound)| *sound);
            Some(second.or_else(|| Some(character.to_pinyin()?.plain()))?.replace('ü', "v"))
        };
        run.iter().take(SOUNDED).map_while(syllable).collect()
    };
    let mut readings = vec![say(false), say(true)];
    readings.dedup();
    readings
}

pub(crate) fn initials(syllables: &[String]) -> String {
    syllables.iter().filter_map(|syllable| syllable.chars().next()).collect()
}

/// Whether typed letters are enough to be taken for pinyin in full, and for initials.
pub(crate) fn could_be_sound(typed: &str) -> (bool, bool) {
    let is_letters = typed.bytes().all(|byte| byte.is_ascii_lowercase());
    (is_letters && typed.len() >= 4, is_letters && typed.len() >= 2)
}
