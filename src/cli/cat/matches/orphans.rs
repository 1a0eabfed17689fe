//! The processes that a program has started outside its process group, as a daemon does.
//!
//! Linux can make them nimcat's children once their own parents have gone. Other systems cannot, so none are found.

use std::fs;

use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitOptions, getpgid, getpgrp, getpid, kill_process, waitid, waitpid,
};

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

    /// Kills the orphans, reaps those that are dead, and returns how many it found. The children of a killed orphan
    /// become orphans in turn, so repeat this until it finds none. No program may be running.
    pub(super) fn kill_all(&self) -> usize {
        let mut orphans = children();
        // A process in nimcat's own group descends from an inherited child, and not from a program.
        orphans.retain(|&child| {
            !self.inherited_children.contains(&child) && getpgid(Some(child)) != Ok(getpgrp())
        });
        for &orphan in &orphans {
            let _ = kill_process(orphan, Signal::KILL);
            let _ = waitpid(Some(orphan), WaitOptions::NOHANG);
        }
        orphans.len()
    }
}

fn children() -> Vec<Pid> {
    // Most of the time there is no child, and this call says so far sooner than a look at every process.
    let only_look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    if waitid(WaitId::All, only_look).is_err() {
        return Vec::new();
    }

    let Ok(entries) = fs::read_dir("/proc") else { return Vec::new() };
    let processes = entries.flatten().filter_map(|entry| parse_pid(entry.file_name().to_str()?));
    processes.filter(|&process| parent_of(process) == Some(getpid())).collect()
}

fn parent_of(process: Pid) -> Option<Pid> {
    let status = fs::read(format!("/proc/{}/status", process.as_raw_nonzero())).ok()?;
    let status = String::from_utf8_lossy(&status);
    status.lines().find_map(|line| parse_pid(line.strip_prefix("PPid:")?))
}

fn parse_pid(text: &str) -> Option<Pid> {
    Pid::from_raw(text.trim().parse().ok()?)
}
