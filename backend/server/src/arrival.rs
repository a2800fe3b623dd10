//! Says of each request, before it is routed, which catalog its path names and where it came from.

use std::net::{IpAddr, SocketAddr};

use axum::extract::{ConnectInfo, Request};
use axum::http::{HeaderValue, Uri};
use gazetteer_accounts::{CATALOG_HEADER, PEER_HEADER};

const PREFIX: &str = "/catalogs/";

pub fn note(mut request: Request, is_behind_proxy: bool) -> Request {
    let peer = request.extensions().get::<ConnectInfo<SocketAddr>>().map(|peer| peer.ip());
    let peer = forwarded_for(&request).filter(|_| is_behind_proxy).or(peer).map(|peer| peer.to_canonical().to_string());
    request
        .headers_mut()
        .insert(PEER_HEADER, HeaderValue::try_from(peer.unwrap_or_default()).expect("an address is plain text"));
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
    let query = uri.query().map_or_else(String::new, |query| format!("?{query}"));
    Some((name.try_into().ok()?, format!("/{path}{query}").parse().ok()?))
}
