//! What those who run a server rely on.

mod backups;
mod check;
mod faults;
mod formats;
mod history;
mod observing;
mod overload;
mod plans;
mod replicas;
mod stopping;

use std::io::Write;
use std::net::TcpStream;
use std::process::Output;

use base64::prelude::*;

use crate::governed::*;
use crate::support::*;

/// A tag on `raw` that has reached `orders`.
fn start_with_lineage(database: Database) -> Server {
    let server = start_with_tags(database, &["PII"]);
    server.upsert([table("raw", &["id"]), table("orders", &["id"]), vec![job("load", &["raw"], &["orders"])]].concat());
    server.tag("raw", "PII");
    server
}

fn start_demo(database: Database) -> Server {
    Server::start(BINARY, database, &["--demo"])
}

/// What a command that must fail says.
#[track_caller]
fn complaint(output: Output) -> String {
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

#[track_caller]
fn succeed(output: Output) {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn get(client: &Client, path: &str) -> (u16, String) {
    let reply = client.request("GET", path).send().unwrap();
    (reply.status().as_u16(), reply.text().unwrap())
}

fn gauge(client: &Client, name: &str) -> usize {
    let (_, text) = get(client, "/metrics");
    text.lines().find_map(|line| line.strip_prefix(&format!("gazetteer_{name} "))).unwrap().parse().unwrap()
}

fn in_flight(client: &Client) -> usize {
    gauge(client, "http_requests_in_flight")
}

/// The administrator's request, up to its body.
pub fn begin_post(server: &Server, length: usize) -> TcpStream {
    let mut connection = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
    let basic = BASE64_STANDARD.encode(format!("admin:{PASSWORD}"));
    let head = format!(
        "POST /graphql HTTP/1.1\r\nHost: here\r\nConnection: close\r\nAuthorization: Basic {basic}\r\n\
         Content-Type: application/json\r\nContent-Length: {length}\r\n\r\n"
    );
    connection.write_all(head.as_bytes()).unwrap();
    connection
}
