//! Where a cluster is, and how to be let in.

use rdkafka::ClientConfig;

#[derive(Clone, Default)]
pub struct Brokers {
    /// `host:port`, with commas between.
    pub addresses: String,
    pub tls: Tls,
    pub sasl: Option<Sasl>,
    /// By librdkafka's names. They win over all others.
    pub settings: Vec<(String, String)>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tls {
    #[default]
    Off,
    Unverified,
    Verified,
}

#[derive(Clone)]
pub struct Sasl {
    /// Such as `PLAIN` or `SCRAM-SHA-512`.
    pub mechanism: String,
    pub user: String,
    pub password: String,
}

impl Brokers {
    pub(crate) fn config(&self, defaults: &[(&str, &str)]) -> ClientConfig {
        let protocol = match (self.sasl.is_some(), self.tls) {
            (false, Tls::Off) => "plaintext",
            (false, _) => "ssl",
            (true, Tls::Off) => "sasl_plaintext",
            (true, _) => "sasl_ssl",
        };
        let mut config = ClientConfig::new();
        config.set("bootstrap.servers", &self.addresses).set("client.id", "gazetteer");
        config.set("security.protocol", protocol).set("enable.metrics.push", "false");
        if self.tls == Tls::Unverified {
            config.set("enable.ssl.certificate.verification", "false");
            config.set("ssl.endpoint.identification.algorithm", "none");
        }
        if let Some(Sasl { mechanism, user, password }) = &self.sasl {
            config.set("sasl.mechanism", mechanism.to_uppercase());
            config.set("sasl.username", user).set("sasl.password", password);
        }
        config.extend(
            defaults.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).chain(self.settings.clone()),
        );
        config
    }
}
