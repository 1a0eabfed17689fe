//! Calls of `sessions.lua`, which says what each action does.

use std::sync::LazyLock;

use redis::{Script, ScriptInvocation};
use uuid::Uuid;

pub const EXPIRIES_KEY: &str = "nimcat:expiries";

static SCRIPT: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("sessions.lua")));

/// An action that is about no session takes the nil id. It still names both keys, so a cluster refuses it.
pub fn call(action: &str, id: Uuid) -> ScriptInvocation<'static> {
    let mut call = SCRIPT.key(EXPIRIES_KEY);
    call.key(format!("nimcat:session:{id}")).arg(action).arg(id.to_string());
    call
}
