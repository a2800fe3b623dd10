use super::*;

fn sign_in(trial: &Trial, name: &str, password: &str) -> Outcome {
    let mutation = call("signIn", &json!({ "name": name, "password": password }), ERRORS);
    outcome_of(&trial.anonymous().send(&format!("mutation {{ {mutation} }}"), json!({})))
}

fn fail_to_sign_in(trial: &Trial, name: &str) {
    assert!(sign_in(trial, name, "a wrong password").unwrap_err().starts_with("SIGN_IN_FAILED"));
}

fn policy(trial: &Trial, name: &str, attributes: Vec<String>, description: String) -> Outcome {
    let policy = json!({ "name": name, "effect": "MASK", "attributes": attributes, "description": description });
    trial.put_large("policyCreate(policy: $it)", "PolicyInput!", policy)
}

#[test]
fn names_lists_and_passwords() {
    let trial = Trial::start(CAP, &[]);
    let user = |name: &str, password: String| trial.put("userCreate", json!({ "name": name, "password": password }));
    let token = |name: String| trial.put("apiTokenCreate", json!({ "name": name }));

    trial.edge(1_024, "INVALID_VALUE: a password", |n| user("long", text(n)));
    trial.past(8, "INVALID_VALUE: a password", |_| user("short", text(7)));
    trial.edge(255, "INVALID_VALUE: a user's name", |n| user(&text(n), text(8)));
    trial.edge(255, "INVALID_VALUE: a token's name", |n| token(text(n)));
    trial.fills(2, 100, "LIMIT_EXCEEDED: tokens", |n| token(n.to_string()));

    trial.past(1_000, "LIMIT_EXCEEDED: items in", |n| policy(&trial, "a", names(n), String::new()));
    trial.edge(2_000, "LIMIT_EXCEEDED: description", |n| policy(&trial, "b", vec!["description".into()], text(n)));
    trial.edge(255, "INVALID_VALUE: a name", |n| policy(&trial, &text(n), vec!["description".into()], String::new()));
    for (mutation, mut given, field) in [
        ("userCreate", json!({ "name": "u", "password": PASSWORD }), "roles"),
        ("groupSave", json!({ "name": "g" }), "roles"),
        ("workspaceSave", json!({ "name": "w" }), "users"),
    ] {
        trial.past(1_000, "LIMIT_EXCEEDED: items in", |n| {
            given[field] = names(n).into();
            trial.put(mutation, given)
        });
    }
    for mutation in ["groupSave", "workspaceSave"] {
        trial.edge(2_000, "LIMIT_EXCEEDED: description", |n| {
            trial.put(mutation, json!({ "name": "a", "description": text(n) }))
        });
        trial.edge(255, "INVALID_VALUE: a name", |n| trial.put(mutation, json!({ "name": text(n) })));
    }
    trial.edge(63, "INVALID_VALUE: a catalog's name", |n| trial.put("catalogCreate", json!({ "name": text(n) })));
    trial.edge(20, "LIMIT_EXCEEDED: catalogs to search", |n| {
        trial.get("searchCatalogs", json!({ "catalogs": vec![text(63); n] }))
    });

    (0..9).for_each(|_| fail_to_sign_in(&trial, "long"));
    trial.accepts(|| sign_in(&trial, "long", &text(1_024)));
    fail_to_sign_in(&trial, "long");
    trial.refuses("TOO_MANY_REQUESTS: wait 5 minutes", || sign_in(&trial, "long", &text(1_024)));
    names(89).iter().for_each(|name| fail_to_sign_in(&trial, name));
    trial.accepts(|| sign_in(&trial, "admin", PASSWORD));
    fail_to_sign_in(&trial, "last");
    trial.refuses("TOO_MANY_REQUESTS: wait 5 minutes", || sign_in(&trial, "admin", PASSWORD));
}

#[test]
#[ignore = "needs GAZETTEER_TEST_LARGE"]
fn large_number_of_policies() {
    if may_be_large() {
        let trial = Trial::start(CAP, &[]);
        trial.fills(1, 1_000, "LIMIT_EXCEEDED: policies", |n| {
            policy(&trial, &n.to_string(), vec!["description".into()], String::new())
        });
    }
}

#[test]
#[ignore = "needs GAZETTEER_TEST_LARGE"]
fn large_numbers_of_roles_groups_and_workspaces() {
    if !may_be_large() {
        return;
    }
    let trial = Trial::start(CAP, &[]);
    for (kind, table, given) in [
        ("role", "account_role", json!({ "actions": ["#SEE"] })),
        ("group", "account_group", json!({})),
        ("workspace", "workspace", json!({})),
    ] {
        let save = |number: usize| {
            let mut given = given.clone();
            given["name"] = format!("n{number}").into();
            trial.put(&format!("{kind}Save"), given)
        };
        // Each save reads all of them again, so most are copied in the database.
        save(1).unwrap();
        let count = length(&trial.query(&format!("{kind}s"), json!({}), "name"));
        let copies = format!(
            "with recursive numbers (n) as (select {count} + 1 union all select n + 1 from numbers where n < 9999)
             insert into {table} select account, 'n' || n, definition from {table}, numbers where name = 'n1'"
        );
        run_in_sqlite(&trial.server.folder().join("gazetteer.db"), &copies);
        trial.fills(10_000, 10_000, &format!("LIMIT_EXCEEDED: number of {kind}s"), save);
    }
}
