use std::io::{Read, Write};
use std::net::TcpStream;

use crate::server::Server;

#[test]
fn a_client_that_sends_everything_before_reading_still_gets_the_problem() {
    let server = Server::start(&[]);
    let body = vec![b'x'; 40 << 20];
    for (path, status) in [("/nim/classic", 413), ("/nim/classic/judge", 422), ("/nope", 404)] {
        assert_eq!(server.post(path, &body).0, status, "{path}");
    }
}

#[test]
fn an_announced_excess_is_refused_before_it_is_sent() {
    let server = Server::start(&[]);
    let mut stream = TcpStream::connect(&server.address).unwrap();
    let head = "POST /nim/classic/judge HTTP/1.1\r\nHost: a\r\nExpect: 100-continue\r\nContent-Length: 536870913\r\n\r\n";
    stream.write_all(head.as_bytes()).unwrap();
    let mut status = [0; 12];
    stream.read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 413");
}

#[cfg(unix)]
#[test]
fn an_event_stream_says_goodbye_and_lets_the_server_stop() {
    let mut server = Server::start(&[]);
    let session: serde_json::Value = serde_json::from_str(&server.post("/cat/sessions", b"").1).unwrap();
    let mut stream = TcpStream::connect(&server.address).unwrap();
    write!(
        stream,
        "GET /cat/sessions/{}/events HTTP/1.1\r\nHost: a\r\n\r\n",
        session["id"].as_str().unwrap()
    )
    .unwrap();
    stream.read_exact(&mut [0; 12]).unwrap();
    assert_eq!(server.terminate(), Some(0));
    let mut rest = String::new();
    stream.read_to_string(&mut rest).unwrap();
    assert!(rest.contains("event: closed\ndata: {\"reason\":\"shutdown\"}"), "{rest}");
}
