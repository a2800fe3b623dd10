//! A value as bytes that sort as the values do: its kind, its comparable form, a zero, and marks of what that lost.

use bigdecimal::{BigDecimal, Signed};
use gazetteer_model::types::{DataType, Primitive};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use crate::text::fold;

/// Bytes of a text that the index keeps. Tests on a longer one are settled by its row.
pub(crate) const KEPT: usize = 256;
const WHOLE: u8 = 0;
const CUT: u8 = 1;
/// Makes every exponent four digits long.
const EXPONENT_BIAS: i64 = 5_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    // Zero is the term that says that there is a value.
    Boolean = 1,
    Number,
    Date,
    Text,
    /// A struct or a map.
    Object,
}

impl Kind {
    /// An array is of the kind of its items.
    pub fn of(data_type: &DataType) -> Self {
        match data_type {
            DataType::Primitive(Primitive::Boolean) => Self::Boolean,
            DataType::Primitive(Primitive::Date) => Self::Date,
            DataType::Primitive(Primitive::String) | DataType::Enum(_) | DataType::Reference(_) => Self::Text,
            DataType::Primitive(_) => Self::Number,
            DataType::Array(element) => Self::of(element),
            DataType::Struct(_) | DataType::Map(..) => Self::Object,
        }
    }

    /// `None` when the value is not of this kind. The result holds no zero byte.
    pub fn comparable(self, value: &Value) -> Option<String> {
        match (self, value) {
            (Self::Text, Value::String(text)) if text.contains('\0') => Some(fold(text).replace('\0', "\u{1}")),
            (Self::Text, Value::String(text)) => Some(fold(text)),
            (Self::Text, Value::Number(_) | Value::Bool(_)) | (Self::Boolean, Value::Bool(_)) => {
                Some(value.to_string())
            }
            (Self::Boolean, Value::String(text)) => Some(text.trim().to_lowercase().parse::<bool>().ok()?.to_string()),
            (Self::Date, _) => Some(whole_number(gazetteer_model::value::millis(value)?)),
            (Self::Number, Value::Number(number)) => {
                number.as_i64().map(whole_number).or_else(|| decimal(&number.to_string()))
            }
            (Self::Number, Value::String(text)) => decimal(text.trim()),
            (Self::Object, Value::Object(_)) => Some(String::new()),
            _ => None,
        }
    }
}

fn whole_number(number: i64) -> String {
    let digits = number.unsigned_abs().to_string();
    sortable(number < 0, &digits, digits.len() as i64)
}

fn decimal(text: &str) -> Option<String> {
    let is_numeral = text.len() < EXPONENT_BIAS as usize && text.parse::<f64>().is_ok();
    let (whole, scale) = is_numeral.then(|| text.parse::<BigDecimal>().ok())??.into_bigint_and_exponent();
    let digits = whole.magnitude().to_string();
    let exponent =
        (digits.len() as i64).checked_sub(scale).filter(|exponent| exponent.unsigned_abs() < EXPONENT_BIAS as u64)?;
    Some(sortable(whole.is_negative(), &digits, exponent))
}

fn complement(digits: &str) -> String {
    digits.bytes().map(|digit| char::from(b'9' - digit + b'0')).collect()
}

/// For the number 0.`digits` times ten to the `exponent`.
fn sortable(negative: bool, digits: &str, exponent: i64) -> String {
    match digits.trim_end_matches('0') {
        "" => "2".to_owned(),
        digits if negative => format!("1{}~", complement(&format!("{:04}{digits}", exponent + EXPONENT_BIAS))),
        digits => format!("3{:04}{digits}", exponent + EXPONENT_BIAS),
    }
}

/// Two are equal only if their values are, letter case included.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Encoded<Bytes = Vec<u8>>(pub Bytes);

impl Encoded {
    /// Of a text, it keeps `kept` bytes.
    pub fn new(kind: Kind, value: &Value, kept: usize) -> Option<Self> {
        let comparable = kind.comparable(value)?;
        let length = if kind == Kind::Text { comparable.len().min(kept) } else { comparable.len() };
        let is_cut = length < comparable.len();
        let mut bytes = Vec::with_capacity(length + 11);
        bytes.push(kind as u8);
        bytes.extend_from_slice(&comparable.as_bytes()[..length]);
        bytes.extend([0, if is_cut { CUT } else { WHOLE }]);
        match value {
            Value::String(text) if kind == Kind::Text && (is_cut || *text != comparable) => {
                bytes.extend(xxh3_64(text.as_bytes()).to_be_bytes());
            }
            Value::Object(_) => bytes.extend(xxh3_64(value.to_string().as_bytes()).to_be_bytes()),
            _ => {}
        }
        Some(Self(bytes))
    }
}

impl<Bytes: AsRef<[u8]>> Encoded<Bytes> {
    pub fn borrowed(&self) -> Encoded<&[u8]> {
        Encoded(self.0.as_ref())
    }

    /// The kind and the comparable form.
    pub fn sortable(&self) -> &[u8] {
        self.0.as_ref().split(|byte| *byte == 0).next().unwrap_or_default()
    }

    /// What sorts it, whether it came from the index or from a row.
    pub fn place(&self) -> &[u8] {
        let sortable = self.sortable();
        &sortable[..if sortable.first() == Some(&(Kind::Text as u8)) {
            sortable.len().min(1 + KEPT)
        } else {
            sortable.len()
        }]
    }

    pub fn is_cut(&self) -> bool {
        self.0.as_ref().get(self.sortable().len() + 1) == Some(&CUT)
    }

    pub fn number(&self) -> Option<BigDecimal> {
        let text = str::from_utf8(self.sortable().strip_prefix(&[Kind::Number as u8])?).ok()?;
        let (sign, rest) = match text.split_at_checked(1)? {
            ("1", rest) => ("-", complement(rest.trim_end_matches('~'))),
            ("3", rest) => ("", rest.to_owned()),
            _ => return Some(BigDecimal::default()),
        };
        let (exponent, digits) = rest.split_at_checked(4)?;
        format!("{sign}0.{digits}e{}", exponent.parse::<i64>().ok()? - EXPONENT_BIAS).parse().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_as_their_values_do_and_come_back_exact() {
        let rising = "-1e300 -9223372036854775808 -10 -9.5 -9 -0.011 -0.01 0 1e-300 0.5 1 1.05 9 10 9007199254740992 9007199254740993 1e999";
        let encoded: Vec<Encoded> =
            rising.split(' ').map(|text| Encoded::new(Kind::Number, &text.into(), KEPT).unwrap()).collect();
        assert!(encoded.is_sorted_by(|a, b| a < b));
        for (text, encoded) in rising.split(' ').zip(&encoded) {
            assert_eq!(encoded.number(), text.parse().ok());
        }
        assert_eq!(Kind::Number.comparable(&(-120).into()), Kind::Number.comparable(&"-1.20e2".into()));
    }

    #[test]
    fn an_exponent_beyond_all_stored_numbers_is_no_number() {
        for text in ["1e5000", "1e-9223372036854775807", "1e9223372036854775807", "inf", "1_0"] {
            assert_eq!(Kind::Number.comparable(&text.into()), None, "{text}");
        }
    }
}
