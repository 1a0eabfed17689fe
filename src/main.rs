//! Starts and stops the service.

mod cli;

use std::io;
use std::process::ExitCode;
use std::time::Duration;

use cli::{Command, Flags};

fn main() -> ExitCode {
    let flags = Flags::read();
    let outcome = match flags.command {
        Some(Command::Health) => cli::health::check(&flags.listen),
        None => run(&flags),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("nimcat: {message}");
            ExitCode::FAILURE
        }
    }
}

fn run(flags: &Flags) -> Result<(), String> {
    let _logs = cli::logs::start(flags.log_level, flags.log_format);
    let config = flags.config()?;
    let cannot_start = |error: io::Error| format!("cannot start: {error}");
    let runtime = tokio::runtime::Runtime::new().map_err(cannot_start)?;
    let outcome = runtime.block_on(async {
        let signal = stop_signal(flags.stop_delay.into()).map_err(cannot_start)?;
        let listener = nimcat::http::listen(&flags.listen)
            .await
            .map_err(|error| cannot_listen(&flags.listen, &error))?;
        tracing::info!("listening on http://{}", listener.local_addr().map_err(cannot_start)?);
        let stop = async {
            let delay = signal.await;
            tracing::info!("stopping");
            delay
        };
        nimcat::http::serve(listener, &config, stop).await;
        Ok(())
    });
    runtime.shutdown_background();
    outcome
}

fn cannot_listen(address: &str, error: &io::Error) -> String {
    let cause = match error.kind() {
        io::ErrorKind::AddrInUse => {
            "the port is already in use. Stop the program that holds it, or".to_owned()
        }
        _ => format!("{error}. Check the address, or"),
    };
    format!("cannot listen on {address}: {cause} choose another with --listen HOST:PORT.")
}

/// Gives how long to go on listening. Whoever presses Ctrl-C has no load balancer to wait for.
#[cfg(unix)]
fn stop_signal(delay: Duration) -> io::Result<impl Future<Output = Duration>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => Duration::ZERO,
            _ = terminate.recv() => delay,
        }
    })
}

#[cfg(windows)]
fn stop_signal(_: Duration) -> io::Result<impl Future<Output = Duration>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
        Duration::ZERO
    })
}
