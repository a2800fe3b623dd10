//! A bucket of S3, or of a store that speaks its protocol.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use futures_util::{StreamExt, TryStreamExt};
use gazetteer_model::{Fault, say};
use object_store::aws::{AmazonS3, AmazonS3Builder};
use object_store::client::{HttpClient, HttpConnector};
use object_store::path::Path;
use object_store::{ClientOptions, ObjectStore, RetryConfig};
use url::Url;

use super::bucket_errors::failure;
use super::check_count;
use super::layout::is_data;
use super::storage::{Object, Storage};
use crate::address::{ENCODING, invalid};
use crate::{Address, CONNECTING, Form, Listing, Place, Scope, Setting, Source, http_client};

const ENDPOINT: Setting = Setting("endpoint", &[]);
const REGION: Setting = Setting("region", &[]);
const STYLE: Setting = Setting("style", &["path", "virtual"]);

pub(crate) struct Bucket;

impl Source for Bucket {
    fn schemes(&self) -> &'static [&'static str] {
        &["s3", "s3a"]
    }

    fn form(&self) -> Form {
        Form::Host { usual_port: 443, needs_user: false }
    }

    fn settings(&self) -> &'static [Setting] {
        &[ENDPOINT, REGION, STYLE, ENCODING, super::HEADER]
    }

    fn places(&self, address: &Address) -> Result<Vec<Place>, Fault> {
        Ok(Vec::from_iter(Place::of(&endpoint(address)?, 0)))
    }

    fn list<'a>(&self, address: &'a Address, scope: &'a Scope) -> BoxFuture<'a, Result<Listing, Fault>> {
        Box::pin(async move {
            let store = Arc::new(store(address)?);
            let prefix =
                Path::parse(address.path.as_deref().unwrap_or_default()).map_err(|cause| failure(cause.into()))?;
            let mut objects =
                store.list(Some(&prefix)).take(if matches!(scope, Scope::Names) { 1 } else { usize::MAX });
            let mut files = Vec::new();
            while let Some(object) = objects.try_next().await.map_err(failure)? {
                let key =
                    object.location.as_ref().strip_prefix(prefix.as_ref()).unwrap_or_default().trim_start_matches('/');
                let modified_at = object.last_modified.timestamp_millis();
                files.extend(is_data(key).then(|| Object { key: key.to_owned(), size: object.size, modified_at }));
                check_count(files.len())?;
            }
            let storage = Storage::Bucket { store, name: address.host().0.to_owned(), prefix };
            Ok(Listing { platform: "s3".into(), ..super::listing(storage, (files, Vec::new()), address, scope).await? })
        })
    }
}

fn region(address: &Address) -> &str {
    address.option(&REGION).unwrap_or("us-east-1")
}

fn is_virtual(address: &Address) -> bool {
    address.option(&STYLE) == Some("virtual")
}

fn endpoint(address: &Address) -> Result<Url, Fault> {
    let (region, bucket) = (region(address), address.host().0);
    let malformed = || {
        invalid(say!("write the address as s3://key@bucket/prefix?region=eu-west-1, or with ?endpoint=https://host"))
    };
    // Both become parts of a host's name, and the key goes into a header.
    let is_plain = |text: &str, marks: &str| text.chars().all(|one| one.is_ascii_alphanumeric() || marks.contains(one));
    if !is_plain(region, "-") || !is_plain(bucket, "-._") || address.user.contains(|one: char| !one.is_ascii_graphic())
    {
        return Err(malformed());
    }
    let domain = if region.starts_with("cn-") { "amazonaws.com.cn" } else { "amazonaws.com" };
    let of_amazon = || Url::parse(&format!("https://s3.{region}.{domain}")).ok();
    let mut url = address.server(&ENDPOINT)?.or_else(of_amazon).ok_or_else(malformed)?;
    if is_virtual(address) {
        url.set_host(Some(&format!("{bucket}.{}", url.host_str().unwrap_or_default()))).map_err(|_| malformed())?;
    }
    Ok(url)
}

#[derive(Debug)]
struct OwnClient(reqwest::Client);

impl HttpConnector for OwnClient {
    fn connect(&self, _: &ClientOptions) -> object_store::Result<HttpClient> {
        Ok(HttpClient::new(self.0.clone()))
    }
}

fn store(address: &Address) -> Result<AmazonS3, Fault> {
    AmazonS3Builder::new()
        .with_bucket_name(address.host().0)
        .with_region(region(address))
        .with_endpoint(endpoint(address)?.as_str().trim_end_matches('/'))
        .with_virtual_hosted_style_request(is_virtual(address))
        // Always set, or the library would use the credentials of the machine that it runs on.
        .with_access_key_id(&address.user)
        .with_secret_access_key(address.password.as_deref().unwrap_or_default())
        .with_skip_signature(address.user.is_empty())
        .with_retry(RetryConfig { max_retries: 3, retry_timeout: CONNECTING, ..RetryConfig::default() })
        .with_http_connector(OwnClient(http_client()?))
        .build()
        .map_err(failure)
}
