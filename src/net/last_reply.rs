//! Writes a reply straight to the socket of a connection that is being dropped.
//!
//! hyper can only send a reply that the service returns, and the service has returned none for a request that is
//! still arriving.

use std::io::{Read, Write};
use std::time::SystemTime;

use axum::http::Response;
use tokio::net::TcpStream;

/// How many unread bytes of the request are discarded before the socket closes.
const MAX_DISCARDED_BYTES: usize = 16 << 10;

/// Sends `reply` and closes the socket. This never waits, so the reply is lost if the socket cannot take it at once.
pub(crate) fn send_and_close(stream: TcpStream, reply: &Response<Vec<u8>>) {
    let bytes = encode(reply);
    let Ok(mut stream) = stream.into_std() else { return };

    // Closing a socket that has unread bytes resets the connection, and the client might then never see the reply.
    let _ = stream.read(&mut [0; MAX_DISCARDED_BYTES]);
    let _ = stream.write_all(&bytes);
}

/// Encodes `reply` as HTTP/1.1, with the headers that hyper would have added.
fn encode(reply: &Response<Vec<u8>>) -> Vec<u8> {
    let mut bytes = format!("HTTP/1.1 {}\r\n", reply.status()).into_bytes();
    for (name, value) in reply.headers() {
        bytes.extend([name.as_str().as_bytes(), b": ", value.as_bytes(), b"\r\n"].concat());
    }

    let date = httpdate::fmt_http_date(SystemTime::now());
    let length = reply.body().len();
    let end_of_head = format!("date: {date}\r\ncontent-length: {length}\r\nconnection: close\r\n\r\n");
    bytes.extend(end_of_head.as_bytes());

    bytes.extend(reply.body());
    bytes
}
