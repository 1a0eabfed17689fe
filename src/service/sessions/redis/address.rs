//! Where the store is. Neither the address nor an error about it ever shows the password.

use std::fmt;
use std::str::FromStr;

use redis::{Client, IntoConnectionInfo, ProtocolVersion};

#[derive(Clone)]
pub struct RedisAddress(pub(super) Client);

impl RedisAddress {
    pub(super) fn database(&self) -> i64 {
        self.0.get_connection_info().redis_settings().db()
    }
}

impl FromStr for RedisAddress {
    type Err = &'static str;

    fn from_str(url: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "give `memory` or redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], with any of \
                            / ? # % in the password percent-encoded";
        let (scheme, rest) = url.split_once("://").ok_or(FORM)?;
        if matches!(scheme, "rediss" | "valkeys") {
            return Err(
                "TLS is not built in. Give a redis:// address, on a private network or through a tunnel",
            );
        }
        // Such a password would be cut in two, and its start taken for the host, which is logged.
        if rest.rsplit_once('@').is_some_and(|(credentials, _)| credentials.contains(['/', '?', '#'])) {
            return Err(FORM);
        }
        let info = url.into_connection_info().map_err(|_| FORM)?;
        // This protocol lets one connection carry both commands and a subscription.
        let settings = info.redis_settings().clone().set_protocol(ProtocolVersion::RESP3);
        Client::open(info.set_redis_settings(settings)).map(Self).map_err(|_| FORM)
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
