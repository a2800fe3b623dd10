//! The commands that talk to a running catalog.

mod dbt;
mod export;
mod impact;
mod import;
mod scripts;
mod search;
mod summary;

use anyhow::{Context, Result, bail};
use reqwest::multipart::{Form, Part};
use reqwest::{RequestBuilder, Url};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::cli::Connection;
pub use export::export;
pub use impact::impact;
pub use import::import;
pub use search::search;

struct Client {
    http: reqwest::Client,
    endpoint: Url,
    connection: Connection,
}

#[derive(Deserialize)]
struct Reply {
    #[serde(default)]
    data: Value,
    #[serde(default)]
    errors: Vec<Message>,
}

#[derive(Deserialize)]
struct Message {
    message: String,
}

/// Answers quote users' text, which must not steer the terminal.
pub fn plain(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

impl Client {
    /// Checks the address and the credentials, so that a wrong one is told before a large file is sent.
    async fn connect(connection: Connection) -> Result<Self> {
        if connection.token.is_none() && connection.password.is_none() {
            bail!("say who you are: set GAZETTEER_TOKEN, or GAZETTEER_PASSWORD and GAZETTEER_USER (admin unless set)");
        }
        let mut endpoint = connection.url.clone();
        match endpoint.path_segments_mut() {
            Ok(mut path) => drop(path.pop_if_empty().push("graphql")),
            Err(()) => bail!("{} is not a web address; start it with http:// or https://", connection.url),
        }
        let http = reqwest::Client::builder().connect_timeout(std::time::Duration::from_secs(10)).build()?;
        let client = Self { http, endpoint, connection };
        client.ask::<Value>("{ answer: viewer { name } }", json!({})).await?;
        Ok(client)
    }

    /// The query calls its one field `answer`.
    async fn ask<T: DeserializeOwned>(&self, query: &str, variables: Value) -> Result<T> {
        self.send(self.post().json(&json!({ "query": query, "variables": variables }))).await
    }

    /// The file becomes the variable `file`.
    async fn upload<T: DeserializeOwned>(&self, query: &str, mut variables: Value, file: Part) -> Result<T> {
        variables["file"] = Value::Null;
        let form = Form::new()
            .percent_encode_noop()
            .text("operations", json!({ "query": query, "variables": variables }).to_string())
            .text("map", r#"{"file": ["variables.file"]}"#)
            .part("file", file);
        self.send(self.post().multipart(form)).await
    }

    fn post(&self) -> RequestBuilder {
        self.signed(self.http.post(self.endpoint.clone()))
    }

    fn post_to(&self, path: &str) -> Result<RequestBuilder> {
        Ok(self.signed(self.http.post(self.endpoint.join(path)?)))
    }

    fn signed(&self, mut request: RequestBuilder) -> RequestBuilder {
        if let Some(catalog) = &self.connection.catalog {
            request = request.header(gazetteer_accounts::CATALOG_HEADER, catalog);
        }
        match &self.connection.token {
            Some(token) => request.bearer_auth(token),
            None => request.basic_auth(&self.connection.user, self.connection.password.as_ref()),
        }
    }

    async fn send<T: DeserializeOwned>(&self, request: RequestBuilder) -> Result<T> {
        let origin = self.endpoint.origin().ascii_serialization();
        let response = request.send().await.map_err(|error| {
            let cause = anyhow::Error::new(error).root_cause().to_string();
            let advice = match self.endpoint.scheme() {
                "https" => "check GAZETTEER_URL, and name a private authority's certificate in SSL_CERT_FILE",
                _ => "start `gazetteer serve`, or set GAZETTEER_URL",
            };
            anyhow::anyhow!("cannot reach {origin} ({cause}); {advice}")
        })?;
        let status = response.status();
        let unknown = || format!("{origin} answered {status}, and not as a catalog does; check GAZETTEER_URL");
        let mut reply: Reply = response.json().await.ok().with_context(unknown)?;
        if let Some(error) = reply.errors.first() {
            bail!("{}", error.message);
        }
        serde_json::from_value(reply.data.get_mut("answer").with_context(unknown)?.take()).with_context(unknown)
    }
}
