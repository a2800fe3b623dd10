//! A real Kafka broker that a test may kill.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::Kafka;

pub struct Broker {
    running: Option<Child>,
    ports: [String; 4],
    folder: TempDir,
}

impl Broker {
    pub fn start() -> Self {
        let listeners = [(); 4].map(|()| TcpListener::bind("127.0.0.1:0").expect("a port is free"));
        let ports = listeners.map(|listener| listener.local_addr().expect("it is bound").port().to_string());
        let mut broker = Self { running: None, ports, folder: TempDir::new().expect("a temporary folder is made") };
        broker.start_again();
        broker
    }

    /// Returns when it is ready.
    pub fn start_again(&mut self) {
        let mut script = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../scripts/kafka"));
        let child = self.running.insert(
            script
                .arg(self.folder.path())
                .args(&self.ports)
                .stderr(Stdio::piped())
                .spawn()
                .expect("the script is there"),
        );
        let mut log = BufReader::new(child.stderr.take().expect("it is piped")).lines().map_while(Result::ok);
        assert!(log.any(|line| line.contains("Kafka Server started")), "the broker did not start");
        std::thread::spawn(move || log.count());
    }

    /// As `kill -9` does.
    pub fn kill(&mut self) {
        if let Some(mut child) = self.running.take() {
            child.kill().and_then(|()| child.wait()).expect("the broker can be killed");
        }
    }

    /// Its address for TLS, and the file of its certificate.
    pub fn tls(&self) -> (String, String) {
        (format!("127.0.0.1:{}", self.ports[3]), self.folder.path().join("certificate.pem").display().to_string())
    }

    pub fn client(&self) -> Kafka {
        Kafka::at(format!("127.0.0.1:{}", self.ports[0]))
    }
}

impl Drop for Broker {
    fn drop(&mut self) {
        self.kill();
    }
}
