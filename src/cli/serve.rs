//! The default command: starts the server, runs it until a signal comes, and stops it.

use std::io;
use std::time::Duration;

use super::connection_hooks::ConnectionHooks;
use super::flags::Flags;
use super::{allocator, logs, stop};
use crate::http::{self, AppState, Config, SharedState};
use crate::net::{self, ConnectionConfig};

pub(crate) fn serve(flags: &Flags) -> Result<(), String> {
    allocator::return_freed_memory();
    let _log_guard = logs::start(flags.log_level, flags.log_format);

    let connection_config = flags.prepare_for_connections();
    let api_config = flags.api_config(connection_config.max_connections)?;

    let runtime = tokio::runtime::Runtime::new().map_err(cannot_start)?;
    let result = runtime.block_on(serve_until_stopped(flags, connection_config, api_config));
    // Dropping the runtime would wait for its blocking tasks, and the time allowed for stopping is over.
    runtime.shutdown_background();
    result
}

async fn serve_until_stopped(
    flags: &Flags,
    connection_config: ConnectionConfig,
    api_config: Config,
) -> Result<(), String> {
    let signal = stop::install_signal_handlers(flags.stop_delay.into()).map_err(cannot_start)?;
    let listener = net::listen(&flags.listen).await.map_err(|error| cannot_listen(&flags.listen, &error))?;

    let store_address = api_config.service.store.clone();
    // This opens the session store and starts the scheduler's threads.
    let state = SharedState::new(api_config).map_err(|error| error.to_string())?;

    let address = listener.local_addr().map_err(cannot_start)?;
    tracing::info!("keeping sessions in {store_address}, and listening on http://{address}");

    // The delay depends on which signal arrives, so the future below sets it.
    let mut stop_delay = Duration::ZERO;
    let time_to_close_port = async {
        stop_delay = signal.await;
        tracing::info!("stopping");
        // `/readyz` fails from now on. New requests are still served until a load balancer has had time to notice.
        state.stopping.cancel();
        tokio::time::sleep(stop_delay).await;
    };
    let hooks =
        ConnectionHooks { state: AppState::clone(&state), header_timeout: connection_config.header_timeout };
    let app = http::app(&state);
    let connections = net::serve(listener, connection_config, app, hooks, time_to_close_port).await;

    stop::drain(&connections, &state.services, stop_delay).await;
    Ok(())
}

fn cannot_start(error: io::Error) -> String {
    format!("cannot start: {error}")
}

fn cannot_listen(address: &str, error: &io::Error) -> String {
    let cause_and_advice = if error.kind() == io::ErrorKind::AddrInUse {
        "the port is already in use. Stop the program that holds it".to_owned()
    } else {
        format!("{error}. Check the address")
    };
    format!("cannot listen on {address}: {cause_and_advice}, or choose another with --listen HOST:PORT.")
}
