//! The table of routes, from which both the router and the OpenAPI document are built.

use std::collections::BTreeMap;
use std::mem::take;
use std::sync::Arc;

use axum::Router;
use axum::extract::MatchedPath;
use axum::handler::Handler;
use axum::http::{HeaderName, HeaderValue, Method, Uri};
use axum::routing::{MethodFilter, MethodRouter, on};
use tower_http::set_header::SetResponseHeaderLayer;
use utoipa::openapi::tag::TagBuilder;
use utoipa::openapi::{Components, HttpMethod, InfoBuilder, LicenseBuilder, OpenApiBuilder, Paths};

use super::operation::Operation;
use super::problem::{Problem, ProblemCode};
use super::state::AppState;
use crate::wire::input::text::{excerpt, listed};

const TAGS: [(&str, &str); 4] = [
    ("Nim", "Who wins a position of Nim or a relative, by which moves, and why."),
    (
        "Cat sessions",
        "Games of Circle the Cat that the server keeps. The id is enough to play one, unless it has keys.",
    ),
    ("Cat positions", "Questions about a Circle the Cat position. Nothing is stored."),
    ("Service", "The service itself."),
];

/// A router, and the description of its routes.
#[derive(Default)]
pub struct Api {
    router: Router<AppState>,
    /// The methods of each route.
    methods: BTreeMap<String, Vec<&'static str>>,
    paths: Paths,
    components: Components,
}

impl Api {
    pub fn get<T: 'static>(&mut self, path: &str, handler: impl Handler<T, AppState>, operation: Operation) {
        self.describe(path, HttpMethod::Get, operation);
        self.route(path, "GET", on(MethodFilter::GET, handler));
    }

    pub fn post<T: 'static>(&mut self, path: &str, handler: impl Handler<T, AppState>, operation: Operation) {
        self.describe(path, HttpMethod::Post, operation);
        self.route(path, "POST", on(MethodFilter::POST, handler));
    }

    pub fn delete<T: 'static>(
        &mut self,
        path: &str,
        handler: impl Handler<T, AppState>,
        operation: Operation,
    ) {
        self.describe(path, HttpMethod::Delete, operation);
        self.route(path, "DELETE", on(MethodFilter::DELETE, handler));
    }

    /// A route for browsers, which the spec leaves out.
    pub fn page<T: 'static>(&mut self, path: &str, handler: impl Handler<T, AppState>) {
        self.route(path, "GET", on(MethodFilter::GET, handler));
    }

    fn describe(&mut self, path: &str, method: HttpMethod, operation: Operation) {
        let operation = operation.build(&mut self.components);
        self.paths.add_path_operation(path, vec![method], operation);
    }

    fn route(&mut self, path: &str, method: &'static str, handler: MethodRouter<AppState>) {
        self.methods.entry(path.to_owned()).or_default().push(method);
        self.router = take(&mut self.router).route(path, handler);
    }

    /// Sets a header on the replies of the routes that `register` adds.
    pub fn with_header(&mut self, name: HeaderName, value: &'static str, register: impl FnOnce(&mut Self)) {
        let others = take(&mut self.router);
        register(self);
        let layer = SetResponseHeaderLayer::overriding(name, HeaderValue::from_static(value));
        self.router = others.merge(take(&mut self.router).layer(layer));
    }

    pub fn into_router(self) -> Router<AppState> {
        let routes: Arc<[String]> = self.methods.keys().cloned().collect();
        let methods = Arc::new(self.methods);
        let wrong_method = async move |method: Method, route: MatchedPath| {
            let allowed = listed(&methods[route.as_str()], "or");
            Problem::new(
                ProblemCode::MethodNotAllowed,
                format!("This route does not take {method}. Use {allowed}."),
            )
        };
        self.router
            .fallback(async move |uri: Uri| not_found(uri.path(), &routes))
            .method_not_allowed_fallback(wrong_method)
    }

    pub fn into_spec(self) -> String {
        let licence = env!("CARGO_PKG_LICENSE");
        let info = InfoBuilder::new()
            .title("nimcat")
            .version(env!("CARGO_PKG_VERSION"))
            .description(Some(include_str!("overview.md")))
            .license(Some(LicenseBuilder::new().name(licence).identifier(Some(licence)).build()));
        let tags = TAGS
            .map(|(name, description)| TagBuilder::new().name(name).description(Some(description)).build());
        let spec = OpenApiBuilder::new()
            .info(info)
            .tags(Some(tags))
            .paths(self.paths)
            .components(Some(self.components));
        // By way of JSON, which utoipa writes itself, so that its many serializers are not compiled again here.
        let json = spec.build().to_json().expect("the spec is plain data");
        let mut spec = yaml_serde::from_str(&json).expect("JSON is YAML");
        put_text_first(&mut spec);
        yaml_serde::to_string(&spec).expect("the spec is plain data")
    }
}

/// Generated clients send the first media type that a body lists, and utoipa lists them by the alphabet.
fn put_text_first(spec: &mut yaml_serde::Value) {
    let Some(mapping) = spec.as_mapping_mut() else { return };
    if let Some(text) = mapping.shift_remove_entry("text/plain") {
        *mapping = std::iter::once(text).chain(take(mapping)).collect();
    }
    mapping.values_mut().for_each(put_text_first);
}

/// Names the routes under the path that was asked for, or else those beside it, if there are any.
pub fn not_found(path: &str, routes: &[String]) -> Problem {
    let under_session = path.strip_prefix("/cat/sessions/").and_then(|rest| rest.split_once('/'));
    let path = under_session.map_or_else(
        || excerpt(path).into_owned(),
        |(_, rest)| format!("/cat/sessions/{{id}}/{}", excerpt(rest)),
    );
    let parent = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
    let others = advice_under(&format!("{path}/"), routes).or_else(|| advice_under(parent, routes));
    let others = others.unwrap_or_default();
    let sessions = if path == "/cat" { " A game starts with `POST /cat/sessions`." } else { "" };
    Problem::new(
        ProblemCode::NotFound,
        format!("There is no route `{path}`.{sessions}{others} `/docs` lists every route."),
    )
}

/// A sentence that lists the routes directly under `folder`, which ends with a slash.
fn advice_under(folder: &str, routes: &[String]) -> Option<String> {
    let names = routes.iter().filter_map(|route| route.strip_prefix(folder));
    let names: Vec<&str> = names.filter(|name| !name.is_empty() && !name.contains(['/', '{'])).collect();
    (!names.is_empty()).then(|| format!(" Under `{folder}`, try {}.", listed(&names, "or")))
}
