//! The log, on standard error.

use std::fmt;
use std::io::{self, BufWriter, IsTerminal, Stderr, Write};
use std::sync::mpsc;
use std::time::Duration;

use clap::ValueEnum;
use tracing::field::Field;
use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::fmt::format::{Writer, debug_fn};

/// If the log's reader falls this many lines behind, lines are dropped, and no request waits.
const MAX_BUFFERED_LINES: usize = 16_384;
/// How long the last lines may hold up the exit.
const FINAL_FLUSH_TIMEOUT: Duration = Duration::from_millis(300);
/// How long lines gather after a write.
const BATCH_PAUSE: Duration = Duration::from_millis(5);
const BATCH_BYTES: usize = 64 * 1024;

#[derive(Clone, Copy, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// Writes out the last lines when dropped, unless the log's reader is stuck.
pub struct LogGuard(Option<WorkerGuard>);

impl Drop for LogGuard {
    fn drop(&mut self) {
        let (guard, (done, flushed)) = (self.0.take(), mpsc::channel::<()>());
        std::thread::spawn(move || drop((guard, done)));
        let _ = flushed.recv_timeout(FINAL_FLUSH_TIMEOUT);
    }
}

/// Makes the log's thread rest after each batch. Otherwise a busy server wakes it, and the log's reader, every few
/// lines. A line that follows a quiet spell is still written at once.
struct PacedWriter(BufWriter<Stderr>);

impl Write for PacedWriter {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.0.write(line)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().inspect(|()| std::thread::sleep(BATCH_PAUSE))
    }
}

pub fn start(level: LevelFilter, format: LogFormat) -> LogGuard {
    let output = PacedWriter(BufWriter::with_capacity(BATCH_BYTES, io::stderr()));
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(MAX_BUFFERED_LINES).finish(output);
    let logs = tracing_subscriber::fmt()
        .with_max_level(level)
        .with_target(false)
        .with_writer(writer)
        .log_internal_errors(false);
    match format {
        LogFormat::Text => {
            logs.with_ansi(io::stderr().is_terminal()).fmt_fields(debug_fn(plain_field)).init()
        }
        LogFormat::Json => logs.json().flatten_event(true).init(),
    }
    std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
    LogGuard(Some(guard))
}

/// The default styles each name and each `=`, even without colours, and that is half the cost of a line.
fn plain_field(writer: &mut Writer<'_>, field: &Field, value: &dyn fmt::Debug) -> fmt::Result {
    if field.name() != "message" {
        [" ", field.name(), "="].into_iter().try_for_each(|text| writer.write_str(text))?;
    }
    write!(writer, "{value:?}")
}
