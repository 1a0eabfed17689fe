//! The flags. Every flag has a `NIMCAT_*` variable.

use std::path::PathBuf;

use clap::error::ContextKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand, value_parser};
use ipnet::IpNet;
use tracing::level_filters::LevelFilter;

use super::tool::Tool;
use super::{logs, parse};
use crate::http::{Config, Origin, Rate};
use crate::net::{self, MAX_SURPLUS_CONNECTIONS};
use crate::service::ServiceConfig;
use crate::service::scheduler::SchedulerConfig;
use crate::service::sessions::StoreAddress;

#[derive(Parser)]
#[command(version, about, after_help = "Once it runs, the API is described at /docs.")]
pub struct Flags {
    /// HOST:PORT, a port alone, or an IP address alone with the port in PORT. With none, it is 127.0.0.1:8080
    #[arg(long, env = "NIMCAT_LISTEN", value_name = "ADDR", default_value = "127.0.0.1")]
    #[arg(value_parser = parse::address, global = true)]
    pub listen: String,

    /// The only origins whose pages may call the API, separated by commas [default: any]
    #[arg(long, env = "NIMCAT_CORS_ORIGINS", value_name = "ORIGINS", value_delimiter = ',')]
    cors_origins: Vec<Origin>,

    /// How long to go on taking requests after SIGTERM, while /readyz fails. At most 5s
    #[arg(long, env = "NIMCAT_STOP_DELAY", value_name = "TIME", value_parser = parse::stop_delay)]
    #[arg(default_value = "1s")]
    pub stop_delay: humantime::Duration,

    // It is read later, because clap would quote a wrong value, password and all.
    /// Where sessions live: memory, sqlite:PATH, or redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], which is rediss:// for TLS
    #[arg(long, env = "NIMCAT_STORE", value_name = "URL", default_value = "memory", hide_env_values = true)]
    #[arg(help_heading = "Sessions", global = true)]
    store: String,

    /// The most cat sessions in the store. In memory, they also have 2.5 KiB each between them. Past it, new ones are refused
    #[arg(long, env = "NIMCAT_MAX_SESSIONS", value_name = "COUNT", help_heading = "Sessions")]
    #[arg(default_value_t = ServiceConfig::default().max_sessions)]
    max_sessions: usize,

    /// How long a session lives after its last change, such as 90s, 30m or 7d
    #[arg(long, env = "NIMCAT_SESSION_TTL", value_name = "TIME", value_parser = parse::positive_time)]
    #[arg(default_value_t = ServiceConfig::default().session_ttl.into(), help_heading = "Sessions", global = true)]
    pub session_ttl: humantime::Duration,

    /// The most connections. Past it, a stalled or idle one is closed, or else the new one gets 503
    #[arg(long, env = "NIMCAT_MAX_CONNECTIONS", value_name = "COUNT", value_parser = value_parser!(u32).range(1..))]
    #[arg(default_value_t = net::ConnectionConfig::default().max_connections as u32, help_heading = "Limits")]
    max_connections: u32,

    /// The most event streams. Past it, new ones get 503 [default: half of the connections]
    #[arg(long, env = "NIMCAT_MAX_STREAMS", value_name = "COUNT", help_heading = "Limits")]
    max_streams: Option<u32>,

    /// The most memory for all requests and replies above 16 KiB together. Past it, such requests get 503
    #[arg(long, env = "NIMCAT_BODY_MEMORY_MIB", value_name = "MIB", value_parser = value_parser!(u32).range(1..))]
    #[arg(default_value_t = (Config::default().body_memory >> 20) as u32, help_heading = "Limits")]
    body_memory_mib: u32,

    /// How long a client may take to send a request's headers
    #[arg(long, env = "NIMCAT_HEADER_TIMEOUT", value_name = "TIME", value_parser = parse::positive_time)]
    #[arg(default_value_t = net::ConnectionConfig::default().header_timeout.into(), help_heading = "Limits")]
    header_timeout: humantime::Duration,

    /// How long a client may take to send a body. Each MiB that arrives adds a second
    #[arg(long, env = "NIMCAT_BODY_TIMEOUT", value_name = "TIME", value_parser = parse::positive_time)]
    #[arg(default_value_t = Config::default().body_timeout.into(), help_heading = "Limits")]
    body_timeout: humantime::Duration,

    /// How long a connection may sit between requests, or leave a reply unread
    #[arg(long, env = "NIMCAT_IDLE_TIMEOUT", value_name = "TIME", value_parser = parse::positive_time)]
    #[arg(default_value_t = net::ConnectionConfig::default().idle_timeout.into(), help_heading = "Limits")]
    idle_timeout: humantime::Duration,

    /// The most requests from one client, such as 20/s or 600/min. Past it, they get 429 [default: no limit]
    #[arg(long, env = "NIMCAT_RATE_LIMIT", value_name = "RATE", help_heading = "Limits")]
    rate_limit: Option<Rate>,

    /// Addresses or networks, separated by commas, whose X-Forwarded-For names the client
    #[arg(long, env = "NIMCAT_TRUSTED_PROXIES", value_name = "NETWORKS", value_delimiter = ',')]
    #[arg(value_parser = parse::network, help_heading = "Limits")]
    #[arg(default_values_t = Config::default().trusted_proxies)]
    trusted_proxies: Vec<IpNet>,

