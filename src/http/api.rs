//! The table of routes, from which both the router and the OpenAPI document are built.

use std::collections::BTreeMap;

use axum::Router;
use axum::handler::Handler;
use axum::http::{Method, Uri};
use axum::routing::{MethodFilter, MethodRouter};
use utoipa::openapi::tag::TagBuilder;
use utoipa::openapi::{
    ComponentsBuilder, HttpMethod, InfoBuilder, License, OpenApiBuilder, Paths, RefOr, Schema,
};

use super::Shared;
use super::operation::Operation;
use super::problem::{Code, Problem};
use crate::input::text::{excerpt, listed};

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

    pub fn into_router(self) -> Router<Shared> {
        let mut router = Router::new().fallback(async |uri: Uri| not_found(uri.path()));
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
        let info = InfoBuilder::new()
            .title("nimcat")
            .version(env!("CARGO_PKG_VERSION"))
            .description(Some(include_str!("overview.md")))
            .license(Some(License::new(env!("CARGO_PKG_LICENSE"))));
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

pub fn not_found(path: &str) -> Problem {
    let see =
        if path.starts_with("/nim") { "`GET /nim` lists the games" } else { "`/docs` lists the routes" };
    Problem::new(Code::NotFound, format!("There is no route `{}`. {see}.", excerpt(path)))
}
