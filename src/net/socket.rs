//! A connection's socket, as hyper sees it.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

use super::activity::{Activity, Phase};
use crate::limits::{Client, Quota, Share};

/// hyper doubles its buffer, which starts at 8 KiB and never shrinks, each time that a read fills it. This does not.
/// A head that is longer needs a large buffer.
const MAX_SMALL_READ_BYTES: u64 = (8 << 10) - 1;

/// A socket that tells its [`Activity`] when bytes move, and lets hyper's buffer grow only while there is memory for it.
pub struct Socket {
    pub stream: TcpStream,
    activity: Arc<Activity>,
    large_buffers: Quota<Client>,
    /// The right to a large buffer, which lasts until the connection ends.
    large_buffer: Option<Share<Client>>,
    /// What has been read of the head that is on its way.
    head_bytes: u64,
}

impl Socket {
    pub fn new(stream: TcpStream, activity: Arc<Activity>, large_buffers: Quota<Client>) -> Self {
        Self { stream, activity, large_buffers, large_buffer: None, head_bytes: 0 }
    }

    /// Takes a large buffer for an upload or a long head. An upload is only slower without one, but for a head the
    /// connection is given up, and this never ends.
    fn note_small_read(&mut self, length: u64) -> Poll<()> {
        let is_head =
            self.activity.phase().0 == Phase::Head && !self.activity.is_draining.load(Ordering::Relaxed);
        self.head_bytes = if is_head { self.head_bytes + length } else { 0 };
        let needs_large_buffer = self.head_bytes > MAX_SMALL_READ_BYTES;
        if needs_large_buffer || (!is_head && length == MAX_SMALL_READ_BYTES) {
            self.large_buffer = self.large_buffers.take_one(self.activity.client());
        }
        if needs_large_buffer && self.large_buffer.is_none() {
            self.activity.out_of_room.notify_one();
            return Poll::Pending;
        }
        Poll::Ready(())
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let most = if self.large_buffer.is_some() { u64::MAX } else { MAX_SMALL_READ_BYTES };
        let before = buffer.filled().len();
        ready!(Pin::new(&mut (&mut self.stream).take(most)).poll_read(context, buffer))?;
        self.activity.shift(Phase::Unread, Phase::Head);
        if self.activity.shift(Phase::Idle, Phase::Head) {
            self.head_bytes = 0;
        }
        if self.large_buffer.is_none() {
            ready!(self.note_small_read((buffer.filled().len() - before) as u64));
        }
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Socket {
    fn poll_write(self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write_vectored(context, slices);
        self.activity.wrote(written.is_ready());
        written
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    /// hyper flushes each time that it is polled, once it has written all that it holds.
    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.activity.shift(Phase::Replying, Phase::Idle);
        // hyper stops watching for a client that leaves once it has read anything that follows the request.
        if self.activity.phase().0 == Phase::Working
            && matches!(
                self.stream.poll_peek(context, &mut ReadBuf::new(&mut [0])),
                Poll::Ready(Ok(0) | Err(_))
            )
        {
            return Poll::Ready(Err(io::ErrorKind::ConnectionAborted.into()));
        }
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
