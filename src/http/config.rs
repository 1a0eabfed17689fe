//! What an operator can set.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

use axum::http::{HeaderValue, Uri};
use governor::Quota;
use ipnet::IpNet;

use crate::service::ServiceConfig;

#[derive(Clone, Debug)]
pub struct Config {
    pub service: ServiceConfig,
    /// The origins whose pages may call the API. Empty allows any.
    pub cors_origins: Vec<Origin>,
    pub max_streams: usize,
    /// Bytes, for all large requests and their replies together.
    pub body_memory: usize,
    pub body_timeout: Duration,
    pub rate_limit: Option<Rate>,
    /// The proxies whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpNet>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            service: ServiceConfig::default(),
            cors_origins: Vec::new(),
            max_streams: 2048,
            body_memory: 128 << 20,
            body_timeout: Duration::from_secs(30),
            rate_limit: None,
            trusted_proxies: [IpAddr::from(Ipv4Addr::LOCALHOST), Ipv6Addr::LOCALHOST.into()]
                .map(IpNet::from)
                .into(),
        }
    }
}

/// An origin as a browser sends it, or `*` for any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin(pub(super) HeaderValue);

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "give an origin with its scheme and no path, such as https://example.com";
        let text = text.trim().trim_end_matches('/').to_ascii_lowercase();
        let uri: Uri = text.parse().map_err(|_| FORM)?;
        if text != "*"
            && (uri.scheme().is_none() || uri.path() != "/" || uri.query().is_some() || text.contains('*'))
        {
            return Err(FORM);
        }
        // Browsers leave out a scheme's own port.
        let own_port = if uri.scheme_str() == Some("https") { ":443" } else { ":80" };
        text.strip_suffix(own_port).unwrap_or(&text).parse().map(Self).map_err(|_| FORM)
    }
}

/// So many requests a second or a minute. A client may spend them all at once.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub(super) quota: Quota,
    pub(super) unit: &'static str,
}

impl FromStr for Rate {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "give 1 to 1000000 requests a second or a minute, such as 20/s or 600/min";
        let (count, unit) = text.split_once('/').unwrap_or((text, "s"));
        let count =
            count.trim().parse::<NonZeroU32>().ok().filter(|count| count.get() <= 1_000_000).ok_or(FORM)?;
        match unit.trim() {
            "s" | "sec" | "second" => Ok(Self { quota: Quota::per_second(count), unit: "second" }),
            "m" | "min" | "minute" => Ok(Self { quota: Quota::per_minute(count), unit: "minute" }),
            _ => Err(FORM),
        }
    }
}
