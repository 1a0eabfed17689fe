//! Counting a reply's memory for as long as its client has not taken it.

use std::sync::Arc;

use axum::Extension;
use axum::body::{Body, Bytes, HttpBody, to_bytes};
use axum::response::Response;
use futures_util::{StreamExt, stream};
use tokio::sync::Semaphore;

use super::problem::{Code, Problem};
use crate::limits::{RequestMemory, SMALL_REQUEST_BYTES};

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
        return Ok(response.map(|body| one_piece_at_a_time(body, memory)));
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
        return Err(Problem::new(Code::LimitExceeded, detail));
    }
    memory.hold(length)?;
    let (head, body) = response.into_parts();
    let bytes = to_bytes(body, length).await.map_err(Problem::internal)?;
    Ok(Response::from_parts(head, keeping(bytes, memory).into()))
}

/// Makes each piece of `body` only once the one before it has been sent. hyper would ask for several ahead.
fn one_piece_at_a_time(body: Body, memory: RequestMemory) -> Body {
    let start = (body.into_data_stream(), Arc::new(Semaphore::new(1)), memory);
    Body::from_stream(stream::unfold(start, async |(mut pieces, unsent, memory)| {
        let permit = Arc::clone(&unsent).acquire_owned().await.expect("nobody closes the semaphore");
        let piece = pieces.next().await?.map(|bytes| keeping(bytes, (permit, memory.clone())));
        Some((piece, (pieces, unsent, memory)))
    }))
}

/// The same bytes, which keep `guard` alive until they have been sent or given up.
fn keeping(bytes: Bytes, guard: impl Send + 'static) -> Bytes {
    struct Guarded<G> {
        bytes: Bytes,
        _guard: G,
    }

    impl<G> AsRef<[u8]> for Guarded<G> {
        fn as_ref(&self) -> &[u8] {
            &self.bytes
        }
    }

    Bytes::from_owner(Guarded { bytes, _guard: guard })
}
