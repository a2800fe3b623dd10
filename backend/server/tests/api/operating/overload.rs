use super::*;

#[track_caller]
fn assert_turned_away(reply: reqwest::blocking::Response, why: &str) {
    assert_eq!((reply.status().as_u16(), reply.headers()["retry-after"].to_str().unwrap()), (503, "1"));
    assert!(failure(&reply.json().unwrap()).contains(why));
}

fn ask_with(server: &Server, padding: usize) -> reqwest::blocking::Response {
    server.post().json(&json!({ "query": "{ viewer { name } }", "padding": "x".repeat(padding) })).send().unwrap()
}

#[track_caller]
fn assert_is_full(server: &Server) {
    // A request that came sooner might take the room of those that are still being read.
    eventually(|| (gauge(server, "http_body_bytes") > (128 << 20) - (512 << 10)).then_some(()));
    assert_turned_away(ask_with(server, 1 << 20), "too many large requests");
}

#[test]
fn the_request_after_the_thousandth_is_turned_away_and_probes_still_answer() {
    let server = start_with_system(Database::Sqlite);
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let waiting = Vec::from_iter((0..1_000).map(|_| begin_post(&server, 10)));
    eventually(|| (in_flight(&server) == 1_000).then_some(()));
    assert_turned_away(ask_with(&server, 0), "at work on 1000 requests");
    let page = server.request("GET", "/").header("accept", "text/html").header("accept-language", "zh").send().unwrap();
    assert_eq!(page.headers()["refresh"], "2");
    assert_eq!(page.text().unwrap(), "服务器正在处理 1000 个请求，请稍后再试\n");
    assert_eq!(get(&server, "/readyz").0, 200);
    drop(waiting);
    eventually(|| (in_flight(&server) == 0).then_some(()));
    assert_eq!(ask_with(&server, 0).status(), 200);
}

#[test]
fn large_bodies_share_a_bounded_memory_and_small_ones_always_fit() {
    let (server, most) = (start_with_system(Database::Sqlite), vec![b' '; 32 << 20]);
    let waiting = [(); 4].map(|()| {
        let mut connection = begin_post(&server, most.len());
        connection.write_all(&most[1..]).unwrap();
        connection
    });
    assert_is_full(&server);
    assert_eq!(ask_with(&server, 60_000).status(), 200);
    drop(waiting);
    eventually(|| (in_flight(&server) == 0).then_some(()));
    assert_eq!(ask_with(&server, 1 << 20).status(), 200);
}

#[test]
fn many_short_values_count_for_more_than_their_bytes() {
    let (server, zeros) = (start_with_system(Database::Sqlite), "0,".repeat(3_400_000));
    let _waiting = [(); 2].map(|()| {
        let mut connection = begin_post(&server, zeros.len() + 1);
        connection.write_all(zeros.as_bytes()).unwrap();
        connection
    });
    assert_is_full(&server);
}
