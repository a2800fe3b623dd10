//! The one form of a column's statistics, and Hive's.

use bigdecimal::BigDecimal;
use bigdecimal::num_bigint::BigInt;
use chrono::{DateTime, NaiveDate, NaiveDateTime};
use gazetteer_formats::hive::{
    BinaryFigures, BooleanFigures, Decimal, Parameters, RangeFigures, StatisticsData, StringFigures,
};
use gazetteer_formats::thrift::{Binary, Only};
use gazetteer_model::Millis;
use serde::{Deserialize, Serialize};

use crate::names::base_type;

const MOMENT: &str = "%Y-%m-%d %H:%M:%S%.6f";
/// A decimal of Hive's has at most 38 digits.
const DECIMAL_BYTES: usize = 64;
const UNKNOWN: i64 = -1;

/// Which member of Hive's union holds them.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Form {
    Boolean,
    Long,
    Double,
    String,
    Binary,
    Decimal,
    Date,
    Timestamp,
}

impl Form {
    pub fn of_type(type_name: &str) -> Self {
        match base_type(type_name) {
            "boolean" => Self::Boolean,
            "tinyint" | "smallint" | "int" | "bigint" => Self::Long,
            "float" | "double" => Self::Double,
            "string" | "varchar" | "char" => Self::String,
            "decimal" => Self::Decimal,
            "date" => Self::Date,
            "timestamp" | "timestamp_ntz" => Self::Timestamp,
            _ => Self::Binary,
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Figures {
    /// As Spark spells it.
    pub column: String,
    pub type_name: String,
    pub measured_at: Millis,
    pub null_count: Option<i64>,
    pub distinct_count: Option<i64>,
    /// Written as Spark writes them.
    pub minimum: Option<String>,
    pub maximum: Option<String>,
    pub average_length: Option<f64>,
    pub maximum_length: Option<i64>,
    pub true_count: Option<i64>,
    pub false_count: Option<i64>,
    /// None if they came from Spark.
    pub(crate) form: Option<Form>,
    /// They were worked out from those of the table's partitions.
    pub(crate) is_a_sum: bool,
    /// Hive's sketch of the distinct values.
    pub(crate) sketch: Option<Binary>,
    /// What only Spark knows, such as a histogram.
    pub(crate) of_spark: Parameters,
}

fn known(count: i64) -> Option<i64> {
    (count >= 0).then_some(count)
}

fn decimal_text(Decimal { unscaled, scale }: Decimal) -> Option<String> {
    let fits = unscaled.0.len() <= DECIMAL_BYTES && scale.unsigned_abs() < 1_000;
    fits.then(|| BigDecimal::new(BigInt::from_signed_bytes_be(&unscaled.0), scale.into()).to_plain_string())
}

fn decimal(text: &str) -> Option<Decimal> {
    let (unscaled, scale) =
        Some(text).filter(|text| text.len() <= DECIMAL_BYTES)?.parse::<BigDecimal>().ok()?.into_bigint_and_exponent();
    Some(Decimal { unscaled: Binary(unscaled.to_signed_bytes_be()), scale: scale.try_into().ok()? })
}

impl Figures {
    fn of_range<T>(form: Form, range: RangeFigures<T>, text: impl Fn(T) -> Option<String>) -> Self {
        Self {
            form: Some(form),
            null_count: known(range.nulls),
            distinct_count: known(range.distinct),
            minimum: range.low.and_then(&text),
            maximum: range.high.and_then(&text),
            sketch: range.sketch,
            ..Self::default()
        }
    }

    #[must_use]
    pub fn measured(self, measured_at: Millis) -> Self {
        Self { measured_at, ..self }
    }

    fn of_lengths(form: Form, nulls: i64, longest: i64, average: f64) -> Self {
        let average_length = Some(average).filter(|average| average.is_finite() && *average >= 0.0);
        Self {
            form: Some(form),
            null_count: known(nulls),
            maximum_length: known(longest),
            average_length,
            ..Self::default()
        }
    }

    /// None for a member of the union that is not known here.
    pub fn from_hive(column: &str, data: StatisticsData) -> Option<Self> {
        let day = |days: Only<i64>| Some(NaiveDate::from_epoch_days(days.only.try_into().ok()?)?.to_string());
        let moment = |seconds: Only<i64>| Some(DateTime::from_timestamp(seconds.only, 0)?.format(MOMENT).to_string());
        let of_each = [
            data.long.map(|range| Self::of_range(Form::Long, range, |number| Some(number.to_string()))),
            data.double.map(|range| {
                Self::of_range(Form::Double, range, |number| number.is_finite().then(|| format!("{number:?}")))
            }),
            data.decimal.map(|range| Self::of_range(Form::Decimal, range, decimal_text)),
            data.date.map(|range| Self::of_range(Form::Date, range, day)),
            data.timestamp.map(|range| Self::of_range(Form::Timestamp, range, moment)),
            data.binary.map(|BinaryFigures { longest, average, nulls }| {
                Self::of_lengths(Form::Binary, nulls, longest, average)
            }),
            data.string.map(|StringFigures { longest, average, nulls, distinct, sketch }| Self {
                distinct_count: known(distinct),
                sketch,
                ..Self::of_lengths(Form::String, nulls, longest, average)
            }),
            data.boolean.map(|BooleanFigures { trues, falses, nulls }| Self {
                form: Some(Form::Boolean),
                null_count: known(nulls),
                true_count: known(trues),
                false_count: known(falses),
                distinct_count: known(trues).zip(known(falses)).map(|(trues, falses)| trues.min(1) + falses.min(1)),
                ..Self::default()
            }),
        ];
        Some(Self { column: column.to_owned(), ..of_each.into_iter().flatten().next()? })
    }

    fn range<T>(&self, parse: impl Fn(&str) -> Option<T>) -> Option<RangeFigures<T>> {
        Some(RangeFigures {
            low: self.minimum.as_deref().and_then(&parse),
            high: self.maximum.as_deref().and_then(&parse),
            nulls: self.null_count.unwrap_or(UNKNOWN),
            distinct: self.distinct_count.unwrap_or(UNKNOWN),
            sketch: self.sketch.clone(),
        })
    }

    /// Spark does not count a boolean's values, and Trino takes counts that are unknown for zero.
    pub fn suit_hive(&self) -> bool {
        Form::of_type(&self.type_name) != Form::Boolean || self.true_count.or(self.false_count).is_some()
    }

    pub fn to_hive(&self) -> StatisticsData {
        let [nulls, distinct, longest, trues, falses] =
            [self.null_count, self.distinct_count, self.maximum_length, self.true_count, self.false_count]
                .map(|count| count.unwrap_or(UNKNOWN));
        let (average, mut data) = (self.average_length.unwrap_or(0.0), StatisticsData::default());
        let seconds =
            |text: &str| Some(NaiveDateTime::parse_from_str(text, "%Y-%m-%d %H:%M:%S%.f").ok()?.and_utc().timestamp());
        match self.form.unwrap_or_else(|| Form::of_type(&self.type_name)) {
            Form::Boolean => data.boolean = Some(BooleanFigures { trues, falses, nulls }),
            Form::Long => data.long = self.range(|text| text.parse().ok()),
            Form::Double => data.double = self.range(|text| text.parse().ok()),
            Form::String => {
                data.string = Some(StringFigures { longest, average, nulls, distinct, sketch: self.sketch.clone() })
            }
            Form::Binary => data.binary = Some(BinaryFigures { longest, average, nulls }),
            Form::Decimal => data.decimal = self.range(decimal),
            Form::Date => {
                data.date =
                    self.range(|text| Some(Only { only: text.parse::<NaiveDate>().ok()?.to_epoch_days().into() }))
            }
            // Clients before Hive 4 fail on the member for timestamps.
            Form::Timestamp if self.form.is_none() => data.long = self.range(seconds),
            Form::Timestamp => data.timestamp = self.range(|text| seconds(text).map(|only| Only { only })),
        }
        data
    }
}
