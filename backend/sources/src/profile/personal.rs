//! Tells personal data from its form.

use std::sync::LazyLock;

use chrono::NaiveDate;
use gazetteer_model::ValueKind;
use regex::Regex;

type Recognises = fn(&str) -> bool;

/// A resident's number comes before a card's, which one in ten would pass for.
const KINDS: [(ValueKind, Recognises); 4] = [
    (ValueKind::Email, is_email),
    (ValueKind::ChineseResidentId, is_resident_id),
    (ValueKind::CardNumber, is_card_number),
    (ValueKind::Phone, is_phone),
];

/// That of four in five of the values that are not blank.
pub(super) fn kind_of_most<'a>(values: &[&'a str]) -> Option<ValueKind> {
    // A column of numbers that has a null is often one of floats.
    let whole = |value: &&'a str| {
        value
            .split_once('.')
            .filter(|(_, rest)| rest.bytes().all(|digit| digit == b'0'))
            .map_or(*value, |(whole, _)| whole)
            .trim()
    };
    let filled = Vec::from_iter(values.iter().map(whole).filter(|value| !value.is_empty()));
    let fitting = |fits: fn(&str) -> bool| filled.iter().filter(|value| fits(value)).count();
    KINDS
        .into_iter()
        .find(|(_, fits)| !filled.is_empty() && fitting(*fits) * 5 >= filled.len() * 4)
        .map(|(kind, _)| kind)
}

pub(crate) fn kind_of_any(values: &[&str]) -> Option<ValueKind> {
    values.iter().find_map(|value| kind_of_most(&[value]))
}

fn is_email(text: &str) -> bool {
    static FORM: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^[^@ ,;:/]+@([[:alnum:]-]+\.)+[[:alpha:]]{2,}$").expect("it is valid"));
    FORM.is_match(text)
}

/// A bare run of digits counts only as a Chinese mobile number: any other could be an id or a time.
fn is_phone(text: &str) -> bool {
    const FORMS: [&str; 4] = [
        r"(86[- ]?)?1[3-9]#[- ]?#{4}[- ]?#{4}",
        r"(0#{2,3}[- ]|\(0#{2,3}\) ?)#{3,4}[- ]?#{4}",
        r"\+[1-9]([-. ()]{0,2}#){7,14}",
        r"(1[-. ])?(\(#{3}\) ?|#{3}[-. ])#{3}[-. ]#{4}",
    ];
    static FORM: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&format!("^({})$", FORMS.join("|").replace('#', "[0-9]"))).expect("it is valid"));
    FORM.is_match(text)
}

/// By its length, the first digits that card networks have, and Luhn's check.
fn is_card_number(text: &str) -> bool {
    let digits: Option<Vec<u32>> =
        text.chars().filter(|one| !" -".contains(*one)).map(|one| one.to_digit(10)).collect();
    let weighed = |(place, digit): (usize, &u32)| if place % 2 == 1 { digit * 2 % 10 + digit * 2 / 10 } else { *digit };
    digits.is_some_and(|digits| {
        (13..=19).contains(&digits.len())
            && (2..=6).contains(&digits[0])
            && digits.iter().rev().enumerate().map(weighed).sum::<u32>().is_multiple_of(10)
    })
}

/// GB 11643: a region, a date of birth, a serial number, and a check by ISO 7064 MOD 11-2.
fn is_resident_id(text: &str) -> bool {
    let digit = |(place, one): (usize, char)| one.to_digit(10).or((place == 17 && "xX".contains(one)).then_some(10));
    let check = || text.chars().enumerate().map(digit).try_fold(0, |sum, digit| Some((sum * 2 + digit?) % 11));
    text.len() == 18 && check() == Some(1) && NaiveDate::parse_from_str(&text[6..14], "%Y%m%d").is_ok()
}

#[cfg(test)]
mod tests {
    use ValueKind::*;

    use super::*;

    #[test]
    fn each_kind_is_told_from_what_only_resembles_it() {
        let cases: [(Option<ValueKind>, &[&str]); 5] = [
            (Some(Email), &["li.na+tea@mail.example.cn"]),
            (Some(Phone), &["13800138000", "+86 138-0013-8000", "010-55550100", "(202) 555-0100", "+44 20 7946 0000"]),
            (Some(CardNumber), &["4111 1111 1111 1111", "378282246310005"]),
            (Some(ChineseResidentId), &["11010519491231002X", "11010519491231002x"]),
            (
                None,
                &["110105194912310021", "4111111111111112", "1766620800", "1766620800000", "2026-12-25", "a@b", " "],
            ),
        ];
        for (kind, values) in cases {
            values.iter().for_each(|value| assert_eq!(kind_of_most(&[value]), kind, "{value}"));
        }
    }

    #[test]
    fn a_few_stray_values_do_not_decide() {
        let mail = "a@example.com";
        assert_eq!(kind_of_most(&[mail, mail, mail, mail, "none", ""]), Some(Email));
        assert_eq!(kind_of_most(&[mail, "call back", "done"]), None);
    }
}
