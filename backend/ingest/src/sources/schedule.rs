//! When a source is crawled.

use chrono::DateTime;
use chrono_tz::Tz;
use croner::Cron;
use gazetteer_model::{ErrorCode, Fault, Millis, excerpt, say};
use serde::{Deserialize, Serialize};

const LENGTH: usize = 200;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Schedule {
    pub cron: String,
    pub time_zone: String,
}

impl Schedule {
    pub fn next_after(&self, time: Millis) -> Result<Millis, Fault> {
        let invalid = |field, message: String| Fault::new(ErrorCode::InvalidValue, message).under(field);
        let zone: Tz = self.time_zone.parse().map_err(|_| {
            invalid(
                "timeZone",
                say!("there is no time zone \"{}\"; name one such as Asia/Shanghai or UTC", excerpt(&self.time_zone)),
            )
        })?;
        let not_cron = |cause: &dyn std::fmt::Display| {
            invalid(
                "cron",
                say!(
                    "\"{}\" gives no time ({cause}); write minute, hour, day, month and weekday, as in 30 2 * * *",
                    excerpt(&self.cron)
                ),
            )
        };
        if self.cron.len() > LENGTH {
            return Err(Fault::over_limit(say!("the schedule's length"), self.cron.len(), LENGTH).under("cron"));
        }
        let cron: Cron = self.cron.parse().map_err(|cause| not_cron(&cause))?;
        let from = DateTime::from_timestamp(time.div_euclid(1_000), 0).unwrap_or_default().with_timezone(&zone);
        Ok(cron.find_next_occurrence(&from, false).map_err(|cause| not_cron(&cause))?.timestamp_millis())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn next(cron: &str, time_zone: &str, after: &str) -> Result<String, Fault> {
        let schedule = Schedule { cron: cron.into(), time_zone: time_zone.into() };
        let next = schedule.next_after(DateTime::parse_from_rfc3339(after).unwrap().timestamp_millis())?;
        Ok(DateTime::from_timestamp_millis(next).unwrap().format("%m-%d %H:%M").to_string())
    }

    #[test]
    fn a_time_of_day_comes_once_a_day_in_its_zone_when_clocks_change_too() {
        assert_eq!(next("30 2 * * *", "Asia/Shanghai", "2026-03-01T00:00:00Z").unwrap(), "03-01 18:30");
        assert_eq!(next("30 2 * * *", "Europe/Berlin", "2026-03-28T12:00:00Z").unwrap(), "03-29 01:00");
        assert_eq!(next("30 2 * * *", "Europe/Berlin", "2026-10-24T12:00:00Z").unwrap(), "10-25 00:30");
        assert_eq!(next("30 2 * * *", "Europe/Berlin", "2026-10-25T00:30:00.4Z").unwrap(), "10-26 01:30");
    }

    #[test]
    fn what_gives_no_time_is_refused() {
        for (cron, zone, field) in
            [("daily", "UTC", "cron"), ("0 0 30 2 *", "UTC", "cron"), ("0 0 * * *", "Beijing", "timeZone")]
        {
            assert_eq!(next(cron, zone, "2026-03-01T00:00:00Z").unwrap_err().path, [field]);
        }
    }
}
