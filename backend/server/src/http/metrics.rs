//! Prometheus's metrics. They name no catalog, user or entity, so anyone may read them.

use std::time::Duration;

use gazetteer_operations::{Status, resident_bytes};
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::metrics::info::Info;
use prometheus_client::registry::Registry;

/// By the start of a path. All else is the web app's.
const DOORS: [(&str, &str); 5] = [
    ("/graphql", "graphql"),
    ("/api/atlas", "atlas"),
    ("/api/v1", "openlineage"),
    ("/datahub", "datahub"),
    ("/mcp", "mcp"),
];
const SECONDS: [f64; 11] = [0.001, 0.003, 0.01, 0.03, 0.1, 0.25, 0.5, 1.0, 3.0, 10.0, 60.0];

type Door = (&'static str, &'static str);

/// What is at work now.
pub struct Load {
    pub requests: usize,
    pub body_bytes: usize,
}

pub struct Metrics {
    requests: Family<[(&'static str, String); 2], Counter>,
    durations: Family<[Door; 1], Histogram>,
}

impl Default for Metrics {
    fn default() -> Self {
        Self { requests: Family::default(), durations: Family::new_with_constructor(|| Histogram::new(SECONDS)) }
    }
}

impl Metrics {
    pub fn count(&self, path: &str, status: u16, took: Duration) {
        let door = DOORS.iter().find(|(start, _)| path.starts_with(start)).map_or("web", |(_, door)| door);
        self.requests.get_or_create(&[("door", door.to_owned()), ("status", status.to_string())]).inc();
        self.durations.get_or_create(&[("door", door)]).observe(took.as_secs_f64());
    }

    pub async fn text(&self, status: Option<&Status>, is_ready: bool, load: Load) -> String {
        let (mut all, vitals) = (Registry::default(), status.map(Status::vitals).unwrap_or_default());
        let failing = match status.filter(|_| is_ready) {
            Some(status) => status.troubled_streams().await.map(u64::from),
            None => None,
        };
        all.register("gazetteer_build", "The version", Info::new([("version", env!("CARGO_PKG_VERSION"))]));
        all.register("gazetteer_http_requests", "Requests that were answered", self.requests.clone());
        all.register(
            "gazetteer_http_request_duration_seconds",
            "The time to an answer's first byte",
            self.durations.clone(),
        );
        all.register(
            "gazetteer_commits",
            "Turns of a catalog's writer that went through",
            ConstCounter::new(vitals.commits),
        );
        all.register("gazetteer_failed_commits", "Those that did not", ConstCounter::new(vitals.failed_commits));
        let gauges = [
            ("gazetteer_ready", "1 if /readyz answers 200", Some(is_ready.into())),
            ("gazetteer_http_requests_in_flight", "Requests at work", Some(load.requests as u64)),
            ("gazetteer_http_body_bytes", "What their bodies count as", Some(load.body_bytes as u64)),
            ("gazetteer_loaded_catalogs", "Catalogs in memory", Some(vitals.loaded_catalogs)),
            ("gazetteer_waiting_writes", "Writes that wait for their turn", Some(vitals.waiting_writes)),
            ("gazetteer_index_lag_writes", "Writes that are not searchable yet", Some(vitals.index_lag)),
            ("gazetteer_failing_deliveries", "Webhooks and Kafka topics whose last delivery failed", failing),
            ("process_resident_memory_bytes", "Resident memory", resident_bytes()),
            (
                "process_start_time_seconds",
                "When it started",
                status.map(|status| status.own().started_at as u64 / 1_000),
            ),
        ];
        for (name, help, value) in gauges {
            value.into_iter().for_each(|value| all.register(name, help, ConstGauge::new(value as i64)));
        }
        let mut text = String::new();
        encode(&mut text, &all).expect("a string takes any text");
        text
    }
}