    /// How many long searches run at once. Small work has threads of its own [default: one for each core]
    #[arg(long, env = "NIMCAT_SOLVER_THREADS", value_name = "COUNT", value_parser = value_parser!(u16).range(1..))]
    #[arg(help_heading = "Solver")]
    solver_threads: Option<u16>,

    /// How many long searches may wait for a thread. Past it, further ones get 503
    #[arg(long, env = "NIMCAT_SOLVER_QUEUE", value_name = "COUNT", help_heading = "Solver")]
    #[arg(default_value_t = SchedulerConfig::default().queue as u32)]
    solver_queue: u32,

    /// The most memory for all searches together. Each thread needs 16 MiB of it
    #[arg(long, env = "NIMCAT_SOLVER_MEMORY_MIB", value_name = "MIB", value_parser = value_parser!(u32).range(16..))]
    #[arg(default_value_t = (SchedulerConfig::default().memory >> 20) as u32, help_heading = "Solver")]
    solver_memory_mib: u32,

    /// The most memory for keeping the computed values of heap games. 0 keeps none
    #[arg(long, env = "NIMCAT_TABLE_MEMORY_MIB", value_name = "MIB", help_heading = "Solver")]
    #[arg(default_value_t = (ServiceConfig::default().table_memory >> 20) as u32)]
    table_memory_mib: u32,

    /// The least severe logs to print: debug, info (one line a request), warn, error or off
    #[arg(
        long,
        env = "NIMCAT_LOG_LEVEL",
        value_name = "LEVEL",
        default_value = "info",
        help_heading = "Logs"
    )]
    pub log_level: LevelFilter,

    /// With json, each line is one object
    #[arg(
        long,
        env = "NIMCAT_LOG_FORMAT",
        value_name = "FORMAT",
        default_value = "text",
        ignore_case = true
    )]
    #[arg(help_heading = "Logs")]
    pub log_format: logs::LogFormat,

    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    #[command(flatten)]
    Tool(Tool),
    /// Exit with 0 if a server at the --listen address is healthy
    Health,
    /// Copy the sqlite: store to a new file, even while a server uses it
    Backup {
        /// The new file, or - for standard output
        file: PathBuf,
    },
    /// Check a copy and put it in the place of the sqlite: store, which no server may be using
    Restore {
        /// The copy, or - for standard input
        file: PathBuf,
    },
}

impl Flags {
    /// Reads the command line and the environment. An empty variable counts as unset, because that is what
    /// Compose and shell scripts pass for a value that they lack.
    pub fn read() -> Self {
        let command = Self::command().mut_args(|flag| {
            let empty = flag.get_env().and_then(std::env::var_os).is_some_and(|value| value.is_empty());
            if empty { flag.env(None) } else { flag }
        });
        command.try_get_matches().and_then(|matches| Self::from_arg_matches(&matches)).unwrap_or_else(
            |mut error| {
                // A stray word is not quoted, since it may be a store's address that has lost its flag.
                error.remove(ContextKind::InvalidSubcommand);
                error.exit()
            },
        )
    }

    pub fn store(&self) -> Result<StoreAddress, String> {
        self.store.parse().map_err(|fix| format!("--store is not valid: {fix}."))
    }

    pub fn config(&self) -> Result<(net::ConnectionConfig, Config), String> {
        let bytes = |mib: u32| (mib as usize).saturating_mul(1 << 20);
        let max_connections = connections_with_files(self.max_connections as usize);
        let (header_timeout, idle_timeout) = (self.header_timeout.into(), self.idle_timeout.into());
        let api = Config {
            service: ServiceConfig {
                store: self.store()?,
                max_sessions: self.max_sessions,
                session_ttl: self.session_ttl.into(),
                scheduler: SchedulerConfig {
                    threads: self.solver_threads.map_or(SchedulerConfig::default().threads, usize::from),
                    queue: self.solver_queue as usize,
                    memory: bytes(self.solver_memory_mib),
                    // So a server with more room for bodies also works on more of them at once.
                    work_memory: bytes(self.body_memory_mib) / 2,
                },
                table_memory: bytes(self.table_memory_mib),
            },
            cors_origins: self.cors_origins.clone(),
            max_streams: self.max_streams.map_or(max_connections / 2, |count| count as usize),
            body_memory: bytes(self.body_memory_mib),
            body_timeout: self.body_timeout.into(),
            rate_limit: self.rate_limit,
            trusted_proxies: self.trusted_proxies.clone(),
        };
        Ok((net::ConnectionConfig { max_connections, header_timeout, idle_timeout }, api))
    }
}

/// Raises the process's limit on open files to fit `wanted` connections, and gives how many it does fit.
fn connections_with_files(wanted: usize) -> usize {
    const SPARE: usize = MAX_SURPLUS_CONNECTIONS + 64;
    let Ok(files) = rlimit::increase_nofile_limit((wanted + SPARE) as u64) else { return wanted };
    let fitting = usize::try_from(files).unwrap_or(usize::MAX).saturating_sub(SPARE).max(1);
    if fitting < wanted {
        tracing::warn!(
            "the limit of {files} open files allows only {fitting} connections: raise it with ulimit -n"
        );
    }
    fitting.min(wanted)
}
