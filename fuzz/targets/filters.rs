//! The grammar of the metastore's filters. It is private, and its crate would bring in the database, so its file is
//! compiled here. `zh-CN.toml` is a link to that crate's for the same reason.
#![no_main]

#[path = "../../backend/hive/src/filter/syntax.rs"]
mod syntax;

use gazetteer_model::Error;
use libfuzzer_sys::fuzz_target;

use self::syntax::{Filter, parse};

/// Under the grammar's limit, so that one more pair fits.
const BRACKETS: usize = 60;

fuzz_target!(|text: &str| {
    match parse(text) {
        Ok(filter) if !text.trim().is_empty() && text.matches('(').count() < BRACKETS => {
            let alone = || Filter::All(vec![parse(text).unwrap()]);
            assert_eq!(parse(&format!("({text})or({text})")).unwrap(), Filter::Any(vec![alone(), alone()]));
            assert_eq!(parse(&format!(" {text}\n")).unwrap(), filter);
        }
        Ok(_) => {}
        Err(error) => assert!(matches!(error, Error::Refused(_))),
    }
});
