//! The languages that messages are in, and the tags under which names and descriptions are translated.

use crate::{ErrorCode, Fault, excerpt, say};

const LENGTH: usize = 35;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    English,
    #[serde(rename = "zh-CN")]
    Chinese,
}

tokio::task_local! {
    static READERS: Language;
}

impl Language {
    /// The one that `say!` uses. Work that moves to another task or thread must take it along.
    pub fn current() -> Self {
        READERS.try_get().unwrap_or_default()
    }

    pub fn of_tag(tag: &str) -> Option<Self> {
        match tag.split(['-', '_']).next()?.to_lowercase().as_str() {
            "en" => Some(Self::English),
            "zh" => Some(Self::Chinese),
            _ => None,
        }
    }

    pub fn speak<F: Future>(self, work: F) -> impl Future<Output = F::Output> {
        READERS.scope(self, work)
    }

    pub fn speak_now<T>(self, work: impl FnOnce() -> T) -> T {
        READERS.sync_scope(self, work)
    }
}

/// The tag in its usual spelling: `zh_cn` becomes `zh-CN`.
pub fn language_tag(given: &str) -> Result<String, Fault> {
    let parts: Vec<&str> = given.trim().split(['-', '_']).collect();
    let is_language = (2..=3).contains(&parts[0].len()) && parts[0].bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_part = |part: &&str| (2..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if !is_language || !parts.iter().all(is_part) || given.len() > LENGTH {
        let message = say!("\"{}\" is not a language tag, such as en or zh-CN", excerpt(given));
        return Err(Fault::new(ErrorCode::InvalidValue, message));
    }
    let spelled = |(index, part): (usize, &&str)| match (index, part.len()) {
        (1.., 2) => part.to_uppercase(),
        (1.., 4) => part[..1].to_uppercase() + &part[1..].to_lowercase(),
        _ => part.to_lowercase(),
    };
    Ok(parts.iter().enumerate().map(spelled).collect::<Vec<_>>().join("-"))
}

/// The text for that tag, or else for another of the same language.
pub fn translated<'a>(texts: &'a crate::Values, tag: &str) -> Option<&'a str> {
    let same_language = || texts.iter().find(|(other, _)| other.split('-').next() == tag.split('-').next());
    texts.get(tag).or_else(|| Some(same_language()?.1))?.as_str()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_take_one_spelling() {
        assert_eq!(["EN", "zh_cn", "zh-hant-tw"].map(|tag| language_tag(tag).unwrap()), ["en", "zh-CN", "zh-Hant-TW"]);
        assert!(["", "Chinese", "中文", "en-"].iter().all(|tag| language_tag(tag).is_err()));
    }
}
