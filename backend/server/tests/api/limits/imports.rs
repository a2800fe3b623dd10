use super::doors::sent;
use super::files::*;
use super::*;

const ORDER: &str = "atlas-export-order.json";

fn event(job: &str, run: &str) -> Value {
    json!({ "eventType": "START", "eventTime": "2026-03-01T00:00:00Z", "job": { "namespace": "etl", "name": job }, "run": { "runId": run } })
}

fn sql(trial: &Trial, script: String) -> Outcome {
    let query =
        "query ($text: String!) { sqlLineage(text: $text, options: { dialect: POSTGRES }) { problems { message } } }";
    outcome_of(&trial.send(query, json!({ "text": script })))
}

fn terms(count: usize) -> String {
    format!("Term\n{}\n", names(count).join("\n"))
}

/// On a server of its own, since the allocator keeps for a while what the last large file took.
#[track_caller]
fn refused_alone(limit: usize, refusal: &str, name: &str, content: impl FnOnce(usize) -> Vec<u8>) {
    let trial = Trial::start(WIDE_CAP, &[]);
    trial.past(limit, refusal, |n| trial.import(name, content(n)));
}

#[test]
fn sheets_and_scripts() {
    let trial = Trial::start(CAP, &[]);
    trial.past(200_000, "LIMIT_EXCEEDED: rows", |n| trial.import("a.csv", terms(n)));
    trial.edge(200, "LIMIT_EXCEEDED: columns", |n| {
        trial.import("a.csv", format!("Term,{}\nfare\n", names(n - 1).join(",")))
    });
    trial.edge(64, "LIMIT_EXCEEDED: categories", |n| {
        trial.import("a.csv", format!("Term,Category\ntoll,{}\n", names(n).join(" > ")))
    });
    trial.cuts(100, |n| {
        let rows = joined(n, "\n", |name| format!("{name}.absent,d"));
        length(
            &trial.report("a.csv", format!("Qualified name,Description\n{rows}"), "", "problems { place }")["problems"],
        )
    });
    trial.cuts(100, |n| {
        let sheet = format!("Term,{}\nfare\n", names(n).join(","));
        length(&trial.report("a.csv", sheet, "into: \"G\"", "warnings { count }")["warnings"])
    });

    trial.past(20_000, "LIMIT_EXCEEDED: scripts", |n| {
        trial.import("a.zip", zipped(names(n).into_iter().map(|name| (name + ".sql", ""))))
    });
    trial.past(200_000, "PROBLEM: 200001 tokens", |n| {
        sql(&trial, format!("insert into t select 1{}", ",1".repeat((n - 5) / 2)))
    });
    trial.past(5_000_000, "PROBLEM: words, signs and blanks", |n| sql(&trial, ",".repeat(n)));
    trial.past(200, "PROBLEM: nested", |n| sql(&trial, format!("insert into t select {}", nested("(", "1", ")", n))));
    trial.accepts(|| sql(&trial, format!("insert into t select {} as a", nested("(", "1", ")", 190))));
    trial
        .past(20_000, "PROBLEM: select list", |n| sql(&trial, format!("insert into t select 1{}", ",1".repeat(n - 1))));
    trial.edge(8, "PROBLEM: bodies are nested", |n| {
        let inmost = "insert into t select 1 as a".to_owned();
        sql(&trial, names(n).iter().fold(inmost, |body, tag| format!("do ${tag}$ begin {body}; end ${tag}$")))
    });
    trial.cuts(1_000, |n| {
        let given = json!({ "text": "insert into;\n".repeat(n + 1), "options": { "dialect": "#POSTGRES" } });
        // The last says that there are more.
        length(&trial.query("sqlLineage", given, "problems { line }")["problems"]) - 1
    });
}

#[test]
fn archives_and_packed_files() {
    let trial = Trial::start(CAP, &[]);
    trial.past(256 * GIB, "LIMIT_EXCEEDED: the archive", |n| {
        let entries = names(256).into_iter().map(|name| (name + ".json", "")).chain([(ORDER.to_owned(), "[]")]);
        trial.import("a.zip", declaring(zipped(entries), [GIB; 255].into_iter().chain([n - 255 * GIB - 2])))
    });
    trial
        .past(256 * MIB, "LIMIT_EXCEEDED: unpacks", |n| trial.import("a.zip", declaring(zipped([(ORDER, "[]")]), [n])));
    trial.refuses("INVALID_FILE: larger than its declared", || {
        trial.import("a.zip", declaring(zipped([(ORDER, padded("[]", MIB))]), [2]))
    });
    for (name, limit, refusal) in [
        ("a.json.gz", 512 * MIB, "LIMIT_EXCEEDED: unpacked"),
        ("a.json.gz", 256 * MIB, "LIMIT_EXCEEDED: it has more"),
        ("a.sql.gz", 256 * MIB, "LIMIT_EXCEEDED: the scripts"),
        ("a.csv.gz", 64 * MIB, "LIMIT_EXCEEDED: a sheet"),
    ] {
        refused_alone(limit, refusal, name, |n| gzipped_to("", n));
    }
}

