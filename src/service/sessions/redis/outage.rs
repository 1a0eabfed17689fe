//! Turning an error from Redis into an [`Outage`] that tells the operator what is wrong.

use redis::{ErrorKind, RedisError};

use crate::service::sessions::Outage;

const NO_ANSWER: &str = "it does not answer";

pub(crate) fn no_answer() -> Outage {
    Outage::Unreachable(NO_ANSWER.to_owned())
}

/// The outage when connecting has timed out.
pub(crate) fn no_handshake(uses_tls: bool) -> Outage {
    if !uses_tls {
        return no_answer();
    }
    // A store that speaks no TLS takes the handshake for the start of a command, and waits for the rest.
    Outage::Unreachable(format!("{NO_ANSWER}. If it does not speak TLS, start the address with redis://"))
}

/// The outage that `error` stands for. It never includes the store's own message, which may quote a command with a
/// password or a session's id in it.
pub(crate) fn from_error(error: &RedisError) -> Outage {
    let mentions = |code: &str| error.detail().is_some_and(|text| text.contains(code));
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
        // Before Redis 7, an error inside a script has the code `ERR`, and its real code is only in the text.
        (_, Some("ERR")) if mentions("OOM ") => Outage::OutOfMemory,
        (_, Some("ERR")) if mentions("READONLY ") => Outage::ReadOnly,
        (_, Some(code)) => Outage::Refused(format!("it answers {code}")),
        (_, None) => Outage::Unreachable(error.category().to_owned()),
    }
}

/// As [`from_error`], and also says which `step` of connecting failed.
pub(crate) fn from_step(step: &str, error: &RedisError) -> Outage {
    match from_error(error) {
        Outage::Unreachable(cause) => Outage::Unreachable(format!("{cause}, when {step}")),
        Outage::Refused(cause) => Outage::Refused(format!("{cause}, when {step}")),
        other => other,
    }
}

/// As [`from_step`], for the first exchange with the store, which is where a mistake with TLS shows.
pub(crate) fn from_greeting(error: &RedisError, uses_tls: bool) -> Outage {
    let outage = from_step("connecting to its database", error);
    match (outage, tls_advice(error, uses_tls)) {
        (Outage::Unreachable(cause), Some(advice)) => Outage::Unreachable(format!("{cause}. {advice}")),
        (outage, _) => outage,
    }
}

fn tls_advice(error: &RedisError, uses_tls: bool) -> Option<&'static str> {
    let text = error.to_string();
    if text.contains("not valid for name") {
        Some("Give a host name that its certificate has")
    } else if text.contains("certificate") {
        Some("SSL_CERT_FILE may name a file with the authority that signed it")
    } else if !uses_tls && !error.is_connection_refusal() {
        Some("If it expects TLS, start the address with rediss://")
    } else {
        None
    }
}
