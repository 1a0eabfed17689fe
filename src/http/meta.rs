//! Routes about the service itself: its health, its spec, and the interactive docs.

use std::sync::Arc;

use axum::http::Uri;
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse};
use serde::Serialize;
use utoipa::ToSchema;

use super::api::{Api, not_found};
use super::operation::Operation;
use super::problem::Problem;
use super::reply::Json;

const TAG: &str = "Service";
const YAML: &str = "application/yaml";

#[derive(Serialize, ToSchema)]
struct Health {
    /// Always `ok`.
    status: &'static str,
    version: &'static str,
}

const HEALTH: Health = Health { status: "ok", version: env!("CARGO_PKG_VERSION") };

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
    api.get(
        "/openapi.yaml",
        async || ([(CONTENT_TYPE, YAML)], super::openapi()),
        Operation::new(TAG, "openapi", "Get this document", "`/docs` shows it as an interactive page.")
            .text_reply(YAML, "The OpenAPI document.", "openapi: 3.1.0\n"),
    );
    api.page("/docs", async || Html(include_str!("docs.html")));
    api.page("/docs/{file}", swagger_file);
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
    Ok(([(CONTENT_TYPE, file.content_type)], file.bytes.into_owned()))
}
