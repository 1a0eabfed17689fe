//! Counting a reply's memory until its client has read it.

use axum::Extension;
use axum::body::{Body, HttpBody, to_bytes};
use axum::response::Response;
use futures_util::TryStreamExt;

use crate::limits::{RequestMemory, SMALL_REQUEST_BYTES, guarded};
use crate::service::problem::{Problem, ProblemCode};

/// Marks a reply whose body is shared by all requests, such as a file of the page. Its memory is not counted.
pub(crate) const SHARED_BODY: Extension<SharedBody> = Extension(SharedBody);

#[derive(Clone, Copy)]
pub(crate) struct SharedBody;

/// Counts the body of `response` against its request's `memory` until the client has read it. If there is no room, the
/// client gets a problem in place of the reply.
///
/// That refusal comes after the handler has run. So a route that changes something must reserve enough for its reply
/// before it makes the change. A route that streams its reply must reserve enough for one piece.
pub(crate) async fn count_until_taken(
    response: Response,
    memory: RequestMemory,
) -> Result<Response, Problem> {
    let Some(length) = response.body().size_hint().exact() else {
        // The reply is streamed. Each piece keeps the route's reservation alive until that piece has been sent.
        let (head, body) = response.into_parts();
        let pieces = body.into_data_stream().map_ok(move |piece| guarded(piece, memory.clone()));
        return Ok(Response::from_parts(head, Body::from_stream(pieces)));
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
