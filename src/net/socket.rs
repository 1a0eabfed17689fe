//! The wrapper through which hyper reads and writes a connection's socket.
//!
//! The wrapper records in the connection's [`Activity`] when bytes move. It also bounds hyper's read buffer. That
//! buffer starts at 8 KiB, doubles whenever a read fills it, and never shrinks. So reads are kept too small to fill it,
//! unless the connection holds one of a limited number of permits for a large buffer.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

use super::activity::{Activity, Phase};
use crate::limits::{Client, Quota, Share};

/// The longest read that does not fill hyper's initial buffer. A head that is longer needs a large buffer.
const MAX_SMALL_READ_BYTES: u64 = (8 << 10) - 1;

pub(crate) struct Socket {
    pub stream: TcpStream,
    activity: Arc<Activity>,
    /// The permits for large buffers, which all connections share.
    large_buffers: Quota<Client>,
    /// This connection's permit. It is kept until the connection ends, as the buffer is.
    large_buffer: Option<Share<Client>>,
    /// How many bytes of the current request's head have been read.
    head_bytes: u64,
}

impl Socket {
    pub(crate) fn new(stream: TcpStream, activity: Arc<Activity>, large_buffers: Quota<Client>) -> Self {
        Self { stream, activity, large_buffers, large_buffer: None, head_bytes: 0 }
    }

    /// After a read of `length` bytes, takes a permit for a large buffer if an upload or a long head is arriving.
    ///
    /// Without a permit, an upload still works, but more slowly. A long head cannot be read at all, so this asks for
    /// the connection to be dropped, and returns `Pending` with no wake-up to follow.
    fn request_large_buffer_if_needed(&mut self, length: u64) -> Poll<()> {
        let is_head =
            self.activity.phase() == Phase::Head && !self.activity.is_draining.load(Ordering::Relaxed);
        self.head_bytes = if is_head { self.head_bytes + length } else { 0 };

        let is_long_head = self.head_bytes > MAX_SMALL_READ_BYTES;
        // A read of the greatest length allowed suggests that more of the body is waiting.
        let is_upload = !is_head && length == MAX_SMALL_READ_BYTES;
        if is_long_head || is_upload {
            self.large_buffer = self.large_buffers.take_one(self.activity.client());
        }

        if is_long_head && self.large_buffer.is_none() {
            self.activity.buffer_refused.notify_one();
            return Poll::Pending;
        }
        Poll::Ready(())
    }

    /// Whether the client has closed or reset the connection. No bytes are consumed.
    fn client_has_left(&self, context: &mut Context<'_>) -> bool {
        let peeked = self.stream.poll_peek(context, &mut ReadBuf::new(&mut [0]));
        matches!(peeked, Poll::Ready(Ok(0) | Err(_)))
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let max_length = if self.large_buffer.is_some() { u64::MAX } else { MAX_SMALL_READ_BYTES };
        let filled_before = buffer.filled().len();
        let mut limited_stream = (&mut self.stream).take(max_length);
        ready!(Pin::new(&mut limited_stream).poll_read(context, buffer))?;
        let length = buffer.filled().len() - filled_before;

        self.activity.transition(Phase::Unread, Phase::Head);
        let starts_next_request = self.activity.transition(Phase::Idle, Phase::Head);
        if starts_next_request {
            self.head_bytes = 0;
        }

        if self.large_buffer.is_none() {
            ready!(self.request_large_buffer_if_needed(length as u64));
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
        self.activity.record_write(written.is_ready());
        written
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    /// hyper calls this each time that it is polled, once it has written everything that it holds.
    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.activity.transition(Phase::Replying, Phase::Idle);

        // Work must stop if its client has left. hyper watches for a closed socket too, but stops watching once it has
        // read a byte beyond the request.
        if self.activity.phase() == Phase::Working && self.client_has_left(context) {
            return Poll::Ready(Err(io::ErrorKind::ConnectionAborted.into()));
        }
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
