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
use crate::http::problem::Problem;
use crate::http::reply::Json;
use crate::http::reply_memory::SHARED_BODY;
use crate::http::slashes::ExtraLeadingSlashes;
use crate::http::state::AppState;

pub const METRICS: &str = "/metrics";

const TAG: &str = "Service";
const PROMETHEUS: &str = "text/plain; version=0.0.4; charset=utf-8";
const YAML: &str = "application/yaml";

#[derive(Serialize, ToSchema)]
struct Health {
    /// Always `ok`.
    status: &'static str,
    version: &'static str,
}

const HEALTH: Health = Health { status: "ok", version: env!("CARGO_PKG_VERSION") };

#[derive(Serialize, ToSchema)]
struct Readiness {
    /// Always `ready`.
    status: &'static str,
    /// Whether the session store answers and takes writes. Without it, only the routes under `/cat/sessions` fail.
    store_up: bool,
}

/// Whether monitors call this route, rather than users.
pub fn is_probe(route: &str) -> bool {
    matches!(route, "/healthz" | "/readyz" | METRICS)
}

/// `spec` gives the OpenAPI document, which is complete only once every route has been registered.
pub fn register(api: &mut Api, spec: fn() -> &'static str) {
    api.get(
        "/healthz",
        async || Json(HEALTH),
        Operation::new(
            TAG,
            "health",
            "Check that the process is alive",
            "Answers whenever the server is up.",
        )
        .reply::<Health>("The server is up.", HEALTH),
    );
    let readiness = "Fails with 503 once the server has been told to stop. A store that is down does not fail it, \
                     because every replica would then leave the load balancer, and the stateless routes with them.";
    api.get(
        "/readyz",
        ready,
        Operation::new(TAG, "ready", "Check that the server wants traffic", readiness)
            .reply::<Readiness>("The server is ready.", Readiness { status: "ready", store_up: true }),
    );
    api.get(
        METRICS,
        metrics,
        Operation::new(
            TAG,
            "metrics",
            "Get the metrics",
            "Requests, sessions and the solver, for Prometheus.",
        )
        .text_reply(
            "text/plain",
            "The metrics.",
            "# TYPE nimcat_sessions gauge\nnimcat_sessions 3\n",
        ),
    );
    api.get(
        "/openapi.yaml",
        async move || (SHARED_BODY, [(CONTENT_TYPE, YAML)], spec()),
        Operation::new(TAG, "openapi", "Get this document", "`/docs` shows it as an interactive page.")
            .document_reply(YAML, "The OpenAPI document.", serde_json::json!({"openapi": "3.1.0"})),
    );
    api.page("/docs", async || Html(include_str!("docs.html")));
    api.page("/docs/{file}", swagger_file);
}

async fn ready(State(state): State<AppState>) -> Result<Json<Readiness>, Problem> {
    if state.stopping.is_cancelled() {
        return Err(Problem::stopping());
    }
    Ok(Json(Readiness { status: "ready", store_up: state.services.sessions.store_is_up() }))
}

async fn metrics(
    State(state): State<AppState>,
    extra_slashes: Option<Extension<ExtraLeadingSlashes>>,
) -> Result<impl IntoResponse, Problem> {
    // A proxy that hides `/metrics` may take `//metrics` for another path, and pass it on.
    if extra_slashes.is_some() {
        return Err(not_found("//metrics", &[]));
    }
    let (sessions, (running, queued)) =
        (state.services.sessions.count().await, state.services.scheduler.load());
    let store_up = state.services.sessions.store_is_up();
    let levels = [
        ("nimcat_sessions", "Live sessions in the store, whichever replica made them.", sessions),
        ("nimcat_store_up", "1 if the session store answers and takes writes.", Some(usize::from(store_up))),
        ("nimcat_event_streams", "Open event streams.", Some(state.streams.used())),
        (
            "nimcat_body_bytes",
            "Bytes that large requests and replies hold.",
            Some(state.request_memory.used()),
        ),
        ("nimcat_table_bytes", "Bytes of heap values kept.", Some(state.services.tables.bytes())),
        ("nimcat_solver_running", "Searches that have a thread.", Some(running)),
        ("nimcat_solver_queued", "Searches that wait for a thread.", Some(queued)),
    ];
    Ok(([(CONTENT_TYPE, PROMETHEUS)], state.metrics.report(&levels).map_err(Problem::internal)?))
}

/// Swagger UI's files, which are built into the binary so that `/docs` works offline.
async fn swagger_file(uri: Uri) -> Result<impl IntoResponse, Problem> {
    let name = uri.path().trim_start_matches("/docs/");
    let file = SwaggerUi::static_files().iter().find(|(file, _)| file.file_name() == name);
    let (_, bytes) = file.ok_or_else(|| not_found(uri.path(), &[]))?;
    Ok((SHARED_BODY, [(CONTENT_TYPE, media_type(name))], *bytes))
}
