//! A store behind TLS, with a certificate from a throwaway authority.

use std::process::Command;

use tempfile::TempDir;

use crate::redis::{PASSWORD, Redis, free_port};
use crate::server::{Server, nimcat};

/// Two authorities, and a certificate for `localhost` from the first.
const CERTIFICATES: &str = r#"
    new() { openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -keyout "$1.key" -out "$1.pem" -subj "/CN=$1" $2; }
    new right && new wrong &&
    new store "-CA right.pem -CAkey right.key -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE"
"#;

struct TlsStore {
    redis: Redis,
    port: u16,
    folder: TempDir,
}

impl TlsStore {
    fn start(protocol: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let port = free_port();
        let made = Command::new("sh").args(["-c", CERTIFICATES]).current_dir(&folder).output().unwrap();
        assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
        let at = folder.path().display();
        let flags = format!(
            "--tls-port {port} --tls-cert-file {at}/store.pem --tls-key-file {at}/store.key --tls-auth-clients no --tls-protocols {protocol}"
        );
        Self { redis: Redis::start_with(&flags.split(' ').collect::<Vec<_>>()), port, folder }
    }

    /// A server that trusts one authority, or else the system's.
    fn server(&self, scheme: &str, host: &str, port: u16, authority: Option<&str>) -> Server {
        let mut program = nimcat();
        program.env_remove("SSL_CERT_FILE").env_remove("SSL_CERT_DIR");
        program.envs(authority.map(|name| ("SSL_CERT_FILE", self.folder.path().join(format!("{name}.pem")))));
        let store = format!("{scheme}://:{PASSWORD}@{host}:{port}");
        Server::spawn(program.args(["--listen", "127.0.0.1:0", "--store", &store]))
    }
}

#[test]
#[ignore = "needs redis-server and openssl"]
fn the_right_certificate_serves_games_and_their_events() {
    for protocol in ["TLSv1.2", "TLSv1.3"] {
        let store = TlsStore::start(protocol);
        let server = store.server("rediss", "localhost", store.port, Some("right"));
        let session = server.session(r#"{"walls":[]}"#);
        let mut stream = server.follow(&session);
        assert_eq!(server.post(&format!("{session}/walls"), br#"{"row":0,"col":0}"#).0, 200);
        assert_eq!(stream.event()["version"], 1);
    }
}

#[test]
#[ignore = "needs redis-server and openssl"]
fn a_wrong_certificate_name_or_scheme_is_named_and_stores_nothing() {
    let store = TlsStore::start("TLSv1.3");
    let tls = store.port;
    let plain = store.redis.port;
    for (scheme, host, port, authority, advice) in [
        ("rediss", "localhost", tls, Some("wrong"), "SSL_CERT_FILE"),
        ("rediss", "localhost", tls, Some("missing"), "missing.pem"),
        ("rediss", "localhost", tls, None, "SSL_CERT_FILE"),
        ("rediss", "127.0.0.1", tls, Some("right"), "a host name that its certificate has"),
        ("redis", "localhost", tls, Some("right"), "expects TLS, start the address with rediss://"),
        ("rediss", "localhost", plain, Some("right"), "does not speak TLS"),
    ] {
        let server = store.server(scheme, host, port, authority);
        let line = server.next_log();
        assert!(line.contains(advice) && !line.contains(PASSWORD), "{line}");
        assert_eq!(server.post("/cat/sessions", b"").0, 503);
    }
    assert_eq!(store.redis.run::<i64>(&["DBSIZE"]), 0);
}
