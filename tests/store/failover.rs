//! A failover: the store's address starts to lead to another Redis, while the old one stays up.

use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use crate::redis::{PASSWORD, Redis};
use crate::server::{Server, eventually};

/// Starts a proxy that forwards each new connection to whatever `port` is at that time, and gives its URL.
fn start_proxy(port: Arc<AtomicU16>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("redis://:{PASSWORD}@{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for near in listener.incoming().flatten() {
            let Ok(far) = TcpStream::connect(("127.0.0.1", port.load(Relaxed))) else { continue };
            for (mut from, mut to) in [(near.try_clone().unwrap(), far.try_clone().unwrap()), (far, near)] {
                std::thread::spawn(move || std::io::copy(&mut from, &mut to));
            }
        }
    });
    url
}

#[test]
#[ignore = "needs redis-server"]
fn the_server_leaves_an_old_primary_whatever_it_refuses_writes_with() {
    // The primary that the old one is told to follow is a port of this test's own, where nothing answers.
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let silent_port = silent.local_addr().unwrap().port().to_string();
    let new = Redis::start();
    for refuse in [
        &["CONFIG", "SET", "min-replicas-to-write", "1"][..],
        &["CONFIG", "SET", "maxmemory", "1"],
        &["REPLICAOF", "127.0.0.1", &silent_port],
    ] {
        let old = Redis::start();
        let port = Arc::new(AtomicU16::new(old.port));
        let server = Server::start(&["--store", &start_proxy(port.clone())]);
        server.session("");
        let only_on_the_new = new.replica().session(r#"{"walls":[]}"#);

        port.store(new.port, Relaxed);
        old.run::<()>(refuse);
        eventually(|| (server.get(&only_on_the_new).status == 200).then_some(()));
        assert_eq!(
            server.post(&format!("{only_on_the_new}/walls"), br#"{"row":0,"col":0}"#).0,
            200,
            "{refuse:?}"
        );
    }
}
