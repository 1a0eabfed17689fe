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
