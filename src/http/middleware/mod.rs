//! What happens around every request.

mod callers;
mod cors;
mod limits;
mod logging;
mod rate_limit;
mod request_id;

use axum::Router;
use axum::middleware::{from_fn_with_state, map_request_with_state};
use axum::response::IntoResponse;
pub(crate) use limits::OverConnectionLimit;
pub(crate) use logging::log_cut_off_reply;
use tower::ServiceBuilder;
use tower_http::catch_panic::CatchPanicLayer;

use super::state::AppState;
use crate::service::problem::Problem;

/// Puts the layers around `router`. A request meets them in this order.
pub fn wrap(router: Router<AppState>, state: &AppState) -> Router<AppState> {
    let config = &state.config;
    router.layer(
        ServiceBuilder::new()
            .layer(from_fn_with_state(AppState::clone(state), logging::log_and_count))
            .layer(map_request_with_state(AppState::clone(state), callers::identify))
            .layer(from_fn_with_state(cors::policy(&config.cors_origins), cors::allow_pages))
            .layer(from_fn_with_state(limits::RequestLimits::new(config), limits::refuse_excess))
            .layer(CatchPanicLayer::custom(|_| Problem::internal("a panic").into_response())),
    )
}
