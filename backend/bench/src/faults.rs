//! The long form of the test in which servers and their database crash.

use gazetteer_testing::{OwnPostgres, survive_crashes};

use crate::Options;
use crate::measure::{duration, figure, heading};

pub fn crashes(options: &Options) {
    heading(&format!("{} kills beside 16 writers, with the seed {}", options.kills, options.seed));
    let mut postgres = options.postgres.then(OwnPostgres::start);
    let survived = duration("All", || survive_crashes(&options.binary, postgres.as_mut(), options.kills, options.seed));
    figure("Crashes of PostgreSQL", survived.database_crashes.to_string());
    figure("Acknowledged writes, all present on each server", survived.acknowledged.to_string());
    figure("Read back at once", survived.read_back.to_string());
    figure(
        "Writes with an error or no answer; made whole",
        format!("{}; {}", survived.in_doubt.0, survived.in_doubt.1),
    );
}
