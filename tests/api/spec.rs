use axum::http::Request;
use serde_json::{Value, json};

use crate::client::{Client, SPEC, assert_matches, check_against_spec};
use crate::invitations::Invited;

#[test]
fn openapi_yaml_is_fresh() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/openapi.yaml");
    if std::env::var_os("UPDATE_OPENAPI").is_some() {
        std::fs::write(path, nimcat::http::openapi()).unwrap();
    }
    let stored = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(
        stored == nimcat::http::openapi(),
        "openapi.yaml is stale: run `UPDATE_OPENAPI=1 cargo test openapi`"
    );
}

#[test]
fn every_operation_is_described_and_its_examples_match_its_schemas() {
    for operation in
        SPEC["paths"].as_object().unwrap().values().flat_map(|path| path.as_object().unwrap().values())
    {
        assert!(operation["summary"].is_string() && operation["description"].is_string(), "{operation}");
        let bodies =
            [&operation["requestBody"], &operation["responses"]["200"], &operation["responses"]["201"]];
        for content in
            bodies.iter().filter_map(|body| body["content"].as_object()).flat_map(|map| map.values())
        {
            assert_matches(&content["schema"], &content["example"]);
        }
    }
}

/// The fields of a reply whose values differ from run to run.
const VARYING_FIELDS: [&str; 6] = ["id", "created_at", "ended_at", "expires_at", "move_times_ms", "search"];

/// Blanks the [`VARYING_FIELDS`] of a reply, and those of the session in it.
fn steady(mut value: Value) -> Value {
    for field in VARYING_FIELDS {
        for pointer in [format!("/{field}"), format!("/session/{field}")] {
            if let Some(varying) = value.pointer_mut(&pointer) {
                *varying = Value::Null;
            }
        }
    }
    value
}

/// The example of a request or a reply. Where it has several forms, plain text is the one that needs no parameter.
fn example_of(body: &Value) -> Option<&Value> {
    let forms = body["content"].as_object()?;
    let usual_form = forms.get("text/plain").or(forms.values().next())?;
    Some(&usual_form["example"])
}

fn example_request(path: &str) -> Value {
    example_of(&SPEC["paths"][path]["post"]["requestBody"]).unwrap().clone()
}

/// Creates a session in the state that the example of the route at `path` starts from. Gives its path, and the key that
/// the example needs, if any.
fn example_session(client: &Client, path: &str) -> (String, Value) {
    let mut start = example_request("/cat/sessions");
    match path.rsplit('/').next().unwrap() {
        "walls" => (client.session(start), Value::Null),
        "steps" => {
            start["play_as"] = "cat".into();
            start["to_move"] = "cat".into();
            (client.session(start), Value::Null)
        }
        "join" => {
            let invited = Invited::create(client, start);
            (invited.path, invited.invitation)
        }
        "rematch" => {
            let game = Invited::create(client, start);
            game.join();
            game.post(&game.catcher, "resign", json!({})).ok();
            (game.path, game.catcher)
        }
        _ => {
            let session = client.session(start);
            client.post(&format!("{session}/walls"), example_request("/cat/sessions/{id}/walls")).ok();
            (session, Value::Null)
        }
    }
}

