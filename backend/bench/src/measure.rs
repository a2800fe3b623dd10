//! Takes figures and prints them.

use std::path::Path;
use std::time::{Duration, Instant};

use gazetteer_testing::Server;

pub fn heading(text: &str) {
    println!("\n{text}");
}

pub fn figure(what: &str, value: String) {
    println!("  {what:<52}{value}");
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let began = Instant::now();
    (work(), began.elapsed())
}

pub fn duration<T>(what: &str, work: impl FnOnce() -> T) -> T {
    let (result, took) = timed(work);
    figure(what, format!("{:.3} s", took.as_secs_f64()));
    result
}

pub fn percentiles(what: &str, mut times: Vec<Duration>) {
    times.sort_unstable();
    let at = |percent: usize| times[(times.len() * percent).div_ceil(100) - 1].as_secs_f64() * 1e3;
    figure(what, format!("p50 {:.2} ms   p95 {:.2} ms   max {:.2} ms", at(50), at(95), at(100)));
}

/// One call after another, each given its number.
pub fn latency<T>(what: &str, calls: usize, mut call: impl FnMut(usize) -> T) {
    percentiles(what, (0..calls).map(|number| timed(|| call(number)).1).collect());
}

/// Resident now, and at most.
pub fn megabytes(server: &Server) -> Option<(u64, u64)> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.process_id())).ok()?;
    let read = |key: &str| Some(status.split_once(key)?.1.split_whitespace().next()?.parse::<u64>().ok()? / 1024);
    read("VmRSS:").zip(read("VmHWM:"))
}

pub fn memory(what: &str, server: &Server) {
    let told = megabytes(server).map(|(now, peak)| format!("{now} MB resident, {peak} MB at most"));
    figure(what, told.unwrap_or_else(|| "not measured: it needs Linux's /proc".into()));
}

pub fn bytes_under(path: &Path) -> u64 {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flatten().map(|entry| bytes_under(&entry.path())).sum(),
        Err(_) => path.metadata().map_or(0, |file| file.len()),
    }
}
