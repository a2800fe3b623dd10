use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::support::*;

fn refusal(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn the_first_start_prints_a_password_and_settings_come_from_flags_then_variables_then_the_file() {
    let other = start(Database::Sqlite);
    let (file, data) = (other.folder().join("settings.toml"), other.folder().join("数据 %20?"));
    std::fs::write(&file, format!("\u{feff}data_dir = {}\r\nlisten = \"not used\"\r\n", json!(data))).unwrap();
    let mut command = other.command();
    command.args(["serve", "--config"]).arg(&file).env("GAZETTEER_LISTEN", "127.0.0.1:0").stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let lines: Vec<String> =
        BufReader::new(child.stdout.as_mut().unwrap()).lines().take(3).map_while(Result::ok).collect();
    let answer = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        let mut client = other.as_user("admin", lines[0].strip_prefix("The user admin has the password ").unwrap());
        client.url = lines[2].strip_prefix("Listening on ").unwrap().into();
        client.query("viewer", json!({}), "roles")
    }));
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(answer.unwrap()["roles"], json!(["administrator"]));
    assert!(data.join("gazetteer.db").exists());

    std::fs::write(&file, "lisen = \"127.0.0.1:0\"").unwrap();
    assert!(refusal(&mut command).ends_with("there is no setting lisen; did you mean listen?\n"));
}

#[test]
fn a_required_flag_may_come_from_the_file() {
    let other = Server::new(BINARY, Database::Sqlite, &[]);
    std::fs::write(other.folder().join("a.toml"), "dialect = \"hive\"").unwrap();
    std::fs::write(other.folder().join("a.sql"), "insert into totals select id from orders").unwrap();
    let mut command = other.command();
    command.current_dir(other.folder()).args(["sql-lineage", "a.sql"]);
    assert!(refusal(&mut command).contains("--dialect"));
    let output = command.args(["--config", "a.toml"]).output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("totals"));
}

#[test]
fn a_command_whose_reader_has_left_does_its_work_and_says_nothing() {
    let server = start_with_system(Database::Sqlite);
    std::fs::write(server.folder().join("a.sql"), "create table orders (id int)").unwrap();
    let commands: [&[&str]; 6] = [
        &["import", "a.sql", "--dialect", "hive"],
        &["search", "orders"],
        &["sql-lineage", "a.sql", "--dialect", "hive"],
        &["check", "--data-dir", "."],
        &["completions", "bash"],
        &["schema"],
    ];
    for arguments in commands {
        let mut command = server.client_command(arguments[0]);
        command.current_dir(server.folder()).args(&arguments[1..]).stdout(std::io::pipe().unwrap().1);
        let output = command.output().unwrap();
        assert!(output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("error"), "{output:?}");
    }
    assert_eq!(server.hits(json!({ "filter": { "roles": ["TABLE"] } })).len(), 1);
}

#[test]
fn a_weak_first_password_is_refused() {
    let other = start(Database::Sqlite);
    let mut command = other.command();
    command
        .args(["serve", "--listen", "127.0.0.1:0", "--admin-password", "", "--data-dir"])
        .arg(other.folder().join("new"));
    assert_eq!(refusal(&mut command), "error: --admin-password: a password has from 8 to 1024 characters\n");
}

#[test]
fn a_second_server_is_kept_out_of_the_data_folder() {
    let server = start(Database::Sqlite);
    let told = refusal(server.command().args(["serve", "--listen", "127.0.0.1:0", "--data-dir"]).arg(server.folder()));
    assert!(told.starts_with("error: another server is using"), "{told}");
}

#[test]
fn a_lost_password_can_be_reset() {
    let server = start(Database::Sqlite);
    let output = server.command().args(["reset-password", "--data-dir"]).arg(server.folder()).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert_eq!(
        server.as_user("admin", printed.trim().rsplit(' ').next().unwrap()).query("viewer", json!({}), "name")["name"],
        "admin"
    );
    assert!(failure(&server.send("{ viewer { name } }", json!({}))).starts_with("SIGN_IN_FAILED"));
}

#[test]
fn import_says_what_is_missing() {
    let server = start(Database::Sqlite);
    let import = || {
        let mut command = server.client_command("import");
        command.arg("absent.zip");
        command
    };
    assert!(refusal(&mut import()).starts_with("error: absent.zip: cannot read it"));
    assert!(refusal(import().env_remove("GAZETTEER_PASSWORD")).starts_with("error: say who you are"));
    assert_eq!(refusal(import().env("GAZETTEER_PASSWORD", "wrong")), "error: the name or the password is wrong\n");
}

on_both_databases!(the_demo_is_a_whole_company_and_its_link_signs_you_in);

fn the_demo_is_a_whole_company_and_its_link_signs_you_in(database: Database) {
    let mut server = Server::start(BINARY, database, &["--demo"]);
    let token = server.printed_after("#token=");
    assert_eq!(
        server.anonymous().mutate("signInWithLink", json!({ "token": token }), "session { user { name } }")["session"]
            ["user"]["name"],
        "admin"
    );
    let count = |role: &str| {
        server.query("search", json!({ "filter": { "roles": [role] } }), "totalCount")["totalCount"].as_u64().unwrap()
    };
    assert!(count("#TABLE") > 100 && count("#SYSTEM") > 2 && count("#COLUMN_JOB") > 100 && count("#TEAM") > 2);
    let metric = server.query(
        "term",
        named("Net revenue@Osmanthus Lane"),
        "metric { authority { name } } entity { displayName(language: \"zh\") }",
    );
    assert_eq!(
        metric,
        json!({ "metric": { "authority": { "name": "net_revenue_cny" } }, "entity": { "displayName": "净收入" } })
    );
    let tables = server.query(
        "search",
        json!({ "filter": { "roles": ["#TABLE"] }, "first": 1000 }),
        "nodes { domain { name } }",
    );
    assert!(!each(&tables["nodes"], "domain").contains(&"null".into()));
    let far = server.read(
        "ads.ads_marketing_winback_audience.email@warehouse",
        "layer { name } classifications { typeName direct } history { nodes { actor } }",
    );
    assert_eq!(
        (&far["layer"]["name"], &far["classifications"]),
        (&json!("ADS"), &json!([{ "typeName": "PII_Contact", "direct": false }]))
    );
    assert_eq!(each(&far["history"]["nodes"], "actor"), ["data-platform"; 2]);
    let last = server.ask("{ latestCursor }", json!({}));
    server.kill();
    server.start_again();
    assert_eq!(server.ask("{ latestCursor }", json!({})), last);
    let revenue = server
        .read("ads.ads_trade_daily_revenue.net_revenue_cny@warehouse", "upstreamCount parent { owners { role } }");
    assert!(
        revenue["upstreamCount"].as_u64() > Some(0) && revenue["parent"]["owners"][0]["role"] == "TEAM",
        "{revenue}"
    );
}
