//! The middleware around the routes, and the loop that serves them.

use std::io;
use std::sync::Arc;
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::HeaderValue;
use axum::http::header::CACHE_CONTROL;
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;
use axum::{Router, ServiceExt};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::cors::CorsLayer;
use tower_http::normalize_path::NormalizePath;

use super::body::drain_if_unread;
use super::problem::Problem;
use super::{Config, Services, cors, routes};

pub type App = NormalizePath<Router>;

/// The whole service. Its event streams end when `stopping` is cancelled.
pub fn app(config: &Config, stopping: CancellationToken) -> App {
    let router = routes().into_router().with_state(Services::new(config, stopping));
    NormalizePath::trim_trailing_slash(with_middleware(router, config))
}

/// Serves until `stopping` is cancelled, and then until the requests in flight are answered.
pub async fn serve(listener: TcpListener, config: &Config, stopping: CancellationToken) -> io::Result<()> {
    // A failure only costs latency, on a connection that is most likely dead already.
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    let service = ServiceExt::<Request>::into_make_service(app(config, stopping.clone()));
    axum::serve(listener, service).with_graceful_shutdown(stopping.cancelled_owned()).await
}

fn with_middleware(router: Router, config: &Config) -> Router {
    router
        .layer(CatchPanicLayer::custom(|_| Problem::internal("a handler panicked").into_response()))
        .layer(middleware::from_fn_with_state(Arc::new(cors::layer(&config.cors_origins)), handle))
}

/// What happens around every request. It is logged by its route's pattern and never by its path, which may
/// hold a session's secret id.
async fn handle(State(cors): State<Arc<CorsLayer>>, request: Request, next: Next) -> Response {
    let (started, method) = (Instant::now(), request.method().clone());
    let route = request.extensions().get::<MatchedPath>().cloned();
    let mut response = cors::apply(&cors, drain_if_unread(request), next).await;
    // A session changes under one address, and is nobody else's business.
    if route.as_ref().is_some_and(|route| route.as_str().starts_with("/cat/sessions")) {
        response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    }
    tracing::info!(
        %method,
        route = %route.as_ref().map_or("(none)", MatchedPath::as_str),
        status = response.status().as_u16(),
        micros = started.elapsed().as_micros() as u64,
        "request"
    );
    response
}

#[cfg(test)]
mod tests {
    use axum::body::Body;
    use axum::routing::get;

    use super::*;

    #[tokio::test]
    async fn a_panic_becomes_a_problem() {
        async fn broken() {
            panic!("on purpose")
        }
        let router = with_middleware(Router::new().route("/", get(broken)), &Config::default());
        let response = tower::ServiceExt::oneshot(router, Request::new(Body::empty())).await.unwrap();
        assert_eq!(response.status(), 500);
        assert_eq!(response.headers()["content-type"], "application/problem+json");
    }
}
