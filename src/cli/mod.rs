//! The command line. Every flag has a `NIMCAT_*` variable.

pub mod health;

use std::time::Duration;

use clap::{Parser, Subcommand};
use nimcat::http::Config;
use tracing::level_filters::LevelFilter;

#[derive(Parser)]
#[command(version, about, after_help = "Once it runs, the API is described at /docs.")]
pub struct Flags {
    /// The address to serve on: HOST:PORT, or a port alone for 127.0.0.1
    #[arg(long, env = "NIMCAT_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:8080")]
    #[arg(value_parser = address, global = true)]
    pub listen: String,

    /// The most cat sessions to hold. Past it, new ones are refused
    #[arg(long, env = "NIMCAT_MAX_SESSIONS", value_name = "COUNT", default_value_t = Config::default().max_sessions)]
    max_sessions: usize,

    /// How long a session lives after its last change, such as 90s, 30m or 7d
    #[arg(long, env = "NIMCAT_SESSION_TTL", value_name = "TIME", value_parser = lifetime)]
    #[arg(default_value_t = Config::default().session_ttl.into())]
    session_ttl: humantime::Duration,

    /// The least severe logs to print: debug, info (one line a request), warn, error or off
    #[arg(long, env = "NIMCAT_LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    pub log_level: LevelFilter,

    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Clone, Copy, Subcommand)]
pub enum Command {
    /// Exit with 0 if a server at the --listen address is healthy
    Health,
}

impl Flags {
    pub fn config(&self) -> Config {
        Config { max_sessions: self.max_sessions, session_ttl: self.session_ttl.into() }
    }
}

fn address(text: &str) -> Result<String, &'static str> {
    match text.rsplit_once(':') {
        None if text.parse::<u16>().is_ok() => Ok(format!("127.0.0.1:{text}")),
        Some((host, port)) if !host.is_empty() && !host.contains('/') && port.parse::<u16>().is_ok() => {
            Ok(text.to_owned())
        }
        _ => Err("give HOST:PORT, such as 127.0.0.1:9000 or 0.0.0.0:8080"),
    }
}

/// A bare number is seconds.
fn lifetime(text: &str) -> Result<humantime::Duration, String> {
    const LONGEST: Duration = Duration::from_hours(10 * 366 * 24);
    let seconds = text.parse().map(Duration::from_secs);
    let time = seconds.or_else(|_| humantime::parse_duration(text)).map_err(|error| error.to_string())?;
    if time.is_zero() || time > LONGEST {
        return Err("give a time above 0 and up to 10 years".to_owned());
    }
    Ok(time.into())
}
