//! The server, from its start to its end.

use std::io;
use std::time::Duration;

use super::connection_hooks::ConnectionHooks;
use super::flags::Flags;
use super::{allocator, logs, stop};
use crate::http::{self, AppState, SharedState};
use crate::net;

pub fn serve(flags: &Flags) -> Result<(), String> {
    allocator::return_freed_memory();
    let _logs = logs::start(flags.log_level, flags.log_format);
    let (net_config, config) = flags.config()?;
    let cannot_start = |error: io::Error| format!("cannot start: {error}");
    let runtime = tokio::runtime::Runtime::new().map_err(cannot_start)?;
    let outcome = runtime.block_on(async {
        let signal = stop::signal(flags.stop_delay.into()).map_err(cannot_start)?;
        let listener =
            net::listen(&flags.listen).await.map_err(|error| cannot_listen(&flags.listen, &error))?;
        let store = config.service.store.clone();
        let (state, mut delay) =
            (SharedState::new(config).map_err(|error| error.to_string())?, Duration::ZERO);
        let address = listener.local_addr().map_err(cannot_start)?;
        tracing::info!("keeping sessions in {store}, and listening on http://{address}");

        let hooks =
            ConnectionHooks { state: AppState::clone(&state), header_timeout: net_config.header_timeout };
        // Readiness fails at once, but new requests are taken until a load balancer has had time to turn away.
        let stopped = async {
            delay = signal.await;
            tracing::info!("stopping");
            state.stopping.cancel();
            tokio::time::sleep(delay).await;
        };
        let connections = net::serve(listener, net_config, http::app(&state), hooks, stopped).await;
        stop::drain(&connections, &state.services, delay).await;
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
