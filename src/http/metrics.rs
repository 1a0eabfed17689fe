//! What `/metrics` reports. Every label comes from a fixed set, so no request can add a series or leak an id.

use std::sync::Arc;
use std::time::Duration;

use prometheus::core::Collector;
use prometheus::{
    Gauge, Histogram, HistogramOpts, HistogramVec, IntCounterVec, IntGauge, Opts, Registry, TextEncoder,
};

use super::problem::ProblemCode;
use crate::service::scheduler::Observer;
use crate::wire::names::Named;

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
    pub(super) fn new() -> Self {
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
        ProblemCode::VARIANTS.iter().for_each(|code| drop(problems.with_label_values(&[code.as_str()])));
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

    pub fn scheduler_observer(&self) -> Observer {
        let (waits, runs) = (self.solver_waits.clone(), self.solver_runs.clone());
        Arc::new(move |waited: Duration, ran: Duration| {
            waits.observe(waited.as_secs_f64());
            runs.observe(ran.as_secs_f64());
        })
    }

    pub fn count_request(
        &self,
        method: &str,
        route: &str,
        status: &str,
        code: Option<ProblemCode>,
        time: Duration,
    ) {
        self.requests.with_label_values(&[method, route, status]).inc();
        self.durations.with_label_values(&[method, route]).observe(time.as_secs_f64());
        if let Some(code) = code {
            self.problems.with_label_values(&[code.as_str()]).inc();
        }
    }

    /// The counters so far, and a gauge for each of `levels` that has a value, in Prometheus's text format.
    pub fn report(&self, levels: &[(&str, &str, Option<usize>)]) -> prometheus::Result<String> {
        let now = Registry::new();
        for &(name, help, level) in levels {
            if let Some(level) = level {
                add(&now, Gauge::new(name, help)).set(level as f64);
            }
        }
        TextEncoder::new().encode_to_string(&[now.gather(), self.registry.gather()].concat())
    }
}

fn add<C: Collector + Clone + 'static>(registry: &Registry, metric: prometheus::Result<C>) -> C {
    let metric = metric.expect("a metric's name and labels are valid");
    registry.register(Box::new(metric.clone())).expect("a metric's name is its own");
    metric
}
