//! The processes that programs leave behind, which may have left their process groups, as a daemon does.
//!
//! Linux can make them nimcat's children once their own parents have gone. Other systems cannot, so none are found.

use std::fs;

use rustix::process::{Pid, WaitId, WaitIdOptions, WaitOptions, getpgid, getpgrp, getpid, waitid, waitpid};

/// Each program gets its own value of this variable, and its descendants inherit it.
pub(super) const OWNER_VARIABLE: &str = "NIMCAT_MATCH_PROGRAM";

/// With these options, `waitid` tells whether a child has ended. It fails if there is no child at all.
const ONLY_LOOK: WaitIdOptions =
    WaitIdOptions::EXITED.union(WaitIdOptions::NOHANG).union(WaitIdOptions::NOWAIT);

pub(super) struct Orphans {
    /// The children that nimcat had before the match, such as the `gzip` of `--records >(gzip > games.gz)`.
    inherited_children: Vec<Pid>,
}

impl Orphans {
    /// From now on, every orphan among nimcat's descendants becomes its child.
    pub(super) fn adopt() -> Self {
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(getpid()));
        Self { inherited_children: children() }
    }

    /// The orphans of all programs. No program may be running, or it would be listed too.
    pub(super) fn all(&self) -> Vec<Pid> {
        // A process in nimcat's own group descends from an inherited child, and not from a program.
        let is_from_program =
            |child: &Pid| !self.inherited_children.contains(child) && getpgid(Some(*child)) != Ok(getpgrp());
        children().into_iter().filter(is_from_program).collect()
    }

    /// The orphans that still have `owner` as their [`OWNER_VARIABLE`].
    pub(super) fn of(&self, owner: &str) -> Vec<Pid> {
        let entry = format!("{OWNER_VARIABLE}={owner}");
        let has_entry = |child: &Pid| read_about(*child, "environ").split('\0').any(|other| other == entry);
        children().into_iter().filter(has_entry).collect()
    }

    /// Reaps the children that have ended by themselves, which would otherwise pile up. Each of `programs` is left for
    /// its own exit status to be read.
    pub(super) fn reap_ended(&self, programs: &[Pid]) {
        let has_one_ended = matches!(waitid(WaitId::All, ONLY_LOOK), Ok(Some(_)));
        if !has_one_ended {
            return;
        }
        for child in children().into_iter().filter(|child| !programs.contains(child)) {
            let _ = waitpid(Some(child), WaitOptions::NOHANG);
        }
    }
}

fn children() -> Vec<Pid> {
    // Often there is no child, and this call says so far sooner than a look at every process.
    if waitid(WaitId::All, ONLY_LOOK).is_err() {
        return Vec::new();
    }

    let Ok(entries) = fs::read_dir("/proc") else { return Vec::new() };
    let processes = entries.flatten().filter_map(|entry| parse_pid(entry.file_name().to_str()?));
    processes.filter(|&process| parent_of(process) == Some(getpid())).collect()
}

fn parent_of(process: Pid) -> Option<Pid> {
    read_about(process, "status").lines().find_map(|line| parse_pid(line.strip_prefix("PPid:")?))
}

/// Reads one of a process's files in `/proc`. The text is empty if the process has gone.
fn read_about(process: Pid, file: &str) -> String {
    let bytes = fs::read(format!("/proc/{}/{file}", process.as_raw_nonzero())).unwrap_or_default();
    String::from_utf8_lossy(&bytes).into_owned()
}

fn parse_pid(text: &str) -> Option<Pid> {
    Pid::from_raw(text.trim().parse().ok()?)
}
