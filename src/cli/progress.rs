//! Shows how far a long run has got, on standard error if that is a terminal.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::streams::tell;

/// A run that is over sooner shows nothing.
const QUIET_START: Duration = Duration::from_secs(1);

/// A count of finished items. Dropping it clears its line.
pub(crate) struct Progress {
    bar: ProgressBar,
    is_on_terminal: bool,
}

impl Progress {
    /// `items` says what is counted, such as "games".
    pub(crate) fn new(items: &'static str, total: Option<u64>) -> Self {
        let template = match total {
            Some(_) => "{human_pos} of {human_len} {msg} in {elapsed}, and about {eta} to go",
            None => "{human_pos} {msg} in {elapsed}",
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
        Self { bar: bar.with_style(style).with_message(items), is_on_terminal: io::stderr().is_terminal() }
    }

    pub(crate) fn count_one(&self) {
        if !self.is_on_terminal {
            return;
        }
        if self.bar.is_hidden() && self.bar.elapsed() >= QUIET_START {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.inc(1);
    }

    /// Prints a line on standard error, above the count.
    pub(crate) fn report(&self, message: &str) {
        self.bar.suspend(|| tell(message));
    }
}
