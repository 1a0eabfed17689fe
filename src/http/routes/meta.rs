//! Routes about the service itself: its health, its metrics, its spec, and the interactive docs.

use axum::Extension;
use axum::extract::State;
use axum::http::Uri;
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse};
use serde::Serialize;
use swagger_ui_redist::SwaggerUi;
use utoipa::ToSchema;

use super::page::media_type;
use crate::http::api::Api;
use crate::http::not_found::not_found;
use crate::http::operation::Operation;
use crate::http::reply::Json;
use crate::http::reply_memory::SHARED_BODY;
use crate::http::slashes::ExtraLeadingSlashes;
use crate::http::state::AppState;
use crate::service::problem::Problem;

pub(crate) const METRICS: &str = "/metrics";

const TAG: &str = "Service";
const PROMETHEUS: &str = "text/plain; version=0.0.4; charset=utf-8";
const YAML: &str = "application/yaml";

/// Whether monitors call this route, rather than users.
pub(crate) fn is_probe(route: &str) -> bool {
    matches!(route, "/healthz" | "/readyz" | METRICS)
}

/// `spec` gives the OpenAPI document. It is a function, because the document is complete only once every route has
/// been registered.
pub(crate) fn register(api: &mut Api, spec: fn() -> &'static str) {
    api.get("/healthz", health, describe_health());
    api.get("/readyz", ready, describe_ready());
    api.get(METRICS, metrics, describe_metrics());
    api.get("/openapi.yaml", async move || openapi(spec()), describe_openapi());
    api.page("/docs", async || Html(include_str!("docs.html")));
    api.page("/docs/{file}", swagger_file);
}

#[derive(Serialize, ToSchema)]
struct Health {
    /// Always `ok`.
    status: &'static str,
    version: &'static str,
}

const HEALTH: Health = Health { status: "ok", version: env!("CARGO_PKG_VERSION") };

fn describe_health() -> Operation {
    Operation::new(TAG, "health", "Check that the process is alive", "Answers whenever the server is up.")
        .reply::<Health>("The server is up.", HEALTH)
}

async fn health() -> Json<Health> {
    Json(HEALTH)
}

#[derive(Serialize, ToSchema)]
struct Readiness {
    /// Always `ready`.
    status: &'static str,
    /// Whether the session store answers and takes writes. If it does not, only the routes under `/cat/sessions` fail.
    store_up: bool,
}

fn describe_ready() -> Operation {
    let description = "Fails with 503 once the server has been told to stop. It does not fail when the session store \
                       is down. Otherwise a load balancer would drop every replica, and the routes that need no \
                       store would fail too.";
    Operation::new(TAG, "ready", "Check that the server wants traffic", description)
        .reply::<Readiness>("The server is ready.", Readiness { status: "ready", store_up: true })
}

async fn ready(State(state): State<AppState>) -> Result<Json<Readiness>, Problem> {
    if state.stopping.is_cancelled() {
        return Err(Problem::stopping());
    }
    Ok(Json(Readiness { status: "ready", store_up: state.services.sessions.store_is_up() }))
}

fn describe_metrics() -> Operation {
    let example = "# TYPE nimcat_sessions gauge\nnimcat_sessions 3\n";
    Operation::new(TAG, "metrics", "Get the metrics", "Requests, sessions and the solver, for Prometheus.")
        .text_reply("text/plain", "The metrics.", example)
}

async fn metrics(
    State(state): State<AppState>,
    extra_slashes: Option<Extension<ExtraLeadingSlashes>>,
) -> Result<impl IntoResponse, Problem> {
    // A proxy that blocks `/metrics` may let `//metrics` through as a different path, so that spelling gets a 404.
    if extra_slashes.is_some() {
        return Err(not_found("//metrics", &[]));
    }

    let services = &state.services;
    let sessions = services.sessions.count().await;
    let store_up = usize::from(services.sessions.store_is_up());
    let (running, queued) = services.scheduler.load();
    let body_bytes = state.request_memory.used();
    let gauges = [
        ("nimcat_sessions", "Live sessions in the store, whichever replica made them.", sessions),
        ("nimcat_store_up", "1 if the session store answers and takes writes.", Some(store_up)),
        ("nimcat_event_streams", "Open event streams.", Some(state.streams.used())),
        ("nimcat_body_bytes", "Bytes that large requests and replies hold.", Some(body_bytes)),
        ("nimcat_table_bytes", "Bytes of heap values kept.", Some(services.tables.bytes())),
        ("nimcat_solver_running", "Searches that have a thread.", Some(running)),
        ("nimcat_solver_queued", "Searches that wait for a thread.", Some(queued)),
    ];
    let report = state.metrics.report(&gauges).map_err(Problem::internal)?;
    Ok(([(CONTENT_TYPE, PROMETHEUS)], report))
}

fn describe_openapi() -> Operation {
    Operation::new(TAG, "openapi", "Get this document", "`/docs` shows it as an interactive page.")
        .document_reply(YAML, "The OpenAPI document.", serde_json::json!({"openapi": "3.1.0"}))
}

fn openapi(spec: &'static str) -> impl IntoResponse {
    (SHARED_BODY, [(CONTENT_TYPE, YAML)], spec)
}

/// Serves a file of Swagger UI. The files are built into the binary, so that `/docs` works offline.
async fn swagger_file(uri: Uri) -> Result<impl IntoResponse, Problem> {
    let name = uri.path().trim_start_matches("/docs/");
    let file = SwaggerUi::static_files().iter().find(|(file, _)| file.file_name() == name);
    let (_, bytes) = file.ok_or_else(|| not_found(uri.path(), &[]))?;
    Ok((SHARED_BODY, [(CONTENT_TYPE, media_type(name))], *bytes))
}
