//! A reply's body as it goes to the socket.

use std::sync::Arc;

use axum::body::{Body, HttpBody};
use futures_util::{StreamExt, stream};
use tokio::sync::Semaphore;

use crate::limits::guarded;

/// Asks a streamed body for each piece only once the one before it has been sent. hyper would ask for several ahead,
/// and hold them for a client that does not read.
pub fn one_piece_at_a_time(body: Body) -> Body {
    if body.size_hint().exact().is_some() {
        return body;
    }
    let start = (body.into_data_stream(), Arc::new(Semaphore::new(1)));
    Body::from_stream(stream::unfold(start, async |(mut pieces, unsent)| {
        let permit = Arc::clone(&unsent).acquire_owned().await.expect("nobody closes the semaphore");
        let piece = pieces.next().await?.map(|bytes| guarded(bytes, permit));
        Some((piece, (pieces, unsent)))
    }))
}
