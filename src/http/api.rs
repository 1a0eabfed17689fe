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
use utoipa::openapi::{Components, HttpMethod, Paths};

use super::not_found::not_found;
use super::operation::Operation;
use super::spec;
use super::state::AppState;
use crate::service::problem::{Problem, ProblemCode};
use crate::wire::input::text::listed;

/// A router, and the description of its routes.
#[derive(Default)]
pub(crate) struct Api {
    router: Router<AppState>,
    /// The methods that each path takes, for the advice on a wrong path or method.
    methods: BTreeMap<String, Vec<&'static str>>,
    paths: Paths,
    components: Components,
}

impl Api {
    pub(crate) fn get<T: 'static>(
        &mut self,
        path: &str,
        handler: impl Handler<T, AppState>,
        operation: Operation,
    ) {
        self.describe(path, HttpMethod::Get, operation);
        self.route(path, "GET", on(MethodFilter::GET, handler));
    }

    pub(crate) fn post<T: 'static>(
        &mut self,
        path: &str,
        handler: impl Handler<T, AppState>,
        operation: Operation,
    ) {
        self.describe(path, HttpMethod::Post, operation);
        self.route(path, "POST", on(MethodFilter::POST, handler));
    }

    pub(crate) fn delete<T: 'static>(
        &mut self,
        path: &str,
        handler: impl Handler<T, AppState>,
        operation: Operation,
    ) {
        self.describe(path, HttpMethod::Delete, operation);
        self.route(path, "DELETE", on(MethodFilter::DELETE, handler));
    }

    /// Adds a `GET` route that serves a web page or one of its files. The spec leaves such routes out.
    pub(crate) fn page<T: 'static>(&mut self, path: &str, handler: impl Handler<T, AppState>) {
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
    pub(crate) fn with_header(
        &mut self,
        name: HeaderName,
        value: &'static str,
        register: impl FnOnce(&mut Self),
    ) {
        // A layer applies to all routes of a router, so the earlier routes are set aside meanwhile.
        let earlier_routes = take(&mut self.router);
        register(self);
        let added_routes = take(&mut self.router);

        let set_header = SetResponseHeaderLayer::overriding(name, HeaderValue::from_static(value));
        self.router = earlier_routes.merge(added_routes.layer(set_header));
    }

    pub(crate) fn into_router(self) -> Router<AppState> {
        let routes: Arc<[String]> = self.methods.keys().cloned().collect();
        let methods = Arc::new(self.methods);
        let wrong_method = async move |method: Method, route: MatchedPath| {
            let allowed = listed(&methods[route.as_str()], "or");
            let detail = format!("This route does not take {method}. Use {allowed}.");
            Problem::new(ProblemCode::MethodNotAllowed, detail)
        };
        self.router
            .fallback(async move |uri: Uri| not_found(uri.path(), &routes))
            .method_not_allowed_fallback(wrong_method)
    }

    /// The OpenAPI document, as YAML.
    pub(crate) fn into_spec(self) -> String {
        spec::to_yaml(self.paths, self.components)
    }
}
