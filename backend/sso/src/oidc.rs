//! OpenID Connect: the code flow with PKCE for browsers, and the provider's own JWTs for apps.

use std::sync::Arc;
use std::time::{Duration, Instant};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use gazetteer_model::{Error, ErrorCode, Fault, Result, Values, excerpt, say};
use jsonwebtoken::jwk::Jwk;
use jsonwebtoken::{AlgorithmFamily, DecodingKey, Validation};
use reqwest::{RequestBuilder, Url};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};
use tokio::sync::Mutex;

use crate::Identity;

const PART: &str = "the OpenID provider";
const PATIENCE: Duration = Duration::from_secs(10);
const KEYS_KEPT: Duration = Duration::from_secs(3_600);
/// A token with an unknown key makes us ask for the keys again, but no more often than this.
const ASK_AGAIN: Duration = Duration::from_secs(10);
/// Seconds by which the provider's clock may differ.
const CLOCK_SKEW: u64 = 30;

pub struct OidcSettings {
    pub issuer: String,
    pub client_id: String,
    pub client_secret: Option<String>,
    pub scopes: Vec<String>,
    pub name_claim: String,
    /// With dots for one that lies within another.
    pub groups_claim: String,
    /// What apps' tokens must be meant for. If it is empty, none is taken.
    pub audiences: Vec<String>,
}

pub struct Oidc {
    settings: OidcSettings,
    http: reqwest::Client,
    known: Mutex<Option<(Instant, Arc<Provider>)>>,
}

#[derive(Deserialize)]
struct Provider {
    issuer: String,
    authorization_endpoint: String,
    token_endpoint: String,
    userinfo_endpoint: Option<String>,
    jwks_uri: String,
    #[serde(skip)]
    keys: Vec<Jwk>,
}

/// What a browser keeps between leaving and coming back.
#[derive(Serialize, Deserialize)]
pub struct Attempt {
    pub state: String,
    nonce: String,
    verifier: String,
}

#[derive(Deserialize)]
struct Tokens {
    id_token: String,
    access_token: Option<String>,
}

fn random() -> String {
    BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 32]>())
}

fn refused(why: impl std::fmt::Display) -> Error {
    Fault::new(ErrorCode::Unauthenticated, say!("the provider's token is not accepted ({why}); sign in again")).into()
}

fn failed(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
    Error::failed(PART, cause)
}

async fn json<T: DeserializeOwned>(request: RequestBuilder) -> Result<T> {
    let reply = request.send().await.map_err(failed)?;
    match reply.status() {
        status if status.is_success() => reply.json().await.map_err(failed),
        status => Err(failed(format!("it answered {status}: {}", excerpt(&reply.text().await.unwrap_or_default())))),
    }
}

impl Oidc {
    /// The provider is first asked when it is needed, so that its being down does not stop a start.
    pub fn new(settings: OidcSettings) -> Result<Self> {
        Ok(Self {
            settings,
            http: reqwest::Client::builder().timeout(PATIENCE).build().map_err(failed)?,
            known: Mutex::default(),
        })
    }

    async fn provider(&self, most_age: Duration) -> Result<Arc<Provider>> {
        // Otherwise all who wait for a provider that hangs would try it one after another.
        let mut known = tokio::time::timeout(PATIENCE, self.known.lock()).await.map_err(failed)?;
        if let Some((_, provider)) = known.as_ref().filter(|(read_at, _)| read_at.elapsed() < most_age) {
            return Ok(provider.clone());
        }
        let issuer = self.settings.issuer.trim_end_matches('/');
        let mut provider: Provider = json(self.http.get(format!("{issuer}/.well-known/openid-configuration"))).await?;
        if provider.issuer.trim_end_matches('/') != issuer {
            return Err(failed(format!("it calls itself {}; give that as --oidc-issuer", provider.issuer)));
        }
        // A set may hold keys of kinds that we do not know, beside those that sign.
        let set: Value = json(self.http.get(&provider.jwks_uri)).await?;
        provider.keys =
            set["keys"].as_array().into_iter().flatten().filter_map(|key| Jwk::deserialize(key).ok()).collect();
        Ok(known.insert((Instant::now(), Arc::new(provider))).1.clone())
    }

