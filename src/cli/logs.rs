//! Sets up the log. A separate thread writes the log to standard error, so that a slow reader never delays a request.

use std::fmt;
use std::io::{self, BufWriter, IsTerminal, Stderr, Write};
use std::sync::mpsc;
use std::time::Duration;

use clap::ValueEnum;
use tracing::field::Field;
use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::fmt::format::{Writer, debug_fn};

/// When this many lines are waiting to be written, further lines are dropped.
const MAX_BUFFERED_LINES: usize = 16_384;

/// How long the exit may wait for the last lines to be written.
const FINAL_FLUSH_TIMEOUT: Duration = Duration::from_millis(300);

/// How long the log's thread sleeps after writing a batch of lines, while the next batch gathers.
const BATCH_PAUSE: Duration = Duration::from_millis(5);

/// The size of the buffer in which a batch is collected.
const BATCH_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum LogFormat {
    Text,
    Json,
}

/// Starts the log, and sends panics to it too. Keep the returned guard until the program exits.
pub(crate) fn start(level: LevelFilter, format: LogFormat) -> LogGuard {
    let output = PacedWriter(BufWriter::with_capacity(BATCH_BYTES, io::stderr()));
    let (writer, worker) =
        NonBlockingBuilder::default().buffered_lines_limit(MAX_BUFFERED_LINES).finish(output);

    let subscriber = tracing_subscriber::fmt()
        .with_max_level(level)
        .with_target(false)
        .with_writer(writer)
        .log_internal_errors(false);
    match format {
        LogFormat::Text => {
            let use_colours = io::stderr().is_terminal();
            subscriber.with_ansi(use_colours).fmt_fields(debug_fn(write_plain_field)).init();
        }
        LogFormat::Json => subscriber.json().flatten_event(true).init(),
    }

    std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
    LogGuard(Some(worker))
}

/// Writes a field as ` name=value`. The default formatter styles each name and each `=` even when colours are off,
/// and that styling takes half the time of formatting a line.
fn write_plain_field(writer: &mut Writer<'_>, field: &Field, value: &dyn fmt::Debug) -> fmt::Result {
    if field.name() != "message" {
        writer.write_str(" ")?;
        writer.write_str(field.name())?;
        writer.write_str("=")?;
    }
    write!(writer, "{value:?}")
}

/// Dropping this writes out the last lines, unless the log's reader is stuck. The `Option` lets `drop` move the
/// worker's guard to another thread.
pub(crate) struct LogGuard(Option<WorkerGuard>);

impl Drop for LogGuard {
    fn drop(&mut self) {
        // Dropping the worker's guard flushes the log, and may block. So another thread drops it, and this thread
        // waits only for a limited time.
        let worker = self.0.take();
        let (notify_flushed, flushed) = mpsc::channel();
        std::thread::spawn(move || {
            drop(worker);
            let _ = notify_flushed.send(());
        });
        let _ = flushed.recv_timeout(FINAL_FLUSH_TIMEOUT);
    }
}

/// A writer that makes the log's thread sleep after each batch. Otherwise a busy server would wake that thread, and the
/// log's reader, every few lines. A line that follows a quiet period is still written at once.
struct PacedWriter(BufWriter<Stderr>);

impl Write for PacedWriter {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.0.write(line)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()?;
        std::thread::sleep(BATCH_PAUSE);
        Ok(())
    }
}
