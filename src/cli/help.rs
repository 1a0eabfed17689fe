//! What the commands' `--help` texts share.

/// The section that ends a command's help.
pub(crate) fn example(command_line: &str) -> String {
    format!("Example:\n  {command_line}")
}