#[test]
fn feeds() {
    let trial = Trial::start(CAP, &[]);
    let (one, batch) = ("/api/v1/lineage", "/api/v1/lineage/batch");
    let proposals = "/datahub/aspects?action=ingestProposalBatch";
    let packed = gzipped(&padded("", 32 * MIB + 1));
    for path in [one, proposals] {
        trial.past(32 * MIB, "413: the body", |_| {
            sent(trial.post_to(path).header("content-encoding", "gzip").body(packed.clone()))
        });
    }
    let zeros = |count: usize| format!("[0{}]", ",0".repeat(count - 1));
    // The second, if it were built before it is counted, would take more than the cap.
    for count in [10_001, 6_000_000] {
        trial.past(10_000, "413: events", |_| trial.post_json(batch, zeros(count)));
    }
    trial.accepts(|| trial.post_json(batch, zeros(10_000)));
    trial.past(10_000, "413: proposals", |n| trial.post_json(proposals, format!("{{\"proposals\":{}}}", zeros(n))));
    trial.past(250_000, "413: pairs of columns", |n| {
        let edges = json!([{ "upstreams": vec!["a"; 500], "downstreams": vec!["b"; n / 500] }, { "upstreams": ["a"], "downstreams": ["b"] }]);
        let aspect = json!({ "value": json!({ "fineGrainedLineages": edges }).to_string() });
        let proposal = json!({ "entityUrn": "urn:li:dataset:(urn:li:dataPlatform:hive,t,PROD)", "changeType": "UPSERT", "aspectName": "upstreamLineage", "aspect": aspect });
        trial.post_json("/datahub/aspects?action=ingestProposal", json!({ "proposal": proposal }).to_string())
    });
    trial.past(250_000, "LIMIT_EXCEEDED: owners", |n| {
        let terms = String::from_iter((0..n.div_ceil(5_000)).map(|term| format!("  - name: t{term}\n")));
        trial.import(
            "glossary.yml",
            format!("version: 1\nowners:\n  users: {}\nterms:\n{terms}", json!(vec!["u"; 5_000])),
        )
    });
    trial.edge(4_000, "413: job.name", |n| trial.post_json(one, event(&text(n), "1").to_string()));
    trial.edge(255, "400: runId", |n| trial.post_json(one, event("load", &text(n)).to_string()));
    trial.edge(4_000, "400: URN", |n| {
        let urn = format!("urn:li:corpuser:{}", text(n - "urn:li:corpuser:".len()));
        trial.post_json("/datahub/entities?action=delete", json!({ "urn": urn }).to_string())
    });

    let mut failed = event("fail", "2");
    failed["eventType"] = "FAIL".into();
    failed["run"]["facets"] = json!({ "errorMessage": { "message": text(2_001) } });
    trial.accepts(|| trial.post_json(one, failed.to_string()));
    let job = trial.query("search", json!({ "text": "fail" }), "nodes { id }")["nodes"][0]["id"].take();
    let runs = |count: usize| {
        trial.send(&format!("{{ entity(id: {job}) {{ runs(first: {count}) {{ failure }} }} }}"), json!({}))
    };
    trial.edge(100, "LIMIT_EXCEEDED: runs", |n| outcome_of(&runs(n)));
    trial.cuts(2_000, |_| runs(1)["data"]["entity"]["runs"][0]["failure"].as_str().unwrap_or_default().len());
    trial.cuts(5_000, |n| {
        let mut checked = event("check", "3");
        let assertions = list(n, |name| json!({ "assertion": name, "success": true }));
        let facets = json!({ "dataQualityAssertions": { "assertions": assertions } });
        checked["inputs"] =
            json!([{ "namespace": "postgres://db:5432", "name": "dw.public.tested", "inputFacets": facets }]);
        trial.post_json(one, checked.to_string()).unwrap();
        let found = trial.query("search", json!({ "text": "tested" }), "nodes { checks { __typename } }");
        length(&found["nodes"][0]["checks"])
    });
}

#[test]
#[ignore = "needs GAZETTEER_TEST_LARGE"]
fn large_files() {
    if !may_be_large() {
        return;
    }
    let trial = Trial::start(WIDE_CAP, &[]);
    trial.past(5_000_000, "PROBLEM: columns in all", |_| {
        let wide = joined(5_000, ", ", |name| format!("1 as {name}"));
        let copies = joined(1_001, ", ", |name| format!("{name} as (select * from wide)"));
        sql(&trial, format!("insert into t with wide as (select {wide}), {copies} select 1 as a"))
    });
    refused_alone(32 * MIB, "INVALID_VALUE: the script has", "a.sql.gz", |n| gzipped_to("select 1", n));
    refused_alone(256 * MIB, "LIMIT_EXCEEDED: unpacks", "a.xlsx", |n| zipped([("a.xml", padded("", n))]));
    // A record that states no size, and a row that is all separators.
    refused_alone(256 * MIB, "LIMIT_EXCEEDED: record 1", "a.zip", |n| {
        zipped([("entities.json", padded("[", n + 64 * KIB))])
    });
    refused_alone(200, "LIMIT_EXCEEDED: columns", "a.csv", |_| format!("Term\n{}a", ",".repeat(24 * MIB)).into());
}

#[test]
#[ignore = "needs GAZETTEER_TEST_LARGE"]
fn large_reports_and_imports_at_once() {
    if !may_be_large() {
        return;
    }
    let trial = Trial::start(WIDE_CAP, &[]);
    let preview = "into: \"G\", dryRun: true";
    trial.cuts(10_000, |n| length(&trial.report("a.csv", terms(n), preview, "cells { row }")["cells"]));
    trial.past(50_000, "LIMIT_EXCEEDED: ", |n| trial.import("a.csv", terms(n)));
    // Each takes seconds to check, and a few milliseconds to start.
    let sheet = gzipped(&terms(200_000));
    trial.fills(1, 4, "LIMIT_EXCEEDED: imports are running", |_| {
        let file = reqwest::blocking::multipart::Part::bytes(sheet.clone());
        outcome_of(&trial.import_reply("a.csv.gz", file, &format!("{preview}, wait: false"), "id"))
    });
}
