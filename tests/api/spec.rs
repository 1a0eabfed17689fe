use crate::client::{Client, SPEC, assert_matches};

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

#[test]
fn every_example_request_succeeds() {
    let client = Client::new();
    for (path, item) in SPEC["paths"].as_object().unwrap() {
        let Some(contents) = item["post"]["requestBody"]["content"].as_object() else { continue };
        let mut start = SPEC["paths"]["/cat/sessions"]["post"]["requestBody"]["content"]["application/json"]
            ["example"]
            .clone();
        if path.ends_with("/steps") {
            (start["play_as"], start["to_move"]) = ("cat".into(), "cat".into());
        }
        let path = path.replace("/cat/sessions/{id}", &client.session(start));
        for example in contents.values().map(|content| &content["example"]) {
            let reply = client.send(
                "POST",
                &path,
                example.as_str().map_or_else(|| example.to_string(), str::to_owned),
            );
            assert!(reply.status < 300, "{path}: {}", reply.text);
        }
    }
}

#[test]
fn the_docs_page_needs_only_this_server() {
    let client = Client::new();
    assert_eq!(client.get("/openapi.yaml").text, nimcat::http::openapi());
    let page = client.get("/docs/").text;
    let links: Vec<&str> = page.split('"').filter(|part| part.contains('/') && !part.contains('>')).collect();
    assert_eq!(links.len(), 5);
    for link in links.into_iter().filter(|link| !link.ends_with(".png")) {
        assert_eq!(client.get(link).status, 200, "{link}");
    }
    client.get("/docs/swagger-initializer.js").says("/openapi.yaml").says(r#""validatorUrl": "none""#);
}

#[test]
fn unknown_routes_and_methods_are_problems() {
    let client = Client::new();
    assert_eq!(client.get("/healthz").ok()["status"], "ok");
    for path in ["/nope", "/nim/chess", "/docs/nope.js"] {
        client.get(path).problem(404, "not_found");
    }
    client.get(&format!("{}/wall", client.session(serde_json::json!({})))).says("{id}/wall`").says("`walls`");
    let reply = client.get("/cat/sessions");
    reply.says("POST").problem(405, "method_not_allowed");
    assert_eq!(reply.header("allow"), "POST");
}
