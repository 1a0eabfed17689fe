//! The server's flags, and the settings that follow from them. Every flag also has a `NIMCAT_*` variable.
//!
//! The doc comments on the fields and commands are the text of `--help`.

use std::path::PathBuf;

use clap::error::ContextKind;
use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand, value_parser};
use ipnet::IpNet;
use tracing::level_filters::LevelFilter;

use super::help::example;
use super::open_files::make_room_for_connections;
use super::tool::Tool;
use super::{logs, parse};
use crate::http::{Config, Origin, Rate};
use crate::net::ConnectionConfig;
use crate::service::ServiceConfig;
use crate::service::scheduler::SchedulerConfig;
use crate::service::sessions::StoreAddress;

#[derive(Parser)]
#[command(version, about, after_help = "Once it runs, the API is described at /docs.")]
pub(crate) struct Flags {
    /// Where to listen: HOST:PORT, a port alone, or an IP address alone. A missing port comes from the environment variable PORT, or else is 8080, so the default is 127.0.0.1:8080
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

    // This is parsed later by `Flags::store`, because clap would quote an invalid value, including its password.
    /// Where sessions live: memory, sqlite:PATH, or redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE]. Use rediss:// for TLS
    #[arg(long, env = "NIMCAT_STORE", value_name = "URL", default_value = "memory", hide_env_values = true)]
    #[arg(help_heading = "Sessions", global = true)]
    store: String,

    /// The most cat sessions in the store. Past it, new ones are refused. The memory store is also limited to 2.5 KiB times this count, or to 8 MiB if that is more
    #[arg(long, env = "NIMCAT_MAX_SESSIONS", value_name = "COUNT", help_heading = "Sessions")]
    #[arg(default_value_t = ServiceConfig::default().max_sessions)]
    max_sessions: usize,

    /// How long a session lives after its last change, such as 90s, 30m or 7d
    #[arg(long, env = "NIMCAT_SESSION_TTL", value_name = "TIME", value_parser = parse::positive_time)]
    #[arg(default_value_t = ServiceConfig::default().session_ttl.into(), help_heading = "Sessions", global = true)]
    pub session_ttl: humantime::Duration,

    /// The most connections. Past it, a stalled or idle one is closed, or else the new one gets 503
    #[arg(long, env = "NIMCAT_MAX_CONNECTIONS", value_name = "COUNT", value_parser = value_parser!(u32).range(1..))]
    #[arg(default_value_t = ConnectionConfig::default().max_connections as u32, help_heading = "Limits")]
    max_connections: u32,

    /// The most event streams. Past it, new ones get 503 [default: half of the connections]
    #[arg(long, env = "NIMCAT_MAX_STREAMS", value_name = "COUNT", help_heading = "Limits")]
    max_streams: Option<u32>,

    /// The most memory that all large requests and replies may hold together. Past it, a request that needs more than 16 KiB gets 503
    #[arg(long, env = "NIMCAT_BODY_MEMORY_MIB", value_name = "MIB", value_parser = value_parser!(u32).range(1..))]
    #[arg(default_value_t = bytes_to_mib(Config::default().body_memory), help_heading = "Limits")]
    body_memory_mib: u32,

    /// How long a client may take to send a request's headers
    #[arg(long, env = "NIMCAT_HEADER_TIMEOUT", value_name = "TIME", value_parser = parse::positive_time)]
    #[arg(default_value_t = ConnectionConfig::default().header_timeout.into(), help_heading = "Limits")]
    header_timeout: humantime::Duration,

    /// How long a client may take to send a body. Each MiB that arrives adds a second
    #[arg(long, env = "NIMCAT_BODY_TIMEOUT", value_name = "TIME", value_parser = parse::positive_time)]
    #[arg(default_value_t = Config::default().body_timeout.into(), help_heading = "Limits")]
    body_timeout: humantime::Duration,

    /// How long a connection may sit between requests, or leave a reply unread
    #[arg(long, env = "NIMCAT_IDLE_TIMEOUT", value_name = "TIME", value_parser = parse::positive_time)]
    #[arg(default_value_t = ConnectionConfig::default().idle_timeout.into(), help_heading = "Limits")]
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
    #[arg(default_value_t = bytes_to_mib(SchedulerConfig::default().memory), help_heading = "Solver")]
    solver_memory_mib: u32,

