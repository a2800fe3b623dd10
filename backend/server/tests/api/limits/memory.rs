//! The peak resident size of a process, as Linux counts it.
//!
//! `RLIMIT_DATA` cannot be the cap, since it counts what is only reserved: mimalloc takes 1 GiB at the start, and the
//! reader of SQL a stack of 512 MiB.

use super::*;

/// In bytes, since the last call. Other systems do not tell, so nothing is capped there.
pub fn take_peak(process: u32) -> usize {
    if !cfg!(target_os = "linux") {
        return 0;
    }
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).expect("the server is alive");
    std::fs::write(format!("/proc/{process}/clear_refs"), "5").unwrap();
    peak.trim_end_matches("kB").trim().parse::<usize>().unwrap() * KIB
}

#[test]
#[cfg(target_os = "linux")]
#[should_panic(expected = "1 of the rows failed")]
fn the_cap_fails_a_request_that_is_refused_rightly_but_held_in_memory() {
    let mut trial = Trial::start(CAP, &[]);
    trial.edge(1_000, "LIMIT_EXCEEDED: first", |n| trial.get("search", json!({ "first": n })));
    trial.cap = take_peak(trial.server.process_id()) + 24 * MIB;
    trial.past(1_000, "LIMIT_EXCEEDED: first", |n| trial.get("search", json!({ "first": n })));
    trial.past(64 * MIB, "ATLAS-413-00-001: body", |n| trial.post_json("/api/atlas/v2/entity", padded("{}", n)));
}
