//! What `/metrics` reports. Every label comes from a fixed set, so no request can add a series or leak an id.

use std::sync::Arc;
use std::time::Duration;

use prometheus::core::Collector;
use prometheus::{
    Gauge, Histogram, HistogramOpts, HistogramVec, IntCounterVec, IntGauge, Opts, Registry, TextEncoder,
};

use super::Services;
use super::problem::{Code, Problem};
use crate::service::pool::Observer;

/// Seconds, from a small verdict to the longest search.
const BUCKETS: [f64; 14] =
    [0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0, 30.0];

pub struct Metrics {
    registry: Registry,
    requests: IntCounterVec,
    durations: HistogramVec,
    problems: IntCounterVec,
    solver_waits: Histogram,
    solver_runs: Histogram,
    pub connections: IntGauge,
    pub dropped_connections: IntCounterVec,
}

impl Metrics {
    pub fn new() -> Self {
        let registry = Registry::new();
        let counter = |name: &str, help: &str, labels: &[&str]| {
            add(&registry, IntCounterVec::new(Opts::new(name, help), labels))
        };
        let times = |name: &str, help: &str| HistogramOpts::new(name, help).buckets(BUCKETS.to_vec());
        let durations =
            times("nimcat_http_request_duration_seconds", "From a request's head to its reply's.");
        let waits = times("nimcat_solver_wait_seconds", "How long searches waited for a thread.");
        let runs = times("nimcat_solver_run_seconds", "How long searches ran.");
        let problems = counter("nimcat_problems_total", "Errors answered, by code.", &["code"]);
        // A series that starts at 0 shows its first error as an increase.
        Code::ALL.iter().for_each(|code| drop(problems.with_label_values(&[code.as_str()])));
        Self {
            requests: counter(
                "nimcat_http_requests_total",
                "Requests ended.",
                &["method", "route", "status"],
            ),
            durations: add(&registry, HistogramVec::new(durations, &["method", "route"])),
            problems,
            solver_waits: add(&registry, Histogram::with_opts(waits)),
            solver_runs: add(&registry, Histogram::with_opts(runs)),
            connections: add(&registry, IntGauge::new("nimcat_connections", "Open connections.")),
            dropped_connections: counter(
                "nimcat_connections_dropped_total",
                "Connections that the server gave up on.",
                &["reason"],
            ),
            registry,
        }
    }

    pub fn pool_observer(&self) -> Observer {
        let (waits, runs) = (self.solver_waits.clone(), self.solver_runs.clone());
        Arc::new(move |waited: Duration, ran: Duration| {
            waits.observe(waited.as_secs_f64());
            runs.observe(ran.as_secs_f64());
        })
    }

    pub fn count_request(&self, method: &str, route: &str, status: &str, code: Option<Code>, time: Duration) {
        self.requests.with_label_values(&[method, route, status]).inc();
        self.durations.with_label_values(&[method, route]).observe(time.as_secs_f64());
        if let Some(code) = code {
            self.problems.with_label_values(&[code.as_str()]).inc();
        }
    }
}

fn add<C: Collector + Clone + 'static>(registry: &Registry, metric: prometheus::Result<C>) -> C {
    let metric = metric.expect("a metric's name and labels are valid");
    registry.register(Box::new(metric.clone())).expect("a metric's name is its own");
    metric
}

/// The counters so far and the levels right now, in Prometheus's text format.
pub async fn report(services: &Services) -> Result<String, Problem> {
    let (sessions, (running, queued)) = (services.sessions.count().await.ok(), services.pool.load());
    let levels = [
        ("nimcat_sessions", "Live sessions in the store, whichever replica made them.", sessions),
        ("nimcat_store_up", "1 if the session store answers.", Some(usize::from(sessions.is_some()))),
        ("nimcat_event_streams", "Open event streams.", Some(services.streams.used())),
        ("nimcat_body_bytes", "Bytes of large bodies held.", Some(services.bodies.used())),
        ("nimcat_table_bytes", "Bytes of heap values kept.", Some(services.means.tables.bytes())),
        ("nimcat_solver_running", "Searches that have a thread.", Some(running)),
        ("nimcat_solver_queued", "Searches that wait for a thread.", Some(queued)),
    ];
    let now = Registry::new();
    for (name, help, level) in levels {
        if let Some(level) = level {
            add(&now, Gauge::new(name, help)).set(level as f64);
        }
    }
    let families = [now.gather(), services.metrics.registry.gather()].concat();
    TextEncoder::new().encode_to_string(&families).map_err(Problem::internal)
}
