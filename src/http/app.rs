//! The whole service, without sockets: the routes, and what happens around every request.

use std::convert::Infallible;
use std::net::{IpAddr, Ipv4Addr};
use std::panic::AssertUnwindSafe;

use axum::Router;
use axum::extract::Request;
use axum::http::HeaderValue;
use axum::http::header::CACHE_CONTROL;
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;
use tower::Service;
use tower_http::cors::CorsLayer;
use tower_http::normalize_path::NormalizePath;

use super::api::Api;
use super::meta::is_probe;
use super::problem::Problem;
use super::rate::Limiter;
use super::request_id::RequestIds;
use super::visit::Visit;
use super::{Config, Services, Shared, cors, routes};

/// What the connection knows about a request.
#[derive(Clone, Copy)]
pub struct Caller {
    pub address: IpAddr,
    /// The connection is past the limit, and no other has stalled.
    pub crowded_out: bool,
}

impl Default for Caller {
    fn default() -> Self {
        Self { address: Ipv4Addr::LOCALHOST.into(), crowded_out: false }
    }
}

/// It stands in front of the router, because each layer inside would box and clone every request.
pub struct App {
    router: Router,
    /// Each route's pattern, by path.
    patterns: matchit::Router<String>,
    limiter: Option<Limiter>,
    cors: CorsLayer,
    request_ids: RequestIds,
    pub(super) services: Shared,
}

impl App {
    /// With a Redis store, this must be called in a runtime.
    pub fn new(config: &Config) -> Self {
        Self::of(routes(), config)
    }

    fn of(api: Api, config: &Config) -> Self {
        let (services, mut patterns) = (Services::new(config), matchit::Router::new());
        for pattern in api.patterns() {
            patterns.insert(pattern, pattern.clone()).expect("the routes do not overlap");
        }
        Self {
            router: api.into_router().with_state(Shared::clone(&services)),
            patterns,
            limiter: config.rate_limit.map(|rate| Limiter::new(rate, config.trusted_proxies.clone())),
            cors: cors::layer(&config.cors_origins),
            request_ids: RequestIds::default(),
            services,
        }
    }

    pub async fn answer(&self, request: Request, caller: Caller) -> Response {
        let tidy = tower::service_fn(|request: Request| self.answer_tidied(request, caller));
        let Ok(response) = NormalizePath::trim_trailing_slash(tidy).call(request).await;
        response
    }

    async fn answer_tidied(&self, request: Request, caller: Caller) -> Result<Response, Infallible> {
        let route = self.patterns.at(request.uri().path()).map_or("(none)", |found| found.value);
        let visit =
            Visit::begin(&self.services.metrics, self.request_ids.of(&request), request.method(), route);
        let mut response =
            cors::apply(&self.cors, request, |request| self.route(request, caller, route)).await;
        // A session changes under one address, and is nobody else's business.
        if route.starts_with("/cat/sessions") {
            response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
        }
        visit.end(&mut response);
        Ok(response)
    }

    async fn route(&self, request: Request, caller: Caller, route: &str) -> Result<Response, Infallible> {
        if let Err(refusal) = self.admit(&request, caller, route) {
            return Ok(refusal.into_response());
        }
        let answered = AssertUnwindSafe(self.router.clone().call(request)).catch_unwind().await;
        answered.unwrap_or_else(|_| Ok(Problem::internal("a panic").into_response()))
    }

    /// Probes pass every limit, or an overloaded server would be taken for a dead one.
    fn admit(&self, request: &Request, caller: Caller, route: &str) -> Result<(), Problem> {
        match &self.limiter {
            _ if is_probe(route) => Ok(()),
            _ if caller.crowded_out => Err(Problem::too_many_connections()),
            Some(limiter) => limiter.admit(caller.address, request.headers()),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use axum::body::Body;

    use super::*;

    #[tokio::test]
    async fn a_panic_becomes_a_problem() {
        async fn broken() {
            panic!("on purpose")
        }
        let mut api = Api::default();
        api.page("/", broken);
        let response =
            App::of(api, &Config::default()).answer(Request::new(Body::empty()), Caller::default()).await;
        assert_eq!(response.status(), 500);
        assert_eq!(response.headers()["content-type"], "application/problem+json");
        assert!(response.headers().contains_key("x-request-id"));
    }
}
