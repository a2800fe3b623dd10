//! Atlas's classifications.

use chrono::{FixedOffset, NaiveDateTime, TimeZone};
use gazetteer_model::types::{Category, TypeSystem};
use gazetteer_model::{ErrorCode, Fault, Millis, Period, TagWrite, excerpt, say};
use serde::Deserialize;

use super::null_as_default;
use super::values::{Attributes, convert_values};

pub(super) const TIME_FORM: &str = "%Y/%m/%d %H:%M:%S";

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Classification {
    pub type_name: String,
    #[serde(default, deserialize_with = "null_as_default")]
    pub(super) attributes: Attributes,
    /// The source. It differs from the holder on a propagated copy.
    pub entity_guid: Option<String>,
    pub(super) propagate: Option<bool>,
    pub(super) remove_propagations_on_entity_delete: Option<bool>,
    pub(super) validity_periods: Option<Vec<TimeBoundary>>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TimeBoundary {
    start_time: Option<String>,
    end_time: Option<String>,
    time_zone: Option<String>,
}

impl Classification {
    /// With Atlas's defaults. Its routes let a tag propagate unless it says otherwise, and its imports and hooks do not.
    pub fn new_tag(self, types: &TypeSystem, propagates: bool, warnings: &mut Vec<String>) -> Result<TagWrite, Fault> {
        let said = self.edit(types, warnings)?;
        Ok(TagWrite {
            propagate: said.propagate.or(Some(propagates)),
            keep: said.keep.or(Some(true)),
            validity: Some(said.validity.unwrap_or_default()),
            ..said
        })
    }

    /// What it leaves out stays.
    pub fn edit(self, types: &TypeSystem, warnings: &mut Vec<String>) -> Result<TagWrite, Fault> {
        let tag_type = types.require(&self.type_name, Category::Classification)?;
        let validity = self.validity_periods.map(|periods| periods.into_iter().map(TimeBoundary::convert).collect());
        Ok(TagWrite {
            values: convert_values(types, tag_type, self.attributes, warnings),
            type_name: self.type_name,
            propagate: self.propagate,
            keep: self.remove_propagations_on_entity_delete.map(|removes| !removes),
            validity: validity.transpose()?,
        })
    }
}

impl TimeBoundary {
    fn convert(self) -> Result<Period, Fault> {
        let time_zone = self.time_zone.filter(|zone| !zone.is_empty());
        let zone = time_zone.as_deref().unwrap_or("UTC");
        let read = |text: Option<String>| {
            let invalid = |text: &str| {
                let message = say!(
                    "\"{}\" in {} is not a time such as 2026/03/01 08:30:00 in Asia/Shanghai",
                    excerpt(text),
                    excerpt(zone)
                );
                Fault::new(ErrorCode::InvalidValue, message)
            };
            text.filter(|text| !text.is_empty())
                .map(|text| instant(&text, zone).ok_or_else(|| invalid(&text)))
                .transpose()
        };
        Ok(Period { start: read(self.start_time)?, end: read(self.end_time)?, time_zone })
    }
}

/// Java names a zone by its place, or as `GMT+08:00`.
fn instant(text: &str, zone: &str) -> Option<Millis> {
    let local = NaiveDateTime::parse_from_str(text, TIME_FORM).ok()?;
    match zone.parse::<chrono_tz::Tz>() {
        Ok(place) => Some(place.from_local_datetime(&local).earliest()?.timestamp_millis()),
        Err(_) => Some(
            zone.strip_prefix("GMT")?
                .parse::<FixedOffset>()
                .ok()?
                .from_local_datetime(&local)
                .single()?
                .timestamp_millis(),
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_read_in_its_zone() {
        let midnight_utc = Some(1_772_323_200_000);
        assert_eq!(instant("2026/03/01 00:00:00", "GMT"), midnight_utc);
        assert_eq!(instant("2026/03/01 08:00:00", "Asia/Shanghai"), midnight_utc);
        assert_eq!(instant("2026/03/01 08:00:00", "GMT+08:00"), midnight_utc);
        assert_eq!(instant("2026/03/01 08:00:00", "Atlantis"), None);
    }
}
