//! Where the store is. Neither the address nor an error about it ever shows the password.

use std::fmt;
use std::str::FromStr;

use redis::{Client, ConnectionAddr, IntoConnectionInfo, ProtocolVersion};

#[derive(Clone)]
pub struct RedisAddress(pub(super) Client);

impl RedisAddress {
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
        const FORM: &str = "give redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], or rediss:// for TLS, with any of \
                            / ? # % in the password percent-encoded";
        let (scheme, rest) = url.split_once("://").ok_or(FORM)?;
        // Such a password would be cut in two, and its start taken for the host, which is logged.
        if rest.rsplit_once('@').is_some_and(|(credentials, _)| credentials.contains(['/', '?', '#'])) {
            return Err(FORM);
        }
        refuse_options(scheme, rest)?;
        let info = url.into_connection_info().map_err(|_| FORM)?;
        // This protocol lets one connection carry both commands and a subscription.
        let settings = info.redis_settings().clone().set_protocol(ProtocolVersion::RESP3);
        Client::open(info.set_redis_settings(settings)).map(Self).map_err(|_| FORM)
    }
}

/// The client library ignores options that it does not know, and `?ssl=true` would then connect in plain text.
fn refuse_options(scheme: &str, rest: &str) -> Result<(), &'static str> {
    let known: &[&str] =
        if scheme.ends_with("unix") { &["protocol", "db", "user", "pass"] } else { &["protocol"] };
    let query = rest.split_once('?').map_or("", |(_, query)| query);
    match form_urlencoded::parse(query.as_bytes()).find(|(name, _)| !known.contains(&&**name)) {
        Some((name, _)) if ["ssl", "tls"].iter().any(|word| name.to_ascii_lowercase().contains(word)) => {
            Err("TLS takes no option. Remove it, and start the address with rediss://")
        }
        None if !rest.contains('#') => Ok(()),
        _ => Err(
            "it has an option that is not understood. Remove the `?` or `#` and all after it, and give a database as /DATABASE",
        ),
    }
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
