//! Counting a reply's memory for as long as its client has not taken it.

use axum::Extension;
use axum::body::{Body, HttpBody, to_bytes};
use axum::response::Response;
use futures_util::TryStreamExt;

use super::problem::{Problem, ProblemCode};
use crate::limits::{RequestMemory, SMALL_REQUEST_BYTES, guarded};

/// Marks a reply whose body all requests share, so that it takes no memory of its own.
pub const SHARED_BODY: Extension<SharedBody> = Extension(SharedBody);

#[derive(Clone, Copy)]
pub struct SharedBody;

/// Makes `response` hold its request's `memory`, or refuses it if there is no room.
///
/// So a route that changes something must hold enough for its reply before it does, and one that streams its reply
/// must hold enough for a piece.
pub async fn count_until_taken(response: Response, memory: RequestMemory) -> Result<Response, Problem> {
    let Some(length) = response.body().size_hint().exact() else {
        let guard_piece = move |piece| guarded(piece, memory.clone());
        return Ok(response.map(|body| Body::from_stream(body.into_data_stream().map_ok(guard_piece))));
    };
    let length = length as usize;
    if length <= SMALL_REQUEST_BYTES || response.extensions().get::<SharedBody>().is_some() {
        return Ok(response);
    }
    if length > memory.limit() {
        let detail = format!(
            "The reply would be larger than the {} MiB that this server has for bodies. Ask for less.",
            memory.limit() >> 20
        );
        return Err(Problem::new(ProblemCode::LimitExceeded, detail));
    }
    memory.hold(length)?;
    let (head, body) = response.into_parts();
    let bytes = to_bytes(body, length).await.map_err(Problem::internal)?;
    Ok(Response::from_parts(head, guarded(bytes, memory).into()))
}
