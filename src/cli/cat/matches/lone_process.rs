//! Stands in for `process_group.rs` on a system without process groups. A program is killed, but its children are not.

use std::io;

use tokio::process::{Child, Command};

pub(super) struct ProcessGroup;

impl ProcessGroup {
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        Ok((Self, command.kill_on_drop(true).spawn()?))
    }

    pub(super) fn reap_orphans(&self) {}
}
