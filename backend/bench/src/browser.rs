//! How soon the web app's pages can be used. Playwright takes the times, in `e2e/bench`.

use std::process::Command;

use gazetteer_testing::{PASSWORD, Server};
use serde_json::{Value, json};

use crate::calls::id_of;
use crate::measure::heading;
use crate::warehouse::Warehouse;

pub fn in_warehouse(server: &Server, warehouse: &Warehouse) {
    heading("The same in Chromium, each page with nothing cached");
    let ids = |layer: usize, step: usize| {
        Value::from_iter((0..10).map(|number| id_of(server, &warehouse.table(layer, number * step))))
    };
    let target = json!({ "url": server.url, "password": PASSWORD, "tables": ids(2, 10), "hubs": ids(1, 1) });
    let ran = Command::new("npx")
        .args(["playwright", "test", "--config", "bench"])
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../e2e"))
        .env("GAZETTEER_BENCH_TARGET", target.to_string())
        .status();
    assert!(ran.is_ok_and(|status| status.success()), "the browser's part failed; `make test` installs what it needs");
}
