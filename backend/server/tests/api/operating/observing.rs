use super::*;

#[test]
fn metrics_count_requests_and_name_nothing() {
    let server = start_with_lineage(Database::Sqlite);
    get(&server.anonymous(), "/api/atlas/v2/types/typedefs");
    let (status, text) = get(&server.anonymous(), "/metrics");
    for line in [
        "gazetteer_http_requests_total{door=\"graphql\",status=\"200\"} 4",
        "gazetteer_http_requests_total{door=\"atlas\",status=\"401\"} 1",
        "gazetteer_http_request_duration_seconds_count{door=\"graphql\"} 4",
        "gazetteer_failed_commits_total 0",
        "gazetteer_ready 1",
        "# EOF",
    ] {
        assert!(status == 200 && text.lines().any(|own| own == line), "{line}\n{text}");
    }
    assert!(!text.contains("default") && !text.contains("admin"));
}

#[test]
fn the_log_is_json_with_each_requests_id_and_no_secret() {
    let key = "a secret key of more than thirty-two letters";
    let mut server =
        Server::new(BINARY, Database::Sqlite, &["--log", "trace", "--log-format", "json", "--secret-key", key]);
    let file = server.folder().join("log");
    server.start_under(&["sh", "-c", r#"exec "$@" 2>"$0""#, file.to_str().unwrap()]);
    let token =
        server.mutate("apiTokenCreate", json!({ "name": "a" }), "apiToken { secret }")["apiToken"]["secret"].take();
    let token = token.as_str().unwrap();
    let id_for = |given: &str| {
        let request = server.bearing(token).request("GET", "/graphql?query={viewer{name}}&code=hunter2");
        request.header("x-request-id", given).send().unwrap().headers()["x-request-id"].to_str().unwrap().to_owned()
    };
    let ids = [id_for("from-the-proxy"), id_for("not \"plain\"")];
    assert_eq!((&*ids[0], ids[1].len()), ("from-the-proxy", 16));
    get(&server.as_user("admin", "hunter2"), "/graphql");
    server.stop();

    let log = std::fs::read_to_string(file).unwrap();
    let lines = Vec::from_iter(log.lines().map(|line| line.parse::<Value>().unwrap()));
    for id in ids {
        let line = lines.iter().find(|line| line["span"]["id"] == id).unwrap();
        assert_eq!([&line["method"], &line["path"], &line["status"]], [&json!("GET"), &json!("/graphql"), &json!(200)]);
    }
    assert!([PASSWORD, token, key, "hunter2"].iter().all(|secret| !log.contains(secret)));
}

#[test]
fn beneath_a_path_it_answers_whether_or_not_the_proxy_takes_that_off() {
    let server = Server::start(BINARY, Database::Sqlite, &["--public-url", "https://example.com/data/catalog/"]);
    for path in ["/data/catalog", "/data/catalog/catalogs/default", ""] {
        let query = call("signIn", &json!({ "name": "admin", "password": PASSWORD }), ERRORS);
        let request = server.anonymous().post_to(&format!("{path}/graphql")).header("x-requested-with", "gazetteer");
        let reply = request.json(&json!({ "query": format!("mutation {{ {query} }}") })).send().unwrap();
        assert!(reply.headers()["set-cookie"].to_str().unwrap().contains("Path=/data/catalog/;"));
    }
    assert_eq!([get(&server, "/data/catalog/readyz").0, get(&server, "/data/catalogue/readyz").0], [200, 404]);
    for (url, why) in [("https://example.com/api", "has /api for itself"), ("https://example.com/a'b", "may hold only")]
    {
        assert!(complaint(server.run_local(&["serve", "--public-url", url])).contains(why));
    }
}

#[test]
fn bash_completes_commands_and_flags() {
    let script = r#"source <("$0" completions bash); COMP_WORDS=(gazetteer serve --hist); COMP_CWORD=2
                    _gazetteer gazetteer --hist serve; echo "${COMPREPLY[@]}""#;
    let output = std::process::Command::new("bash").args(["-c", script, BINARY]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "--history-days\n");
}

#[test]
fn a_socket_takes_the_cookie_from_the_public_origin_alone() {
    let server = Server::start(BINARY, Database::Sqlite, &["--public-url", "https://data.example.com/catalog"]);
    let given = json!({ "name": "admin", "password": PASSWORD });
    let session = server.anonymous().mutate("signIn", given, "session { token }");
    let cookie = format!("gazetteer_session={}", session["session"]["token"].as_str().unwrap());
    let is_let_in = |origin| {
        let mut socket =
            crate::socket::Socket::open_with(&server, &[("origin", origin), ("cookie", &cookie)], json!({}));
        socket.next()["type"] == "connection_ack"
    };
    assert_eq!(["https://data.example.com", "https://example.com"].map(is_let_in), [true, false]);
}
