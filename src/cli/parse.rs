//! Parsers for the values of flags. clap prints their errors after the name of the flag.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use ipnet::IpNet;
use serde::de::{DeserializeOwned, IntoDeserializer, value};

use super::stop::MAX_STOP_DELAY;
use crate::wire::names::Named;

const DEFAULT_PORT: u16 = 8080;

/// The longest time that a flag accepts, which is ten years.
const MAX_TIME: Duration = Duration::from_hours(10 * 366 * 24);

/// Parses an address to listen at, and returns it as `HOST:PORT`.
///
/// A port alone means that port on 127.0.0.1. An IP address or `localhost` alone gets the [`default_port`].
pub(crate) fn address(text: &str) -> Result<String, String> {
    if is_port(text) {
        return Ok(format!("127.0.0.1:{text}"));
    }

    let without_brackets = text.trim_start_matches('[').trim_end_matches(']');
    if let Ok(host) = without_brackets.parse::<IpAddr>() {
        return Ok(SocketAddr::new(host, default_port()?).to_string());
    }
    if text == "localhost" {
        return Ok(format!("localhost:{}", default_port()?));
    }

    match text.rsplit_once(':') {
        Some((host, port)) if is_host(host) && is_port(port) => Ok(text.to_owned()),
        _ => Err("give HOST:PORT, such as 127.0.0.1:9000 or 0.0.0.0:8080".to_owned()),
    }
}

/// This only rules out a URL. Whether the name exists is found out when the server binds to it.
fn is_host(text: &str) -> bool {
    !text.is_empty() && !text.contains('/')
}

fn is_port(text: &str) -> bool {
    text.parse::<u16>().is_ok()
}

/// Returns the port in the variable `PORT`, which hosting platforms set, or else [`DEFAULT_PORT`].
fn default_port() -> Result<u16, String> {
    let variable = std::env::var("PORT").unwrap_or_default();
    let port = variable.trim();
    if port.is_empty() {
        return Ok(DEFAULT_PORT);
    }
    port.parse()
        .map_err(|_| format!("it has no port, and the variable PORT is `{port}`, which is not a port"))
}

pub(crate) fn positive_time(text: &str) -> Result<humantime::Duration, String> {
    let time = duration(text)?;
    if time.is_zero() || time > MAX_TIME {
        return Err("give a time above 0 and up to 10 years".to_owned());
    }
    Ok(time.into())
}

pub(crate) fn stop_delay(text: &str) -> Result<humantime::Duration, String> {
    let time = duration(text)?;
    if time > MAX_STOP_DELAY {
        return Err(format!("give at most {}", humantime::format_duration(MAX_STOP_DELAY)));
    }
    Ok(time.into())
}

/// Parses a time such as `500ms` or `7d`. A number without a unit is in seconds.
pub(crate) fn duration(text: &str) -> Result<Duration, String> {
    if let Ok(seconds) = text.parse() {
        return Duration::try_from_secs_f64(seconds).map_err(|error| error.to_string());
    }
    humantime::parse_duration(text).map_err(|error| error.to_string())
}

/// Parses a network such as `10.0.0.0/8`, or a single address.
pub(crate) fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    if let Ok(address) = text.parse::<IpAddr>() {
        return Ok(IpNet::from(address));
    }
    text.parse().map_err(|_| "give an address or a network, such as 10.0.0.0/8")
}

/// Parses a value that a request gives as a string, just as a route does.
pub(crate) fn as_in_request<T: DeserializeOwned>(text: &str) -> Result<T, value::Error> {
    T::deserialize(text.into_deserializer())
}

/// A parser for one of the names of `T`, which `--help` lists.
pub(crate) fn named<T: Named + DeserializeOwned + Send + Sync>() -> impl TypedValueParser<Value = T> {
    let names = T::VARIANTS.iter().map(|variant| variant.as_str());
    PossibleValuesParser::new(names).try_map(|name| as_in_request(&name))
}
