//! A game's clock, and losing on time.
//!
//! The clock has no state of its own: the time that each side has left follows from the times of the moves. Nor does it
//! have a timer. Whoever first loads the session after its deadline stores the time-out, and a watcher loads it then.
//! So a running clock costs nothing while nobody looks.

use std::time::Duration;

use super::{Session, Timestamp};
use crate::games::cat::Side;
use crate::wire::cat::EndingStatus;

/// A clock as it stood at the session's last change.
pub(super) struct ClockReading {
    catcher: Duration,
    cat: Duration,
    /// When the side to move loses. `None` until a client has moved, and once the game is over.
    pub deadline: Option<Timestamp>,
}

impl ClockReading {
    pub(super) fn time_left(&self, side: Side) -> Duration {
        match side {
            Side::Catcher => self.catcher,
            Side::Cat => self.cat,
        }
    }

    /// Takes `spent` from a side's time, and then adds `gained`.
    fn end_turn(&mut self, side: Side, spent: Duration, gained: Duration) {
        let left = match side {
            Side::Catcher => &mut self.catcher,
            Side::Cat => &mut self.cat,
        };
        *left = left.saturating_sub(spent) + gained;
    }
}

impl Session {
    /// Gives `None` for a game without a clock.
    pub(super) fn read_clock(&self) -> Option<ClockReading> {
        let control = self.options.clock?;
        let initial = Duration::from_millis(control.initial_ms.into());
        let increment = Duration::from_millis(control.increment_ms.into());
        let mut clock = ClockReading { catcher: initial, cat: initial, deadline: None };

        // The clock starts with the first move by a client, which is therefore free.
        let mut turn_started: Option<Timestamp> = None;
        for (played, at) in self.game.moves().zip(self.move_times.iter()) {
            let is_servers_move = Some(played.side) == self.options.play_as.server_side();
            if !is_servers_move {
                let spent = turn_started.map_or(Duration::ZERO, |start| at.since(start));
                clock.end_turn(played.side, spent, increment);
            }
            if !is_servers_move || turn_started.is_some() {
                turn_started = Some(at);
            }
        }
        let Some(turn_started) = turn_started else { return Some(clock) };

        let position = self.game.position();
        let to_move = position.to_move();
        if let Some(ended_at) = self.state.ending_at {
            clock.end_turn(to_move, ended_at.since(turn_started), Duration::ZERO);
        } else if self.result_at(&position).is_none() {
            clock.deadline = Some(turn_started + clock.time_left(to_move));
        }
        Some(clock)
    }

    /// When the side to move loses, if a clock is running. A move at that very instant is too late.
    pub fn deadline(&self) -> Option<Timestamp> {
        self.read_clock()?.deadline
    }

    /// When the time-out is due to be declared. That is at the deadline, unless it has been postponed.
    pub(super) fn time_out_due(&self) -> Option<Timestamp> {
        let deadline = self.deadline()?;
        Some(self.postponed_until.map_or(deadline, |until| until.max(deadline)))
    }

    /// Ends the game at its deadline, which must have passed. This is a change, but it leaves the expiry as it is,
    /// since that already counts from the deadline.
    pub(super) fn time_out(&mut self) {
        let deadline = self.deadline().expect("only a running clock runs out");
        self.end(EndingStatus::TimedOut, self.game.position().to_move(), deadline);
        self.state.version += 1;
        self.postponed_until = None;
    }
}
