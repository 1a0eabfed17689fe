//! Makes sure that nothing a match has started outlives it.
//!
//! Each program leads a process group of its own, which its children join, so that one signal kills them all. Such a
//! group does not get the terminal's Ctrl-C. So a thread waits for the signals that end nimcat, and kills the groups.

use std::time::{Duration, Instant};
use std::{io, thread};

use parking_lot::Mutex;
use rustix::process::{Pid, Signal, WaitOptions, kill_process, kill_process_group, waitpgid, waitpid};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;
use tokio::process::{Child, Command};
use uuid::Uuid;

use super::orphans::{OWNER_VARIABLE, Orphans};

/// How long to wait for killed processes to go. Only one that nimcat may not kill takes this long.
const KILL_TIMEOUT: Duration = Duration::from_secs(2);
const POLL_INTERVAL: Duration = Duration::from_micros(200);

/// `None` until the first program is started.
static RUNNING: Mutex<Option<Running>> = Mutex::new(None);

struct Running {
    /// The leader of each group. Its id is also the group's.
    leaders: Vec<Pid>,
    orphans: Orphans,
}

/// Dropping this kills the group's processes and its orphans, and waits until they are gone.
pub(super) struct ProcessGroup {
    leader: Pid,
    /// The group's value of [`OWNER_VARIABLE`].
    owner: String,
}

impl ProcessGroup {
    /// Starts `command` as the leader of a new group.
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        // The lock is held throughout, so that a signal cannot come between starting a group and listing it.
        let mut running = RUNNING.lock();
        if running.is_none() {
            stop_all_on_signal()?;
        }
        let running =
            running.get_or_insert_with(|| Running { leaders: Vec::new(), orphans: Orphans::adopt() });

        let owner = Uuid::new_v4().to_string();
        let child = command.env(OWNER_VARIABLE, &owner).process_group(0).spawn()?;
        let leader = child.id().and_then(|id| Pid::from_raw(id.cast_signed()));
        let leader = leader.expect("a new process has an id");
        running.leaders.push(leader);
        Ok((Self { leader, owner }, child))
    }

    /// Call this now and then while a program runs, in case it leaves processes behind that then end.
    pub(super) fn reap_orphans(&self) {
        if let Some(running) = RUNNING.lock().as_ref() {
            running.orphans.reap_ended(&running.leaders);
        }
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let mut running = RUNNING.lock();
        let Some(Running { leaders, orphans }) = running.as_mut() else { return };
        kill_group(self.leader);
        leaders.retain(|&leader| leader != self.leader);

        if leaders.is_empty() {
            kill_orphans(|| orphans.all());
        } else {
            kill_orphans(|| orphans.of(&self.owner));
        }
    }
}

fn kill_group(leader: Pid) {
    let _ = kill_process_group(leader, Signal::KILL);
    // Each call reaps a process of the group, if one has died. The call fails when none is left to wait for.
    let is_gone = || waitpgid(leader, WaitOptions::NOHANG).is_err();
    repeat_until(is_gone);
}

/// The children of a killed orphan become orphans in turn, so this goes on until `find` finds none.
fn kill_orphans(find: impl Fn() -> Vec<Pid>) {
    repeat_until(|| {
        let orphans = find();
        for &orphan in &orphans {
            let _ = kill_process(orphan, Signal::KILL);
            let is_gone = || !matches!(waitpid(Some(orphan), WaitOptions::NOHANG), Ok(None));
            repeat_until(is_gone);
        }
        orphans.is_empty()
    });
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
        let running = RUNNING.lock();
        if let Some(Running { leaders, orphans }) = running.as_ref() {
            leaders.iter().copied().for_each(kill_group);
            kill_orphans(|| orphans.all());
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
