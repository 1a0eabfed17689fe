//! What an operator can set.

use std::time::Duration;

use ipnet::IpNet;

use super::body::MIB;
use super::{Origin, Rate};
use crate::service::pool::PoolConfig;
use crate::service::sessions::RedisAddress;

#[derive(Clone, Debug)]
pub struct Config {
    /// `None` keeps sessions in the process's memory.
    pub store: Option<RedisAddress>,
    pub max_sessions: usize,
    pub session_ttl: Duration,
    pub pool: PoolConfig,
    /// Bytes, for the kept tables of heap values.
    pub table_memory: usize,
    /// The origins whose pages may call the API. Empty allows any.
    pub cors_origins: Vec<Origin>,
    pub max_connections: usize,
    pub max_streams: usize,
    /// Bytes, for all large bodies together.
    pub body_memory: usize,
    pub header_timeout: Duration,
    pub body_timeout: Duration,
    pub idle_timeout: Duration,
    pub rate_limit: Option<Rate>,
    /// The proxies whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpNet>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            store: None,
            max_sessions: 100_000,
            session_ttl: Duration::from_hours(24),
            pool: PoolConfig::default(),
            table_memory: 64 * MIB,
            cors_origins: Vec::new(),
            max_connections: 4096,
            max_streams: 2048,
            body_memory: 256 * MIB,
            header_timeout: Duration::from_secs(10),
            body_timeout: Duration::from_secs(30),
            // Load balancers commonly reuse a connection for 60 seconds, and must be the side that closes it.
            idle_timeout: Duration::from_secs(75),
            rate_limit: None,
            trusted_proxies: Vec::new(),
        }
    }
}
