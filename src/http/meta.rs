//! Routes about the service itself: its health, its metrics, its spec, and the interactive docs.

use std::sync::Arc;

use axum::extract::State;
use axum::http::Uri;
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse};
use serde::Serialize;
use utoipa::ToSchema;

use super::api::{Api, not_found};
use super::operation::Operation;
use super::problem::Problem;
use super::reply::Json;
use super::{Shared, metrics};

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
    /// Whether the session store answers. Without it, only the routes under `/cat/sessions` fail.
    store_up: bool,
}

/// Whether monitors call this route, rather than users.
pub fn is_probe(route: &str) -> bool {
    matches!(route, "/healthz" | "/readyz" | "/metrics")
}

pub fn register(api: &mut Api) {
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
        "/metrics",
        async |State(services): State<Shared>| {
            metrics::report(&services).await.map(|text| ([(CONTENT_TYPE, PROMETHEUS)], text))
        },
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
        async || ([(CONTENT_TYPE, YAML)], super::openapi()),
        Operation::new(TAG, "openapi", "Get this document", "`/docs` shows it as an interactive page.")
            .document_reply(YAML, "The OpenAPI document.", serde_json::json!({"openapi": "3.1.0"})),
    );
    api.page("/docs", async || Html(include_str!("docs.html")));
    api.page("/docs/{file}", swagger_file);
}

async fn ready(State(services): State<Shared>) -> Result<Json<Readiness>, Problem> {
    if services.stopping.is_cancelled() {
        return Err(Problem::stopping());
    }
    Ok(Json(Readiness { status: "ready", store_up: services.sessions.store_is_up() }))
}

/// Swagger UI's files, which are built into the binary so that `/docs` works offline.
async fn swagger_file(uri: Uri) -> Result<impl IntoResponse, Problem> {
    let config = utoipa_swagger_ui::Config::from("/openapi.yaml")
        .validator_url("none")
        .use_base_layout()
        .try_it_out_enabled(true);
    let file = utoipa_swagger_ui::serve(uri.path().trim_start_matches("/docs/"), Arc::new(config))
        .map_err(Problem::internal)?
        .ok_or_else(|| not_found(uri.path(), &[]))?;
    Ok(([(CONTENT_TYPE, file.content_type)], file.bytes))
}
