//! Where a source is, and who to be there. No message and no `Display` holds the password.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use gazetteer_model::{ErrorCode, Fault, excerpt, say};
use percent_encoding::percent_decode_str;
use url::{Url, form_urlencoded};

use crate::{SOURCES, Source};

const LENGTH: usize = 2_000;
const SQLITE_FILES: [&str; 3] = [".db", ".sqlite", ".sqlite3"];
/// MySQL's words for PostgreSQL's.
const SYNONYMS: [(&str, &str); 4] =
    [("disabled", "disable"), ("preferred", "prefer"), ("required", "require"), ("verify_identity", "verify-full")];
pub(crate) const SSL_MODE: Setting = Setting("sslmode", &["prefer", "disable", "require", "verify-full"]);
pub(crate) const ENCODING: Setting = Setting("encoding", &[]);

#[derive(Clone)]
pub struct Address {
    pub(crate) source: &'static dyn Source,
    shown: String,
    /// As it is written.
    pub(crate) place: Place,
    /// All that it leads to.
    pub places: Vec<Place>,
    /// Empty if it names none.
    pub(crate) user: String,
    pub password: Option<String>,
    /// What follows the host: a database, or a prefix.
    pub(crate) path: Option<String>,
    options: BTreeMap<&'static str, String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Place {
    Host { name: String, port: u16 },
    File(PathBuf),
    Folder(PathBuf),
}

/// What the addresses of a kind of source name.
#[derive(Clone, Copy)]
pub(crate) enum Form {
    File,
    Folder,
    Host { usual_port: u16, needs_user: bool },
}