    /// The most memory for keeping the computed values of heap games. 0 keeps none
    #[arg(long, env = "NIMCAT_TABLE_MEMORY_MIB", value_name = "MIB", help_heading = "Solver")]
    #[arg(default_value_t = bytes_to_mib(ServiceConfig::default().table_memory))]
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

    /// The format of the log. With json, each line is one object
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
pub(crate) enum Command {
    #[command(flatten)]
    Tool(Box<Tool>),
    /// Exit with 0 if a server at the --listen address is healthy
    #[command(after_help = example("nimcat health --listen 9000"))]
    Health,
    /// Copy the SQLite store to a new file, even while a server uses it
    #[command(after_help = example("nimcat backup copy.db --store sqlite:games.db"))]
    Backup {
        /// The new file, or - for standard output
        file: PathBuf,
    },
    /// Check a copy and put it in the place of the SQLite store, which no server may be using
    #[command(after_help = example("nimcat restore copy.db --store sqlite:games.db"))]
    Restore {
        /// The copy, or - for standard input
        file: PathBuf,
    },
}

impl Flags {
    /// Reads the command line and the environment. On an error, or for `--help`, this prints a message and exits.
    pub(crate) fn read() -> Self {
        match Self::try_read() {
            Ok(flags) => flags,
            Err(mut error) => {
                // Keep an unknown command out of the message. If the user forgot to write `--store`, that "command" is
                // the store's address, which may contain a password.
                error.remove(ContextKind::InvalidSubcommand);
                error.exit()
            }
        }
    }

    fn try_read() -> Result<Self, clap::Error> {
        let command = Self::command().mut_args(ignore_empty_variable);
        let matches = command.try_get_matches()?;
        Self::from_arg_matches(&matches)
    }

    pub(crate) fn store(&self) -> Result<StoreAddress, String> {
        self.store.parse().map_err(|advice| format!("--store is not valid: {advice}."))
    }

    /// Raises the process's limit on open files to fit `--max-connections`, and returns the settings for connections.
    pub(crate) fn prepare_for_connections(&self) -> ConnectionConfig {
        ConnectionConfig {
            max_connections: make_room_for_connections(self.max_connections as usize),
            header_timeout: self.header_timeout.into(),
            idle_timeout: self.idle_timeout.into(),
        }
    }

    /// Returns the settings for the API. By default, event streams may take half of `max_connections`.
    pub(crate) fn api_config(&self, max_connections: usize) -> Result<Config, String> {
        let service = ServiceConfig {
            store: self.store()?,
            max_sessions: self.max_sessions,
            session_ttl: self.session_ttl.into(),
            scheduler: self.scheduler_config(),
            table_memory: mib_to_bytes(self.table_memory_mib),
        };
        Ok(Config {
            service,
            cors_origins: self.cors_origins.clone(),
            max_streams: self.max_streams.map_or(max_connections / 2, |count| count as usize),
            body_memory: mib_to_bytes(self.body_memory_mib),
            body_timeout: self.body_timeout.into(),
            rate_limit: self.rate_limit,
            trusted_proxies: self.trusted_proxies.clone(),
        })
    }

    fn scheduler_config(&self) -> SchedulerConfig {
        SchedulerConfig {
            threads: self.solver_threads.map_or(SchedulerConfig::default().threads, usize::from),
            queue: self.solver_queue as usize,
            memory: mib_to_bytes(self.solver_memory_mib),
            // This has no flag of its own. A server with more memory for bodies also works on more of them at once.
            work_memory: mib_to_bytes(self.body_memory_mib) / 2,
        }
    }
}

/// Makes an empty variable count as unset, because Compose and shell scripts pass an empty string for a missing value.
fn ignore_empty_variable(flag: Arg) -> Arg {
    let value = flag.get_env().and_then(std::env::var_os);
    let is_empty = value.is_some_and(|value| value.is_empty());
    if is_empty { flag.env(None) } else { flag }
}

fn mib_to_bytes(mib: u32) -> usize {
    (mib as usize).saturating_mul(1 << 20)
}

fn bytes_to_mib(bytes: usize) -> u32 {
    (bytes >> 20) as u32
}
