use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use axum::body::{Body, to_bytes};
use axum::http::{HeaderMap, Request};
use axum::response::Response;
use boon::{Compiler, SchemaIndex, Schemas};
use futures_util::FutureExt;
use nimcat::http::{App, Config, SharedState, app};
use nimcat::service::ServiceConfig;
use serde_json::{Value, json};
use tokio::runtime::{Builder, Runtime};
use tower::ServiceExt;

pub static SPEC: LazyLock<Value> = LazyLock::new(|| yaml_serde::from_str(nimcat::http::openapi()).unwrap());

pub struct Client {
    app: App,
    pub runtime: Runtime,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

pub fn cell(row: i64, col: i64) -> Value {
    json!({"row": row, "col": col})
}

impl Client {
    pub fn new() -> Self {
        Self::with(Config::default())
    }

    pub fn with_service(service: ServiceConfig) -> Self {
        Self::with(Config { service, ..Config::default() })
    }

    pub fn with(config: Config) -> Self {
        Self {
            app: app(&SharedState::new(config).unwrap()),
            runtime: Builder::new_current_thread().enable_all().build().unwrap(),
        }
    }

    /// The response, with its body still to be read.
    pub fn start(&self, request: Request<Body>) -> impl Future<Output = Response> + use<> {
        self.app.clone().oneshot(request).map(Result::unwrap)
    }

    pub fn request(&self, request: Request<Body>) -> Reply {
        let method = request.method().as_str().to_lowercase();
        let path = request.uri().path().to_owned();
        let reply = self.runtime.block_on(async {
            let (head, body) = self.start(request).await.into_parts();
            let text = String::from_utf8(to_bytes(body, usize::MAX).await.unwrap().to_vec()).unwrap();
            Reply { status: head.status.as_u16(), headers: head.headers, text }
        });
        check_against_spec(&method, &path, &reply);
        reply
    }

    pub fn send(&self, method: &str, path: &str, body: impl Into<Body>) -> Reply {
        self.request(Request::builder().method(method).uri(path).body(body.into()).unwrap())
    }

    pub fn send_with(&self, method: &str, path: &str, headers: &[(&str, &str)], body: Value) -> Reply {
        let request =
            headers.iter().fold(Request::builder().method(method).uri(path), |request, &(name, value)| {
                request.header(name, value)
            });
        self.request(request.body(body.to_string().into()).unwrap())
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, ())
    }

    pub fn post(&self, path: &str, body: Value) -> Reply {
        self.send("POST", path, body.to_string())
    }

    /// Sends a request with a key, or an invitation, that a reply has given.
    pub fn send_as(&self, key: &Value, method: &str, path: &str, body: Value) -> Reply {
        let bearer = format!("Bearer {}", key.as_str().unwrap());
        self.send_with(method, path, &[("authorization", &bearer)], body)
    }

    pub fn post_as(&self, key: &Value, path: &str, body: Value) -> Reply {
        self.send_as(key, "POST", path, body)
    }

    /// Creates a session, and gives its path and its keys.
    pub fn keyed_session(&self, body: Value) -> (String, Value) {
        let reply = self.post("/cat/sessions", body);
        (reply.header("location").to_owned(), reply.ok()["keys"].take())
    }

    /// Creates a session and gives its path.
    #[track_caller]
    pub fn session(&self, body: Value) -> String {
        let reply = self.post("/cat/sessions", body);
        assert_eq!(reply.status, 201, "{}", reply.text);
        reply.header("location").to_owned()
    }
}

impl Reply {
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        assert!((200..300).contains(&self.status), "{}", self.text);
        serde_json::from_str(&self.text).unwrap()
    }

    #[track_caller]
    pub fn problem(&self, status: u16, code: &str) -> Value {
        assert_eq!(self.header("content-type"), "application/problem+json", "{}", self.text);
        let problem: Value = serde_json::from_str(&self.text).unwrap();
        assert_eq!(
            (self.status, &problem["status"], &problem["code"]),
            (status, &json!(status), &json!(code)),
            "{problem}"
        );
        problem
    }

    #[track_caller]
    pub fn refused_at(&self, code: &str, pointer: &str) -> &Self {
        assert_eq!(self.problem(422, code)["pointer"], pointer, "{}", self.text);
        self
    }

    #[track_caller]
    pub fn says(&self, words: &str) -> &Self {
        assert!(self.text.contains(words), "{words:?} is not in {}", self.text);
        self
    }
}

pub fn assert_matches(schema: &Value, value: &Value) {
    type Validator = (Schemas, SchemaIndex);
    static VALIDATORS: LazyLock<Mutex<HashMap<String, Arc<Validator>>>> = LazyLock::new(Mutex::default);
    let compile = || {
        let mut compiler = Compiler::new();
        let mut schemas = Schemas::new();
        compiler
            .add_resource("urn:spec", json!({"allOf": [schema], "components": SPEC["components"]}))
            .unwrap();
        let root = compiler.compile("urn:spec", &mut schemas).unwrap();
        Arc::new((schemas, root))
    };
    let validator = Arc::clone(VALIDATORS.lock().unwrap().entry(schema.to_string()).or_insert_with(compile));
    if let Err(error) = validator.0.validate(value, validator.1) {
        panic!("{value} does not match {schema}: {error:#}");
    }
}

pub fn check_against_spec(method: &str, path: &str, reply: &Reply) {
    let mut parts: Vec<&str> = path.trim_end_matches('/').split('/').collect();
    if parts.len() > 3 && path.starts_with("/cat/sessions/") {
        parts[3] = "{id}";
    }
    let Some(responses) = SPEC["paths"][parts.join("/")][method].get("responses") else {
        let is_page = method == "get" && ["docs", "web"].contains(parts.get(1).unwrap_or(&"web"));
        let is_preflight = reply.headers.contains_key("access-control-allow-methods");
        let no_route = ["not_found", "method_not_allowed"].map(|code| format!(r#""code":"{code}""#));
        let is_refused = no_route.iter().any(|code| reply.text.contains(code));
        return assert!(is_page || is_preflight || is_refused, "the spec lacks {method} {path}");
    };
    let response = &responses[reply.status.to_string()];
    assert!(response.is_object(), "the spec has no {} for {method} {path}: {}", reply.status, reply.text);
    let media_type = reply.header("content-type").split(';').next().unwrap();
    assert_eq!(response["content"][media_type].is_object(), !reply.text.is_empty() || reply.status == 200);
    if media_type.ends_with("json") && !media_type.ends_with("ndjson") && reply.text.len() < 100_000 {
        let body: Value = serde_json::from_str(&reply.text).unwrap();
        assert_matches(&response["content"][media_type]["schema"], &body);
        if let Some(code) = body["code"].as_str() {
            assert!(
                response["description"].as_str().unwrap().contains(code),
                "{code} is not listed for {path}"
            );
        }
    }
}
