//! The address of a Redis store. Neither the address nor an error about it ever shows the password.

use std::fmt;
use std::str::FromStr;

use redis::{Client, ConnectionAddr, IntoConnectionInfo, ProtocolVersion};

const MALFORMED: &str = "give redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], or rediss:// for TLS. In the \
                         password, percent-encode the characters / ? # and %";
const TLS_OPTION: &str =
    "an option cannot turn on TLS. Remove the `?` and all after it, and start the address with rediss://";
const UNKNOWN_OPTION: &str = "it has an option that is not understood. Remove the `?` or `#` and all after it, and \
                              give a database as /DATABASE";

/// The address of a Unix socket is a path, so it can give these settings only as options.
const UNIX_SOCKET_OPTIONS: [&str; 3] = ["db", "user", "pass"];

#[derive(Clone)]
pub struct RedisAddress(Client);

impl RedisAddress {
    pub(super) fn client(&self) -> &Client {
        &self.0
    }

    pub(super) fn database(&self) -> i64 {
        self.0.get_connection_info().redis_settings().db()
    }

    pub(super) fn uses_tls(&self) -> bool {
        matches!(self.0.get_connection_info().addr(), ConnectionAddr::TcpTls { .. })
    }
}

impl FromStr for RedisAddress {
    type Err = &'static str;

    fn from_str(url: &str) -> Result<Self, Self::Err> {
        let (scheme, rest) = url.split_once("://").ok_or(MALFORMED)?;
        // The URL parser would end the host at any of these characters, so the start of the password could be logged as
        // part of the host and port.
        if let Some((credentials, _host)) = rest.rsplit_once('@')
            && credentials.contains(['/', '?', '#'])
        {
            return Err(MALFORMED);
        }
        refuse_options(scheme, rest)?;

        let info = url.into_connection_info().map_err(|_| MALFORMED)?;
        // RESP3 lets one connection carry both commands and a subscription.
        let settings = info.redis_settings().clone().set_protocol(ProtocolVersion::RESP3);
        let client = Client::open(info.set_redis_settings(settings)).map_err(|_| MALFORMED)?;
        Ok(Self(client))
    }
}

/// Refuses every option that would have no effect. The client library ignores options that it does not know, so
/// `?ssl=true` would connect in plain text.
fn refuse_options(scheme: &str, rest: &str) -> Result<(), &'static str> {
    let allowed: &[&str] = if scheme.ends_with("unix") { &UNIX_SOCKET_OPTIONS } else { &[] };
    let (_, query) = rest.split_once('?').unwrap_or_default();

    let mut has_unknown_option = rest.contains('#');
    for (name, _value) in form_urlencoded::parse(query.as_bytes()) {
        let lower_case = name.to_ascii_lowercase();
        if lower_case.contains("ssl") || lower_case.contains("tls") {
            return Err(TLS_OPTION);
        }
        if !allowed.contains(&name.as_ref()) {
            has_unknown_option = true;
        }
    }
    if has_unknown_option { Err(UNKNOWN_OPTION) } else { Ok(()) }
}

impl fmt::Display for RedisAddress {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.0.get_connection_info().addr(), self.database())
    }
}

impl fmt::Debug for RedisAddress {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
