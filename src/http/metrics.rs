//! What `/metrics` reports. Every label comes from a fixed set, so no request can add a series or leak an id.

use std::sync::Arc;
use std::time::Duration;

use prometheus::core::Collector;
use prometheus::{
    Gauge, Histogram, HistogramOpts, HistogramVec, IntCounterVec, IntGauge, Opts, Registry, TextEncoder,
};

use crate::service::problem::ProblemCode;
use crate::service::scheduler::SearchObserver;
use crate::wire::names::Named;

/// The bounds of the histograms' buckets, in seconds. They range from a small verdict to the longest search.
const BUCKETS: [f64; 14] =
    [0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0, 30.0];

pub(crate) struct Metrics {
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
            register(&registry, IntCounterVec::new(Opts::new(name, help), labels))
        };
        let in_seconds = |name: &str, help: &str| HistogramOpts::new(name, help).buckets(BUCKETS.to_vec());

        let requests =
            counter("nimcat_http_requests_total", "Requests ended.", &["method", "route", "status"]);
        let durations =
            in_seconds("nimcat_http_request_duration_seconds", "From a request's head to its reply's.");
        let waits = in_seconds("nimcat_solver_wait_seconds", "How long searches waited for a thread.");
        let runs = in_seconds("nimcat_solver_run_seconds", "How long searches ran.");
        let dropped_connections = counter(
            "nimcat_connections_dropped_total",
            "Connections that the server gave up on.",
            &["reason"],
        );

        let problems = counter("nimcat_problems_total", "Errors answered, by code.", &["code"]);
        // Prometheus sees the first error as an increase only if its series was there before, at 0.
        for code in ProblemCode::VARIANTS {
            problems.with_label_values(&[code.as_str()]).reset();
        }

        Self {
            requests,
            durations: register(&registry, HistogramVec::new(durations, &["method", "route"])),
            problems,
            solver_waits: register(&registry, Histogram::with_opts(waits)),
            solver_runs: register(&registry, Histogram::with_opts(runs)),
            connections: register(&registry, IntGauge::new("nimcat_connections", "Open connections.")),
            dropped_connections,
            registry,
        }
    }

    pub(crate) fn scheduler_observer(&self) -> SearchObserver {
        let waits = self.solver_waits.clone();
        let runs = self.solver_runs.clone();
        Arc::new(move |waited: Duration, ran: Duration| {
            waits.observe(waited.as_secs_f64());
            runs.observe(ran.as_secs_f64());
        })
    }

    pub(crate) fn count_request(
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

    /// All metrics in Prometheus's text format. Each entry of `gauges` is a name, a help text and a current value.
    /// A gauge whose value is `None` is left out.
    pub(crate) fn report(&self, gauges: &[(&str, &str, Option<usize>)]) -> prometheus::Result<String> {
        let current = Registry::new();
        for &(name, help, value) in gauges {
            if let Some(value) = value {
                let gauge = register(&current, Gauge::new(name, help));
                gauge.set(value as f64);
            }
        }
        let families = [current.gather(), self.registry.gather()].concat();
        TextEncoder::new().encode_to_string(&families)
    }
}

fn register<C: Collector + Clone + 'static>(registry: &Registry, metric: prometheus::Result<C>) -> C {
    let metric = metric.expect("a metric's name and labels are valid");
    registry.register(Box::new(metric.clone())).expect("no two metrics have the same name");
    metric
}
