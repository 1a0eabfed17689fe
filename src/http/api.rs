//! The table of routes, from which both the router and the OpenAPI document are built.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Router;
use axum::handler::Handler;
use axum::http::{Method, Uri};
use axum::routing::{MethodFilter, MethodRouter};
use utoipa::openapi::tag::TagBuilder;
use utoipa::openapi::{
    ComponentsBuilder, HttpMethod, InfoBuilder, LicenseBuilder, OpenApiBuilder, Paths, RefOr, Schema,
};

use super::Shared;
use super::operation::Operation;
use super::problem::{Code, Problem};
use crate::wire::input::text::{excerpt, listed};

const TAGS: [(&str, &str); 4] = [
    ("Nim", "Who wins a position of Nim or a relative, by which moves, and why."),
    ("Cat sessions", "Games of Circle the Cat that the server keeps. The id is the key to a game."),
    ("Cat positions", "Questions about a Circle the Cat position. Nothing is stored."),
    ("Service", "The service itself."),
];

#[derive(Default)]
pub struct Api {
    routes: BTreeMap<String, Route>,
    paths: Paths,
    schemas: Vec<(String, RefOr<Schema>)>,
}

#[derive(Default)]
struct Route {
    methods: Vec<&'static str>,
    handlers: MethodRouter<Shared>,
}

impl Api {
    pub fn get<T: 'static>(&mut self, path: &str, handler: impl Handler<T, Shared>, operation: Operation) {
        self.describe(path, HttpMethod::Get, operation);
        self.route(path, "GET", MethodFilter::GET, handler);
    }

    pub fn post<T: 'static>(&mut self, path: &str, handler: impl Handler<T, Shared>, operation: Operation) {
        self.describe(path, HttpMethod::Post, operation);
        self.route(path, "POST", MethodFilter::POST, handler);
    }

    pub fn delete<T: 'static>(&mut self, path: &str, handler: impl Handler<T, Shared>, operation: Operation) {
        self.describe(path, HttpMethod::Delete, operation);
        self.route(path, "DELETE", MethodFilter::DELETE, handler);
    }

    /// A route for browsers, which the spec leaves out.
    pub fn page<T: 'static>(&mut self, path: &str, handler: impl Handler<T, Shared>) {
        self.route(path, "GET", MethodFilter::GET, handler);
    }

    fn describe(&mut self, path: &str, method: HttpMethod, operation: Operation) {
        let (operation, schemas) = operation.build();
        self.paths.add_path_operation(path, vec![method], operation);
        self.schemas.extend(schemas);
    }

    fn route<T: 'static>(
        &mut self,
        path: &str,
        method: &'static str,
        filter: MethodFilter,
        handler: impl Handler<T, Shared>,
    ) {
        let route = self.routes.entry(path.to_owned()).or_default();
        route.methods.push(method);
        route.handlers = std::mem::take(&mut route.handlers).on(filter, handler);
    }

    pub fn patterns(&self) -> impl Iterator<Item = &String> {
        self.routes.keys()
    }

    pub fn into_router(self) -> Router<Shared> {
        let paths: Arc<[String]> = self.patterns().cloned().collect();
        let mut router = Router::new().fallback(async move |uri: Uri| not_found(uri.path(), &paths));
        for (path, Route { methods, handlers }) in self.routes {
            let allowed = listed(&methods, "or");
            let refuse = async move |method: Method| {
                Problem::new(
                    Code::MethodNotAllowed,
                    format!("This route does not take {method}. Use {allowed}."),
                )
            };
            router = router.route(&path, handlers.fallback(refuse));
        }
        router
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
        OpenApiBuilder::new()
            .info(info)
            .tags(Some(tags))
            .paths(self.paths)
            .components(Some(ComponentsBuilder::new().schemas_from_iter(self.schemas).build()))
            .build()
            .to_yaml()
            .expect("the spec is plain data")
    }
}

/// Names the routes beside the one that was asked for, if there are any.
pub fn not_found(path: &str, routes: &[String]) -> Problem {
    let under_session = path.strip_prefix("/cat/sessions/").and_then(|rest| rest.split_once('/'));
    let path = under_session.map_or_else(
        || excerpt(path).into_owned(),
        |(_, rest)| format!("/cat/sessions/{{id}}/{}", excerpt(rest)),
    );
    let parent = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
    let siblings = routes.iter().filter_map(|route| route.strip_prefix(parent));
    let siblings: Vec<&str> =
        siblings.filter(|name| !name.is_empty() && !name.contains(['/', '{'])).collect();
    let others = match siblings.as_slice() {
        [] => String::new(),
        names => format!(" Under `{parent}`, try {}.", listed(names, "or")),
    };
    Problem::new(Code::NotFound, format!("There is no route `{path}`.{others} `/docs` lists every route."))
}
