//! Where a source is, and who to be there. No message and no `Display` holds the password.

use std::fmt;
use std::path::{Path, PathBuf};

use gazetteer_model::{ErrorCode, Fault, excerpt, say};
use percent_encoding::percent_decode_str;
use url::Url;

use crate::{SOURCES, Source};

const LENGTH: usize = 2_000;
const SQLITE_FILES: [&str; 3] = [".db", ".sqlite", ".sqlite3"];

#[derive(Clone)]
pub struct Address {
    pub(crate) source: &'static dyn Source,
    shown: String,
    pub place: Place,
    pub(crate) user: String,
    pub password: Option<String>,
    pub(crate) database: Option<String>,
    /// As PostgreSQL's `sslmode`.
    pub(crate) tls: Tls,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Place {
    Host { name: String, port: u16 },
    File(PathBuf),
}

#[derive(Clone, Copy)]
pub(crate) enum Tls {
    Off,
    IfOffered,
    Required,
    Verified,
}

fn invalid(message: impl Into<String>) -> Fault {
    Fault::new(ErrorCode::InvalidValue, message)
}

fn is_sqlite_file(text: &str) -> bool {
    SQLITE_FILES.iter().any(|end| text.to_lowercase().ends_with(end))
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

impl Address {
    /// Whether the text is meant as one, rightly written or not.
    pub fn is_meant(text: &str) -> bool {
        text.contains("://")
            || text.to_lowercase().contains("password=")
            || text.split_once('@').is_some_and(|(user, _)| user.get(2..).is_some_and(|rest| rest.contains(':')))
            || text.starts_with("sqlite:")
            || is_sqlite_file(text)
    }

    pub fn parse(text: &str) -> Result<Self, Fault> {
        let text = text.trim();
        let text = text.strip_prefix("jdbc:").unwrap_or(text);
        if text.len() > LENGTH {
            return Err(Fault::over_limit(say!("the address's length"), text.len(), LENGTH));
        }
        let (scheme, rest) = match text.split_once("://") {
            Some((scheme, rest)) => (scheme.split('+').next().unwrap_or_default().to_lowercase(), rest),
            None if text.starts_with("sqlite:") || is_sqlite_file(text) => {
                ("sqlite".into(), text.strip_prefix("sqlite:").unwrap_or(text))
            }
            None => (String::new(), text),
        };
        let source =
            SOURCES.into_iter().find(|source| source.schemes().contains(&scheme.as_str())).ok_or_else(|| {
                let known = Vec::from_iter(SOURCES.iter().flat_map(|source| source.schemes()).copied()).join(", ");
                invalid(say!("write the address as postgres://user@host/database; it may start with {known}"))
            })?;
        let file = Self {
            source,
            shown: format!("{scheme}://{rest}"),
            place: Place::File(rest.into()),
            user: String::new(),
            password: None,
            database: None,
            tls: Tls::Off,
        };
        source.usual_port().map_or(Ok(file.clone()), |port| file.on_host(port))
    }

    fn on_host(self, usual_port: u16) -> Result<Self, Fault> {
        let malformed = || {
            invalid(say!(
                "the address is malformed; write it as postgres://user@host:5432/database, and @ / # ? in a password as %40 %2F %23 %3F"
            ))
        };
        let mut url = Url::parse(&self.shown).map_err(|_| malformed())?;
        // What follows an unescaped / ? or # in a password would be shown as part of the address.
        if url.fragment().is_some()
            || url.path().contains(['@', ';', '&', '='])
            || url.query().is_some_and(|query| query.contains('@'))
        {
            return Err(malformed());
        }
        let name = url.host_str().filter(|host| !host.is_empty() && !host.contains('%')).ok_or_else(malformed)?;
        let place =
            Place::Host { name: name.trim_matches(['[', ']']).to_lowercase(), port: url.port().unwrap_or(usual_port) };
        let mut tls = Tls::IfOffered;
        for (option, value) in url.query_pairs() {
            tls = match (&*option.to_lowercase().replace(['-', '_'], ""), &*value.to_lowercase()) {
                ("sslmode", "disable" | "disabled") => Tls::Off,
                ("sslmode", "prefer" | "preferred") => Tls::IfOffered,
                ("sslmode", "require" | "required") => Tls::Required,
                ("sslmode", "verify-full" | "verify_identity") => Tls::Verified,
                _ => {
                    let option = excerpt(&option);
                    return Err(invalid(say!(
                        "the address's option {option} is not as we take it; it may have sslmode=disable, prefer, require or verify-full"
                    )));
                }
            };
        }
        if url.username().is_empty() {
            return Err(invalid(say!("the address names no user; write one before the host, as in reader@host")));
        }
        let password = url.password().map(decoded);
        url.set_password(None).map_err(|()| malformed())?;
        let database = Some(decoded(url.path().trim_matches('/'))).filter(|name| !name.is_empty());
        Ok(Self { place, user: decoded(url.username()), password, database, tls, shown: url.into(), ..self })
    }

    /// What its system is called, unless someone says otherwise.
    pub fn system_name(&self) -> String {
        match &self.place {
            Place::Host { name, port } if Some(*port) == self.source.usual_port() => name.clone(),
            Place::Host { name, port } => format!("{name}:{port}"),
            Place::File(path) => path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        }
    }

    /// Empty for a file.
    pub(crate) fn host(&self) -> (&str, u16) {
        if let Place::Host { name, port } = &self.place { (name, *port) } else { ("", 0) }
    }

    /// Empty for a host.
    pub(crate) fn file(&self) -> &Path {
        if let Place::File(path) = &self.place { path } else { Path::new("") }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.shown)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_password_is_kept_apart() {
        let address =
            Address::parse(" jdbc:postgresql://re%40der:p%40ss@DB.example.com/%E5%BA%93?sslmode=require").unwrap();
        assert_eq!(address.to_string(), "postgresql://re%40der@DB.example.com/%E5%BA%93?sslmode=require");
        assert_eq!((address.user.as_str(), address.password.as_deref()), ("re@der", Some("p@ss")));
        assert_eq!((address.system_name().as_str(), address.database.as_deref()), ("db.example.com", Some("库")));
        assert_eq!(Address::parse("data/Shop.SQLite").unwrap().system_name(), "Shop");
    }

    #[test]
    fn no_refusal_repeats_a_password() {
        let addresses = [
            "oracle://u:hunter2@h/d",
            "reader:hunter2@h/d",
            "mysql://u:hunter2#x@h/d",
            "mysql://u:12/hunter2@h/d",
            "mysql://u:12?hunter2@h/d",
            "postgres://u@h/d?password=hunter2",
            "postgres://u:hunter2@h/d?host=elsewhere",
            "postgres://u:hunter2@%2Ftmp/d",
            "postgres://u@h/d;password=hunter2",
            "postgres:/u:hunter2@h/d",
            "host=h password=hunter2",
        ];
        for address in addresses {
            assert!(
                Address::is_meant(address)
                    && Address::parse(address).is_err_and(|fault| !fault.message.contains("hunter2")),
                "{address}"
            );
        }
    }
}
