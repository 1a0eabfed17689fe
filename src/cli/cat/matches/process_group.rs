//! Makes sure that nothing a match has started outlives it.
//!
//! Each program leads a process group of its own, which its children join, so that one signal kills them all. Such a
//! group does not get the terminal's Ctrl-C. So a thread waits for the signals that end nimcat, and kills the groups.

use std::time::{Duration, Instant};
use std::{io, thread};

use parking_lot::Mutex;
use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;
use tokio::process::{Child, Command};

use super::orphans::Orphans;

/// How long to wait for killed processes to go. Only one that nimcat may not kill takes this long.
const KILL_TIMEOUT: Duration = Duration::from_secs(2);
const POLL_INTERVAL: Duration = Duration::from_micros(200);

/// `None` until the first program is started.
static RUNNING: Mutex<Option<Running>> = Mutex::new(None);

struct Running {
    groups: Vec<Pid>,
    orphans: Orphans,
}

/// Dropping this kills the group's processes, and waits until they are gone.
pub(super) struct ProcessGroup(Pid);

impl ProcessGroup {
    /// Starts `command` as the leader of a new group.
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        // The lock is held throughout, so that a signal cannot come between starting a group and listing it.
        let mut running = RUNNING.lock();
        if running.is_none() {
            stop_all_on_signal()?;
        }
        let running =
            running.get_or_insert_with(|| Running { groups: Vec::new(), orphans: Orphans::adopt() });

        let child = command.process_group(0).spawn()?;
        let leader = child.id().and_then(|id| Pid::from_raw(id.cast_signed()));
        let group = leader.expect("a new process has an id");
        running.groups.push(group);
        Ok((Self(group), child))
    }

    pub(super) fn kill(&self) {
        // This fails if the group has no process left.
        let _ = kill_process_group(self.0, Signal::KILL);
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        if let Some(running) = RUNNING.lock().as_mut() {
            running.stop(self.0);
        }
    }
}

impl Running {
    fn stop(&mut self, group: Pid) {
        let _ = kill_process_group(group, Signal::KILL);
        // The call reaps one process if it can, and fails once nimcat has no child in the group.
        repeat_until(|| waitpgid(group, WaitOptions::NOHANG).is_err());
        self.groups.retain(|&other| other != group);

        // Nothing tells whose an orphan is, so the orphans are spared while any program may still need one.
        if self.groups.is_empty() {
            repeat_until(|| self.orphans.kill_all() == 0);
        }
    }
}

fn repeat_until(mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + KILL_TIMEOUT;
    while !is_done() && Instant::now() < deadline {
        thread::sleep(POLL_INTERVAL);
    }
}

/// Starts the thread that, on a signal, stops every group and then lets the signal end nimcat.
fn stop_all_on_signal() -> io::Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGQUIT])?;
    if !ignores_hangups() {
        signals.add_signal(SIGHUP)?;
    }

    thread::Builder::new().name("signals".to_owned()).spawn(move || {
        let Some(signal) = signals.forever().next() else { return };
        // The lock is held until nimcat has ended, so the match neither starts a program nor counts a killed one as a
        // forfeit.
        let mut running = RUNNING.lock();
        if let Some(running) = running.as_mut() {
            for group in running.groups.clone() {
                running.stop(group);
            }
        }
        let _ = emulate_default_handler(signal);
    })?;
    Ok(())
}

/// Whether nimcat was started to outlive its terminal, as `nohup` does.
#[allow(unsafe_code, reason = "no safe call reads how a signal is handled")]
fn ignores_hangups() -> bool {
    // SAFETY: All zeros are a valid `sigaction`. With no new action, the call only writes the current one there.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(SIGHUP, std::ptr::null(), &mut current);
        current.sa_sigaction == libc::SIG_IGN
    }
}
