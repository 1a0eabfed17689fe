//! The baseline: a bare Axum server that parses JSON and sends it back. The benchmark starts a copy of itself as that
//! server.

use std::io;
use std::process::Command;

use axum::routing::post;
use axum::serve::ListenerExt;
use axum::{Json, Router};
use serde_json::Value;

use crate::support::Server;

pub const ARGUMENT: &str = "be-the-echo";

pub fn start() -> io::Result<Server> {
    Server::spawn(Command::new(std::env::current_exe()?).arg(ARGUMENT))
}

#[tokio::main]
pub async fn serve() -> io::Result<()> {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
    eprintln!("listening on http://{}", listener.local_addr()?);
    let router = Router::new().route("/echo", post(async |Json(value): Json<Value>| Json(value)));
    axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), router).await
}