#[test]
fn every_example_request_gets_the_example_reply() {
    let client = Client::new();
    let mut compared = 0;
    for (path, item) in SPEC["paths"].as_object().unwrap() {
        // These examples only show the form of a reply that is long, endless or always changing.
        if ["/metrics", "/openapi.yaml", "/events", "/board.svg"].iter().any(|end| path.ends_with(end)) {
            continue;
        }
        for (method, operation) in item.as_object().unwrap().iter().filter(|(method, _)| *method != "delete")
        {
            let (session, key) = example_session(&client, path);
            let parameters = operation["parameters"].as_array().into_iter().flatten();
            let query = parameters
                .filter(|parameter| !parameter["example"].is_null())
                .map(|parameter| format!("{}={}", parameter["name"], parameter["example"]).replace('"', ""));
            let url = format!(
                "{}?{}",
                path.replace("/cat/sessions/{id}", &session),
                query.collect::<Vec<_>>().join("&")
            );
            let body = example_of(&operation["requestBody"])
                .map(|body| body.as_str().map_or_else(|| body.to_string(), str::to_owned));
            let request = Request::builder().method(method.to_uppercase().as_str()).uri(url);
            let request = request.header("session-key", key.as_str().unwrap_or_default());
            let reply = client.request(request.body(body.unwrap_or_default().into()).unwrap());
            let shown = example_of(&operation["responses"][reply.status.to_string()]).unwrap();
            assert!(
                reply.status < 300 && !reply.text.contains("urn:nimcat:problem"),
                "{path}: {}",
                reply.text
            );
            let actual = if shown.is_string() { reply.text.into() } else { reply.ok() };
            assert_eq!(steady(actual), steady(shown.clone()), "{method} {path}");
            compared += 1;
        }
    }
    assert!(compared > 30);
}

#[test]
fn every_error_has_an_example_of_each_of_its_own_codes() {
    for (path, item) in SPEC["paths"].as_object().unwrap() {
        let responses = item
            .as_object()
            .unwrap()
            .values()
            .flat_map(|operation| operation["responses"].as_object().unwrap());
        for (status, response) in responses.filter(|(status, _)| status.as_str() >= "400") {
            let content = &response["content"]["application/problem+json"];
            let mut codes: Vec<&str> =
                response["description"].as_str().unwrap().split('`').skip(1).step_by(2).collect();
            codes.sort_unstable();
            assert!(content["examples"].as_object().unwrap().keys().eq(codes), "{path} {status}");
            for (code, example) in content["examples"].as_object().unwrap() {
                let problem = &SPEC.pointer(&example["$ref"].as_str().unwrap()[1..]).unwrap()["value"];
                assert_matches(&content["schema"], problem);
                assert_eq!(
                    (&problem["status"].to_string(), problem["code"].as_str()),
                    (status, Some(code.as_str()))
                );
                assert!(!path.starts_with("/cat") || !problem.to_string().contains("heaps"), "{path} {code}");
            }
        }
    }
}

#[test]
fn the_docs_page_needs_only_this_server() {
    let client = Client::new();
    assert_eq!(client.get("/openapi.yaml").text, nimcat::http::openapi());
    let page = client.get("/docs/").text;
    let links: Vec<&str> =
        ["href=\"", "src=\"", "url: \""].iter().flat_map(|start| page.split(start).skip(1)).collect();
    assert_eq!(links.len(), 5);
    for link in
        links.iter().map(|rest| rest.split('"').next().unwrap()).filter(|link| !link.ends_with(".png"))
    {
        assert_eq!(client.get(&format!("/{}", link.trim_start_matches("./"))).status, 200, "{link}");
    }
    assert!(page.contains(r#"validatorUrl: "none""#));
}

#[test]
fn unknown_routes_and_methods_are_problems() {
    let client = Client::new();
    assert_eq!(client.get("/healthz").ok()["status"], "ok");
    for path in ["/nope", "/nim/chess", "/docs/nope.js"] {
        client.get(path).problem(404, "not_found");
    }
    client.get(&format!("{}/wall", client.session(json!({})))).says("{id}/wall`").says("`walls`");
    for path in ["/cat", "/cat/"] {
        client.get(path).says("`POST /cat/sessions`").says("`verdict`").problem(404, "not_found");
    }
    let reply = client.get("/cat/sessions");
    reply.says("POST").problem(405, "method_not_allowed");
    assert_eq!(reply.header("allow"), "POST");
}

#[test]
#[should_panic(expected = "the spec lacks get /nim/chess")]
fn the_client_notices_a_route_that_the_spec_lacks() {
    check_against_spec("get", "/nim/chess", &Client::new().get("/nim"));
}
