//! Reading the values of flags.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use ipnet::IpNet;

use super::stop::MAX_STOP_DELAY;

const DEFAULT_PORT: u16 = 8080;

/// `HOST:PORT`, from either or both. A host alone takes its port from `PORT`, as hosting platforms set it.
pub fn address(text: &str) -> Result<String, String> {
    if text.parse::<u16>().is_ok() {
        return Ok(format!("127.0.0.1:{text}"));
    }
    if let Ok(host) = text.trim_start_matches('[').trim_end_matches(']').parse::<IpAddr>() {
        return Ok(SocketAddr::new(host, platform_port()?).to_string());
    }
    match text.rsplit_once(':') {
        None if text == "localhost" => Ok(format!("{text}:{}", platform_port()?)),
        Some((host, port)) if !host.is_empty() && !host.contains('/') && port.parse::<u16>().is_ok() => {
            Ok(text.to_owned())
        }
        _ => Err("give HOST:PORT, such as 127.0.0.1:9000 or 0.0.0.0:8080".to_owned()),
    }
}

fn platform_port() -> Result<u16, String> {
    match std::env::var("PORT").unwrap_or_default().trim() {
        "" => Ok(DEFAULT_PORT),
        port => port
            .parse()
            .map_err(|_| format!("it has no port, and the variable PORT is `{port}`, which is none")),
    }
}

pub fn positive_time(text: &str) -> Result<humantime::Duration, String> {
    const MAX_TIME: Duration = Duration::from_hours(10 * 366 * 24);
    match time(text)? {
        time if time.is_zero() || time > MAX_TIME => Err("give a time above 0 and up to 10 years".to_owned()),
        time => Ok(time.into()),
    }
}

pub fn stop_delay(text: &str) -> Result<humantime::Duration, String> {
    match time(text)? {
        time if time > MAX_STOP_DELAY => {
            Err(format!("give at most {}", humantime::format_duration(MAX_STOP_DELAY)))
        }
        time => Ok(time.into()),
    }
}

/// A bare number is seconds.
fn time(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().map(Duration::from_secs);
    seconds.or_else(|_| humantime::parse_duration(text)).map_err(|error| error.to_string())
}

pub fn network(text: &str) -> Result<IpNet, &'static str> {
    let single = text.trim().parse::<IpAddr>().map(IpNet::from);
    single.or_else(|_| text.trim().parse()).map_err(|_| "give an address or a network, such as 10.0.0.0/8")
}
