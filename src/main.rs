//! Starts and stops the service.

mod cli;

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::time::Duration;

use cli::{Command, Flags};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

/// How long requests in flight get to finish once the server is told to stop.
const GRACE: Duration = Duration::from_secs(8);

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
    tracing_subscriber::fmt()
        .with_max_level(flags.log_level)
        .with_target(false)
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal())
        .log_internal_errors(false)
        .init();
    let runtime = tokio::runtime::Runtime::new().map_err(|error| format!("cannot start: {error}"))?;
    let outcome = runtime.block_on(async {
        let listener =
            TcpListener::bind(&flags.listen).await.map_err(|error| cannot_listen(&flags.listen, &error))?;
        serve(listener, flags).await.map_err(|error| error.to_string())
    });
    runtime.shutdown_background();
    outcome
}

async fn serve(listener: TcpListener, flags: &Flags) -> io::Result<()> {
    let (signal, config) = (stop_signal()?, flags.config());
    tracing::info!("listening on http://{}", listener.local_addr()?);
    let stopping = CancellationToken::new();
    let deadline = async {
        signal.await;
        tracing::info!("stopping");
        stopping.cancel();
        tokio::time::sleep(GRACE).await;
    };
    tokio::select! {
        outcome = nimcat::http::serve(listener, &config, stopping.clone()) => outcome,
        () = deadline => Ok(()),
    }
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

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.unwrap_or_default() })
}
