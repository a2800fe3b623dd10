//! Sends a request by any door, and tells its outcome in one form.

use reqwest::blocking::RequestBuilder;
use reqwest::blocking::multipart::{Form, Part};

use super::*;

/// A refusal is `CODE: message`. A door that has no codes gives the HTTP status.
pub type Outcome = Result<(), String>;

fn first_of(faults: &Value) -> Outcome {
    faults.get(0).map_or(Ok(()), |fault| {
        Err(format!("{}: {}", fault["code"].as_str().unwrap_or("PROBLEM"), fault["message"].as_str().unwrap()))
    })
}

/// Of a GraphQL reply: its first error, or else the first mistake or problem in its first field.
pub fn outcome_of(reply: &Value) -> Outcome {
    if reply.get("errors").is_some() {
        return Err(failure(reply));
    }
    let field = reply["data"].as_object().and_then(|data| data.values().next()).unwrap_or(&Value::Null);
    first_of(&field["userErrors"]).and(first_of(&field["problems"]))
}

pub fn sent(request: RequestBuilder) -> Outcome {
    let reply = request.send().map_err(|cause| format!("no reply: {cause:?}"))?;
    let (status, text) = (reply.status(), reply.text().unwrap());
    let body: Value = text.parse().unwrap_or_default();
    match body["errorCode"].as_str() {
        Some(code) => Err(format!("{code}: {}", body["errorMessage"])),
        None if body.get("errors").is_some() || status.is_success() => outcome_of(&body),
        None => Err(format!("{}: {}", status.as_u16(), body["message"].as_str().unwrap_or(&text))),
    }
}

/// The variable is `$file`.
pub fn upload_form(mutation: &str, file: Part) -> Form {
    let operations = json!({ "query": mutation, "variables": { "file": null } });
    Form::new().text("operations", operations.to_string()).text("map", r#"{"0":["variables.file"]}"#).part("0", file)
}

impl Trial {
    pub fn graphql(&self, query: &str) -> Outcome {
        outcome_of(&self.send(query, json!({})))
    }

    pub fn get(&self, field: &str, given: Value) -> Outcome {
        self.graphql(&format!("{{ {} }}", call(field, &given, "__typename")))
    }

    pub fn put(&self, mutation: &str, given: Value) -> Outcome {
        self.graphql(&format!("mutation {{ {} }}", call(mutation, &given, ERRORS)))
    }

    /// For an argument that is too large for a query's text. `field` names it as `$it`.
    pub fn put_large(&self, field: &str, type_name: &str, it: Value) -> Outcome {
        let mutation = format!("mutation ($it: {type_name}) {{ {field} {{ {ERRORS} }} }}");
        outcome_of(&self.send(&mutation, Value::from_iter([("it", it)])))
    }

    pub fn write(&self, entities: impl Into<Value>) -> Outcome {
        self.put_large("entitiesUpsert(entities: $it)", "[EntityInput!]!", entities.into())
    }

    pub fn post_json(&self, path: &str, body: impl Into<reqwest::blocking::Body>) -> Outcome {
        sent(self.post_to(path).header("content-type", "application/json").body(body))
    }

    /// `options` are more arguments of `importStart`, and `selection` is of its report.
    pub fn import_reply(&self, name: &str, file: Part, options: &str, selection: &str) -> Value {
        let mutation = format!(
            "mutation ($file: Upload!) {{ importStart(file: $file, {options}) {{ import {{ {selection} }} {ERRORS} }} }}"
        );
        self.post().multipart(upload_form(&mutation, file.file_name(name.to_owned()))).send().unwrap().json().unwrap()
    }

    pub fn report(&self, name: &str, content: impl Into<Vec<u8>>, options: &str, selection: &str) -> Value {
        let mut reply = self.import_reply(name, Part::bytes(content.into()), options, selection);
        assert_eq!(outcome_of(&reply), Ok(()));
        reply["data"]["importStart"]["import"].take()
    }

    pub fn import(&self, name: &str, content: impl Into<Vec<u8>>) -> Outcome {
        self.import_part(name, Part::bytes(content.into()))
    }

    /// A sheet goes into the glossary `G`.
    pub fn import_part(&self, name: &str, file: Part) -> Outcome {
        let options = if name.contains(".csv") || name.contains(".xlsx") { "into: \"G\"" } else { "" };
        let reply = self.import_reply(name, file, options, "problems { code message } failure { code message }");
        let report = &reply["data"]["importStart"]["import"];
        let failure = Value::from_iter(Some(report["failure"].clone()).filter(Value::is_object));
        first_of(&report["problems"]).and(first_of(&failure)).and(outcome_of(&reply))
    }
}
