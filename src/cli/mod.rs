//! The command line. Every flag has a `NIMCAT_*` variable.

pub mod health;

use std::time::Duration;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand, value_parser};
use nimcat::http::{Config, Origin};
use nimcat::pool::PoolConfig;
use tracing::level_filters::LevelFilter;

#[derive(Parser)]
#[command(version, about, after_help = "Once it runs, the API is described at /docs.")]
pub struct Flags {
    /// The address to serve on: HOST:PORT, or a port alone for 127.0.0.1
    #[arg(long, env = "NIMCAT_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:8080")]
    #[arg(value_parser = address, global = true)]
    pub listen: String,

    /// The only origins whose pages may call the API, separated by commas [default: any]
    #[arg(long, env = "NIMCAT_CORS_ORIGINS", value_name = "ORIGINS", value_delimiter = ',')]
    cors_origins: Vec<Origin>,

    /// The most cat sessions to hold. Past it, new ones are refused
    #[arg(long, env = "NIMCAT_MAX_SESSIONS", value_name = "COUNT", default_value_t = Config::default().max_sessions)]
    max_sessions: usize,

    /// How long a session lives after its last change, such as 90s, 30m or 7d
    #[arg(long, env = "NIMCAT_SESSION_TTL", value_name = "TIME", value_parser = lifetime)]
    #[arg(default_value_t = Config::default().session_ttl.into())]
    session_ttl: humantime::Duration,

    /// How many searches run at once [default: one for each core]
    #[arg(long, env = "NIMCAT_SOLVER_THREADS", value_name = "COUNT", value_parser = value_parser!(u16).range(1..))]
    solver_threads: Option<u16>,

    /// How many searches may wait for a thread. Past it, requests that search get 503
    #[arg(long, env = "NIMCAT_SOLVER_QUEUE", value_name = "COUNT", default_value_t = PoolConfig::default().queue as u32)]
    solver_queue: u32,

    /// The most memory for all searches together. Each thread needs 16 MiB of it
    #[arg(long, env = "NIMCAT_SOLVER_MEMORY_MIB", value_name = "MIB", value_parser = value_parser!(u32).range(16..))]
    #[arg(default_value_t = (PoolConfig::default().memory >> 20) as u32)]
    solver_memory_mib: u32,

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
    /// Reads the command line and the environment. An empty variable counts as unset, because that is what
    /// Compose and shell scripts pass for a value that they lack.
    pub fn read() -> Self {
        let command = Self::command().mut_args(|flag| {
            let empty = flag.get_env().and_then(std::env::var_os).is_some_and(|value| value.is_empty());
            if empty { flag.env(None) } else { flag }
        });
        Self::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit())
    }

    pub fn config(&self) -> Config {
        let pool = PoolConfig {
            threads: self.solver_threads.map_or(PoolConfig::default().threads, usize::from),
            queue: self.solver_queue as usize,
            memory: (self.solver_memory_mib as usize).saturating_mul(1 << 20),
        };
        Config {
            max_sessions: self.max_sessions,
            session_ttl: self.session_ttl.into(),
            pool,
            cors_origins: self.cors_origins.clone(),
        }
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
