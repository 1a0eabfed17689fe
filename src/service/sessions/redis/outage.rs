//! What an error from Redis means.

use redis::{ErrorKind, RedisError};

use crate::service::sessions::Outage;

pub fn no_answer() -> Outage {
    Outage::Unreachable("it does not answer".to_owned())
}

/// A store that speaks no TLS takes the handshake for the start of a command, and waits for its end.
pub fn no_handshake(uses_tls: bool) -> Outage {
    let advice = if uses_tls { ". If it does not speak TLS, start the address with redis://" } else { "" };
    Outage::Unreachable(format!("{}{advice}", no_answer()))
}

/// Leaves out the store's own words, which may quote a command with a password or a session's id in it.
pub fn of(error: &RedisError) -> Outage {
    match (error.kind(), error.code()) {
        (ErrorKind::Io, _) if error.is_timeout() => no_answer(),
        (ErrorKind::Io, _) => Outage::Unreachable(error.to_string()),
        (ErrorKind::AuthenticationFailed, _) | (_, Some("WRONGPASS" | "NOAUTH")) => {
            Outage::Refused("the user or the password is wrong or missing".to_owned())
        }
        (ErrorKind::RESP3NotSupported, _) => Outage::Refused("it is older than Redis 6".to_owned()),
        (_, Some("OOM")) => Outage::OutOfMemory,
        (_, Some("READONLY")) => Outage::ReadOnly,
        (_, Some("CROSSSLOT" | "CLUSTERDOWN" | "MOVED" | "ASK")) => Outage::Cluster,
        (_, Some("MISCONF")) => Outage::Refused("it cannot write to its disk (MISCONF)".to_owned()),
        // Before Redis 7, a script passes on an error's code only in its text.
        (_, Some("ERR")) if error.detail().is_some_and(|text| text.contains("OOM ")) => Outage::OutOfMemory,
        (_, Some("ERR")) if error.detail().is_some_and(|text| text.contains("READONLY ")) => Outage::ReadOnly,
        (_, Some(code)) => Outage::Refused(format!("it answers {code}")),
        (_, None) => Outage::Unreachable(error.category().to_owned()),
    }
}

/// As [`of`], for the first exchange with the store. It fails if only one side speaks TLS, or over a certificate.
pub fn from_greeting(error: &RedisError, uses_tls: bool) -> Outage {
    let text = error.to_string();
    let advice = match of(error) {
        _ if text.contains("not valid for name") => ". Give a host name that its certificate has",
        _ if text.contains("certificate") => {
            ". SSL_CERT_FILE may name a file with the authority that signed it"
        }
        Outage::Unreachable(_) if error.is_connection_refusal() => "",
        Outage::Unreachable(_) if !uses_tls => ". If it expects TLS, start the address with rediss://",
        _ => "",
    };
    match during("connecting to its database")(error.clone()) {
        Outage::Unreachable(cause) => Outage::Unreachable(cause + advice),
        other => other,
    }
}

/// As [`of`], and says which step of connecting failed.
pub fn during(step: &'static str) -> impl Fn(RedisError) -> Outage {
    move |error| match of(&error) {
        Outage::Unreachable(cause) => Outage::Unreachable(format!("{cause}, when {step}")),
        Outage::Refused(cause) => Outage::Refused(format!("{cause}, when {step}")),
        named => named,
    }
}
