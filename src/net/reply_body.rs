//! Paces a streamed reply by how fast its client reads.

use std::sync::Arc;

use axum::body::{Body, HttpBody};
use futures_util::{StreamExt, stream};
use tokio::sync::Semaphore;

use crate::limits::guarded;

/// Makes a streamed body produce each piece only after the previous piece has been sent. Otherwise hyper would ask for
/// several pieces ahead, and hold them in memory for a client that does not read. A body of known size is unchanged.
pub(crate) fn one_piece_at_a_time(body: Body) -> Body {
    if body.size_hint().exact().is_some() {
        return body;
    }

    // The only permit travels with the current piece, and comes back when hyper has sent the piece and drops it.
    let semaphore = Arc::new(Semaphore::new(1));
    let pieces = body.into_data_stream();
    let paced = stream::unfold((pieces, semaphore), async |(mut pieces, semaphore)| {
        let permit = Arc::clone(&semaphore).acquire_owned().await.expect("nobody closes the semaphore");
        let piece = pieces.next().await?;
        let guarded_piece = piece.map(|bytes| guarded(bytes, permit));
        Some((guarded_piece, (pieces, semaphore)))
    });
    Body::from_stream(paced)
}