/// An option's name, and its values, the default first. With none, it takes any text.
pub(crate) struct Setting(pub &'static str, pub &'static [&'static str]);

pub(crate) fn invalid(message: impl Into<String>) -> Fault {
    Fault::new(ErrorCode::InvalidValue, message)
}

fn is_sqlite_file(text: &str) -> bool {
    SQLITE_FILES.iter().any(|end| text.to_lowercase().ends_with(end))
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

impl Place {
    pub(crate) fn of(url: &Url, usual_port: u16) -> Option<Self> {
        let name = url.host_str().filter(|host| !host.is_empty() && !host.contains(['%', ',']))?;
        let port = url.port_or_known_default().unwrap_or(usual_port);
        Some(Self::Host { name: name.trim_matches(['[', ']']).to_lowercase(), port })
    }
}

impl Address {
    /// Whether the text is meant as one, rightly written or not.
    pub fn is_meant(text: &str) -> bool {
        text.contains("://")
            || text.to_lowercase().contains("password=")
            || text.split_once('@').is_some_and(|(user, _)| user.get(2..).is_some_and(|rest| rest.contains(':')))
            || ["sqlite:", "file:"].iter().any(|start| text.starts_with(start))
            || is_sqlite_file(text)
    }

    pub fn parse(text: &str) -> Result<Self, Fault> {
        let text = text.trim();
        let text = text.strip_prefix("jdbc:").unwrap_or(text);
        if text.len() > LENGTH {
            return Err(Fault::over_limit(say!("the address's length"), text.len(), LENGTH));
        }
        let short = || text.split_once(':').filter(|(scheme, _)| ["sqlite", "file"].contains(scheme));
        let (scheme, rest) =
            text.split_once("://").or_else(short).unwrap_or((if is_sqlite_file(text) { "sqlite" } else { "" }, text));
        let scheme = scheme.split('+').next().unwrap_or_default().to_lowercase();
        let source =
            SOURCES.into_iter().find(|source| source.schemes().contains(&scheme.as_str())).ok_or_else(|| {
                let known = Vec::from_iter(SOURCES.iter().flat_map(|source| source.schemes()).copied()).join(", ");
                invalid(say!("write the address as postgres://user@host/database; it may start with {known}"))
            })?;
        let mut address = Self {
            source,
            shown: format!("{scheme}://{rest}"),
            place: Place::File(rest.into()),
            places: Vec::new(),
            user: String::new(),
            password: None,
            path: None,
            options: BTreeMap::new(),
        };
        match source.form() {
            Form::File => {}
            Form::Folder => {
                let (folder, query) = rest.split_once('?').unwrap_or((rest, ""));
                address.place = Place::Folder(decoded(folder).into());
                address.take_options(query)?;
            }
            Form::Host { usual_port, needs_user } => address.take_host(usual_port, needs_user)?,
        }
        gazetteer_formats::text::decode(&[], address.option(&ENCODING))?;
        address.places = source.places(&address)?;
        Ok(address)
    }

    fn take_host(&mut self, usual_port: u16, needs_user: bool) -> Result<(), Fault> {
        let malformed = || {
            let scheme = self.source.schemes()[0];
            invalid(say!(
                "the address is malformed; write it as {scheme}://user@host:{usual_port}, with one host, and @ / # ? in a password as %40 %2F %23 %3F"
            ))
        };
        let mut url = Url::parse(&self.shown).map_err(|_| malformed())?;
        // What follows an unescaped / ? or # in a password would be shown as part of the address.
        if url.fragment().is_some()
            || url.path().contains(['@', ';', '&'])
            || url.path().to_lowercase().contains("password=")
            || url.query().is_some_and(|query| query.contains('@'))
        {
            return Err(malformed());
        }
        let (place, password) = (Place::of(&url, usual_port).ok_or_else(malformed)?, url.password().map(decoded));
        url.set_password(None).map_err(|()| malformed())?;
        self.take_options(url.query().unwrap_or_default())?;
        if needs_user && url.username().is_empty() {
            return Err(invalid(say!("the address names no user; write one before the host, as in reader@host")));
        }
        self.path = Some(decoded(url.path().trim_matches('/'))).filter(|name| !name.is_empty());
        (self.place, self.user, self.password, self.shown) = (place, decoded(url.username()), password, url.into());
        Ok(())
    }

    fn take_options(&mut self, query: &str) -> Result<(), Fault> {
        let (settings, plain) = (self.source.settings(), |name: &str| name.to_lowercase().replace(['-', '_'], ""));
        for (option, value) in form_urlencoded::parse(query.as_bytes()) {
            let word = value.to_lowercase();
            let word = SYNONYMS.iter().find(|(other, _)| *other == word).map_or(&*word, |(_, own)| own);
            match settings.iter().find(|Setting(name, _)| plain(name) == plain(&option)) {
                Some(Setting(name, [])) => self.options.insert(name, value.trim().to_owned()),
                Some(Setting(name, words)) if words.contains(&word) => self.options.insert(name, word.to_owned()),
                _ if settings.is_empty() => {
                    return Err(invalid(say!("the address takes no option; end it before the ?")));
                }
                _ => {
                    let known = settings.iter().map(|Setting(name, words)| format!("{name}={}", words.join("|")));
                    let (option, known) = (excerpt(&option), Vec::from_iter(known).join(", "));
                    return Err(invalid(say!(
                        "the address's option {option} is not as we take it; it may have {known}"
                    )));
                }
            };
        }
        Ok(())
    }

    /// Its value, or else its default.
    pub(crate) fn option(&self, Setting(name, words): &Setting) -> Option<&str> {
        self.options.get(name).map(String::as_str).filter(|value| !value.is_empty()).or(words.first().copied())
    }

    /// An option that names an HTTP server. A password in it would be stored and shown.
    pub(crate) fn server(&self, setting: &Setting) -> Result<Option<Url>, Fault> {
        let is_plain = |url: &Url| {
            ["http", "https"].contains(&url.scheme()) && !url.authority().contains('@') && url.query().is_none()
        };
        let refusal = || invalid(say!("write the option {} as https://host:port, with no user or password", setting.0));
        self.option(setting).map(|text| Url::parse(text).ok().filter(is_plain).ok_or_else(refusal)).transpose()
    }

    /// For files that are not UTF-8, unless the address says.
    pub fn assume_encoding(&mut self, encoding: String) {
        self.options.entry(ENCODING.0).or_insert(encoding);
    }

    pub fn check_choice(&self, schemas: &[String]) -> Result<(), Fault> {
        match schemas.is_empty() || self.source.has_schemas() {
            true => Ok(()),
            false => Err(invalid(say!("this kind of source has no schemas to choose; name none"))),
        }
    }

    /// What its system is called, unless someone says otherwise.
    pub fn system_name(&self) -> String {
        let last = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        match (&self.place, self.source.form()) {
            (Place::Host { name, port }, Form::Host { usual_port, .. }) if *port == usual_port => name.clone(),
            (Place::Host { name, port }, _) => format!("{name}:{port}"),
            (Place::File(path), _) => last(path),
            (Place::Folder(path), _) => last(&path.canonicalize().unwrap_or(path.clone())),
        }
    }

    /// Empty for a path.
    pub(crate) fn host(&self) -> (&str, u16) {
        if let Place::Host { name, port } = &self.place { (name, *port) } else { ("", 0) }
    }

    /// Empty for a host.
    pub(crate) fn file(&self) -> &Path {
        if let Place::File(path) | Place::Folder(path) = &self.place { path } else { Path::new("") }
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
        assert_eq!((address.system_name().as_str(), address.path.as_deref()), ("db.example.com", Some("库")));
        assert_eq!(Address::parse("data/Shop.SQLite").unwrap().system_name(), "Shop");
    }

    #[test]
    fn every_host_that_it_leads_to_is_a_place() {
        let places = |text: &str| {
            let host = |place| if let Place::Host { name, port } = place { format!("{name}:{port}") } else { panic!() };
            Vec::from_iter(Address::parse(text).unwrap().places.into_iter().map(host))
        };
        assert_eq!(places("kafka://k.example?registry=https://r.example"), ["k.example:9092", "r.example:443"]);
        assert_eq!(places("s3://lake/dt=1?region=eu-west-1"), ["s3.eu-west-1.amazonaws.com:443"]);
        assert_eq!(places("s3://lake?endpoint=http://s.example:9000&style=virtual"), ["lake.s.example:9000"]);
        for misleading in ["kafka://a.example,b.example", "s3://lake?region=x.example%2F"] {
            assert!(Address::parse(misleading).is_err(), "{misleading}");
        }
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
            "s3://key:ab/hunter2@bucket",
            "kafka://h?registry=http://u:hunter2%40r",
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
