//! Words an error of a Nim route for the shell, where query parameters are flags.

use crate::wire::input::{InputError, MAX_BUDGET_MS};
use crate::wire::nim::ASKING_AGAIN_HELPS;

/// How errors name each query parameter, and the flag that takes its place.
const FLAGS: [(&str, &str); 4] = [
    ("`counted=false`", "--counted false"),
    ("`counted`", "--counted"),
    ("`per_case`", "--per-case"),
    ("`until_zero`", "--until-zero"),
];

pub(super) fn message_for(error: impl Into<InputError>) -> String {
    let InputError { detail, line, .. } = error.into();
    // A command's budget has no upper limit, and its work is not kept for the next command.
    let detail = detail.replace(&format!("`budget_ms`, up to {MAX_BUDGET_MS}"), "--budget-ms");
    let mut detail = detail.replace(ASKING_AGAIN_HELPS, "");
    for (parameter, flag) in FLAGS {
        detail = detail.replace(parameter, flag);
    }
    match line {
        Some(line) => format!("line {line}: {detail}"),
        None => detail,
    }
}
