//! Says of each request, before it is routed, and without the path at which a proxy serves us, which catalog its path names and where it came from.

use std::net::IpAddr;

use axum::extract::Request;
use axum::http::{HeaderValue, Uri};
use gazetteer_accounts::{CATALOG_HEADER, PEER_HEADER};
use reqwest::Url;

use crate::cli::Network;

const PREFIX: &str = "/catalogs/";

/// The first steps of our own paths, from which a base path could not be told.
const OWN_STEPS: [&str; 11] =
    ["api", "assets", "catalogs", "datahub", "graphiql", "graphql", "healthz", "mcp", "metrics", "readyz", "sign-in"];

/// Its path goes into pages and cookies as it is.
pub fn public_url(given: &str) -> Result<Url, String> {
    let url = Url::parse(given).ok().filter(|url| ["http", "https"].contains(&url.scheme()));
    let url = url
        .filter(|url| url.query().or(url.fragment()).is_none())
        .ok_or("write it as https://HOST or https://HOST/PATH")?;
    let is_plain = |step: &str| {
        !step.is_empty() && step.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte))
    };
    let steps = Vec::from_iter(url.path().trim_end_matches('/').split('/').skip(1));
    match steps.first() {
        Some(first) if OWN_STEPS.contains(first) => {
            Err(format!("the server has /{first} for itself; choose another path"))
        }
        _ if !steps.iter().all(|step| is_plain(step)) => {
            Err("its path may hold only letters, digits and - _ . ~".into())
        }
        _ => Ok(url),
    }
}

impl Network {
    /// Empty, or as `/catalog`.
    pub fn base_path(&self) -> &str {
        self.public_url.as_ref().map_or("", |url| url.path().trim_end_matches('/'))
    }
}

pub fn note(mut request: Request, peer: IpAddr, network: &Network) -> Request {
    // Some proxies take it off, and some leave it.
    let inner = request.uri().path().strip_prefix(network.base_path()).filter(|_| !network.base_path().is_empty());
    let inner = inner.filter(|rest| rest.is_empty() || rest.starts_with('/'));
    if let Some(inner) = inner.and_then(|rest| with_path(request.uri(), rest.strip_prefix('/').unwrap_or(rest))) {
        *request.uri_mut() = inner;
    }
    let peer = forwarded_for(&request).filter(|_| network.behind_proxy).unwrap_or(peer).to_canonical().to_string();
    request.headers_mut().insert(PEER_HEADER, HeaderValue::try_from(peer).expect("an address is plain text"));
    if let Some((catalog, rest)) = split(request.uri()) {
        request.headers_mut().insert(CATALOG_HEADER, catalog);
        *request.uri_mut() = rest;
    }
    request
}

/// Only the last is the proxy's own word.
fn forwarded_for(request: &Request) -> Option<IpAddr> {
    request
        .headers()
        .get_all("x-forwarded-for")
        .iter()
        .next_back()?
        .to_str()
        .ok()?
        .rsplit(',')
        .next()?
        .trim()
        .parse()
        .ok()
}

fn split(uri: &Uri) -> Option<(HeaderValue, Uri)> {
    let named = uri.path().strip_prefix(PREFIX)?;
    let (name, path) = named.split_once('/').unwrap_or((named, ""));
    Some((name.try_into().ok()?, with_path(uri, path)?))
}

fn with_path(uri: &Uri, path: &str) -> Option<Uri> {
    let query = uri.query().map_or_else(String::new, |query| format!("?{query}"));
    format!("/{path}{query}").parse().ok()
}
