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
    /// The most event streams that may be open at once.
    pub max_streams: usize,
    /// The most bytes that all large requests and their replies may hold together.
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
            trusted_proxies: vec![
                IpAddr::V4(Ipv4Addr::LOCALHOST).into(),
                IpAddr::V6(Ipv6Addr::LOCALHOST).into(),
            ],
        }
    }
}

/// An origin as a browser sends it, or `*` for any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin(pub(super) HeaderValue);

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const ADVICE: &str = "give an origin with its scheme and no path, such as https://example.com";
        let text = text.trim().trim_end_matches('/').to_ascii_lowercase();
        let uri: Uri = text.parse().map_err(|_| ADVICE)?;
        let is_origin =
            uri.scheme().is_some() && uri.path() == "/" && uri.query().is_none() && !text.contains('*');
        if !is_origin && text != "*" {
            return Err(ADVICE);
        }

        // Browsers leave out a scheme's default port.
        let default_port = if uri.scheme_str() == Some("https") { ":443" } else { ":80" };
        let origin = text.strip_suffix(default_port).unwrap_or(&text);
        origin.parse().map(Self).map_err(|_| ADVICE)
    }
}

/// How many requests each client may make in a second or in a minute. The whole allowance may be used in one burst.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub(super) quota: Quota,
    /// `second` or `minute`, for the message of a refusal.
    pub(super) unit: &'static str,
}

impl FromStr for Rate {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const ADVICE: &str = "give 1 to 1000000 requests a second or a minute, such as 20/s or 600/min";
        let (count, unit) = text.split_once('/').unwrap_or((text, "s"));
        let count: NonZeroU32 = count.trim().parse().map_err(|_| ADVICE)?;
        if count.get() > 1_000_000 {
            return Err(ADVICE);
        }
        match unit.trim() {
            "s" | "sec" | "second" => Ok(Self { quota: Quota::per_second(count), unit: "second" }),
            "m" | "min" | "minute" => Ok(Self { quota: Quota::per_minute(count), unit: "minute" }),
            _ => Err(ADVICE),
        }
    }
}