    /// Where to send the browser, and what it must bring back to `callback`.
    pub async fn begin(&self, callback: &str) -> Result<(String, Attempt)> {
        let attempt = Attempt { state: random(), nonce: random(), verifier: random() };
        let parameters = [
            ("response_type", "code"),
            ("client_id", &self.settings.client_id),
            ("redirect_uri", callback),
            ("scope", &self.settings.scopes.join(" ")),
            ("state", &attempt.state),
            ("nonce", &attempt.nonce),
            ("code_challenge", &BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(&attempt.verifier))),
            ("code_challenge_method", "S256"),
        ];
        let url = Url::parse_with_params(&self.provider(KEYS_KEPT).await?.authorization_endpoint, parameters)
            .map_err(failed)?;
        Ok((url.into(), attempt))
    }

    pub async fn finish(&self, attempt: &Attempt, code: &str, callback: &str) -> Result<Identity> {
        let (provider, OidcSettings { client_id, client_secret, .. }) =
            (self.provider(KEYS_KEPT).await?, &self.settings);
        let form = [
            ("grant_type", "authorization_code"),
            ("code", code),
            ("redirect_uri", callback),
            ("code_verifier", &attempt.verifier),
            ("client_id", client_id),
        ];
        let encoded = |text: &str| String::from_iter(url::form_urlencoded::byte_serialize(text.as_bytes()));
        let body = url::form_urlencoded::Serializer::new(String::new()).extend_pairs(form).finish();
        let mut request = self
            .http
            .post(&provider.token_endpoint)
            .header("content-type", "application/x-www-form-urlencoded")
            .body(body);
        if let Some(secret) = client_secret {
            request = request.basic_auth(encoded(client_id), Some(encoded(secret)));
        }
        let tokens: Tokens = json(request).await?;
        let mut claims = self.claims(&tokens.id_token, std::slice::from_ref(client_id)).await?;
        if claims.get("nonce").and_then(Value::as_str) != Some(&attempt.nonce) {
            return Err(refused("nonce"));
        }
        // In the code flow, a provider may give all but the subject only here.
        let is_lacking =
            [&self.settings.name_claim, &self.settings.groups_claim].iter().any(|name| claim(&claims, name).is_none());
        if let Some((endpoint, token)) =
            provider.userinfo_endpoint.as_ref().zip(tokens.access_token).filter(|_| is_lacking)
        {
            let more: Values = json(self.http.get(endpoint).bearer_auth(token)).await?;
            if more.get("sub") != claims.get("sub") {
                return Err(refused("sub"));
            }
            claims = more.into_iter().chain(claims).collect();
        }
        let identity = self.identity(&claims)?;
        Ok(Identity { groups: Some(identity.groups.unwrap_or_default()), ..identity })
    }

    /// For a JWT that an app presents.
    pub async fn check(&self, token: &str) -> Result<Identity> {
        if self.settings.audiences.is_empty() {
            return Err(refused("--oidc-audiences"));
        }
        self.identity(&self.claims(token, &self.settings.audiences).await?)
    }

    async fn claims(&self, token: &str, audiences: &[String]) -> Result<Values> {
        let header = jsonwebtoken::decode_header(token).map_err(refused)?;
        let keys_in = |provider: &Provider| {
            let named = provider.keys.iter().filter(|key| header.kid.is_none() || key.common.key_id == header.kid);
            // The set is public, so a shared secret in it would let anyone sign.
            let usable = named
                .filter_map(|key| DecodingKey::from_jwk(key).ok())
                .filter(|key| key.family() != AlgorithmFamily::Hmac);
            Vec::from_iter(usable)
        };
        let mut provider = self.provider(KEYS_KEPT).await?;
        if keys_in(&provider).is_empty() {
            provider = self.provider(ASK_AGAIN).await?;
        }
        let mut validation = Validation::new(header.alg);
        (validation.leeway, validation.validate_nbf) = (CLOCK_SKEW, true);
        validation.set_issuer(&[&provider.issuer]);
        validation.set_audience(audiences);
        validation.set_required_spec_claims(&["exp", "iss", "aud", "sub"]);
        let tries = keys_in(&provider)
            .into_iter()
            .map(|key| jsonwebtoken::decode::<Values>(token, &key, &validation).map_err(refused));
        tries.reduce(Result::or).unwrap_or_else(|| Err(refused("kid"))).map(|decoded| decoded.claims)
    }

    fn identity(&self, claims: &Values) -> Result<Identity> {
        let text = |name: &str| claim(claims, name)?.as_str().map(str::to_owned).filter(|text| !text.is_empty());
        let subject = text("sub").ok_or_else(|| refused("sub"))?;
        let groups = claim(claims, &self.settings.groups_claim).map(|groups| {
            let listed = groups.as_array().map_or(std::slice::from_ref(groups), Vec::as_slice);
            listed.iter().filter_map(Value::as_str).map(str::to_owned).collect()
        });
        Ok(Identity { name: text(&self.settings.name_claim).unwrap_or_else(|| subject.clone()), subject, groups })
    }
}

/// A claim's own name may hold dots, as an address does.
fn claim<'a>(claims: &'a Values, name: &str) -> Option<&'a Value> {
    claims
        .get(name)
        .or_else(|| name.split_once('.').and_then(|(outer, inner)| claim(claims.get(outer)?.as_object()?, inner)))
}
