//! Building calls of `sessions.lua`. That script says what each action takes, does and answers.

use std::sync::LazyLock;

use redis::{Script, ScriptInvocation};
use uuid::Uuid;

/// The sorted set of all sessions' ids, by when they expire.
pub(crate) const EXPIRIES_KEY: &str = "nimcat:expiries";

static SCRIPT: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("sessions.lua")));

/// Starts a call of `action`, to which the caller adds that action's own arguments.
///
/// An action that is not about one session takes the nil id. The script never reads the second key. Naming two keys
/// makes a Redis Cluster refuse every call, even the heartbeat, so the operator learns at once that a cluster is not
/// supported.
pub(crate) fn call(action: &str, id: Uuid) -> ScriptInvocation<'static> {
    let mut call = SCRIPT.key(EXPIRIES_KEY);
    call.key(format!("nimcat:session:{id}"));
    call.arg(action).arg(id.to_string());
    call
}
