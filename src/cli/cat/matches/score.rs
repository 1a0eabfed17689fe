//! The totals of a match, and the table that shows them.

use std::time::Duration;

use super::referee::PlayedGame;
use crate::games::cat::Side;
use crate::wire::cat::matches::{BySide, MatchSummary};
use crate::wire::input::text::counted;

const HEADINGS: [&str; 7] = ["Wins", "Winnable", "Forfeits", "Blunders", "Unjudged", "Mean move", "Slowest"];

#[derive(Default)]
pub(super) struct Score {
    pub summary: MatchSummary,
    walls: u64,
    times: BySide<MoveTimes>,
}

#[derive(Default)]
struct MoveTimes {
    count: u64,
    total: Duration,
    slowest: Option<Duration>,
}

impl MoveTimes {
    fn add(&mut self, time: Duration) {
        self.count += 1;
        self.total += time;
        self.slowest = self.slowest.max(Some(time));
    }

    fn mean(&self) -> Option<Duration> {
        (self.count > 0).then(|| self.total.div_f64(self.count as f64))
    }
}

impl Score {
    pub(super) fn new(first_seed: Option<u64>) -> Self {
        Self { summary: MatchSummary { seed: first_seed, ..MatchSummary::default() }, ..Self::default() }
    }

    pub(super) fn add(&mut self, played: &PlayedGame) {
        let summary = &mut self.summary;
        summary.games += 1;
        summary.wins[played.winner] += 1;
        if let Some(side) = played.review.winner_at_start {
            summary.winnable[side] += 1;
        }
        if let Some(forfeit) = &played.forfeit {
            summary.forfeits[forfeit.side] += 1;
        }

        for reviewed in &played.review.moves {
            let side = reviewed.played.side;
            match reviewed.mistake {
                Some(true) => summary.blunders[side] += 1,
                Some(false) => {}
                None => summary.unjudged[side] += 1,
            }
            if side == Side::Catcher {
                self.walls += 1;
            }
        }
        summary.mean_walls = self.walls as f64 / summary.games as f64;

        for side in [Side::Cat, Side::Catcher] {
            for &time in &played.move_times[side] {
                self.times[side].add(time);
            }
        }
    }

    pub(super) fn table(&self, names: BySide<&str>) -> String {
        let summary = &self.summary;
        let games = counted(summary.games, "game");
        let origin = summary.seed.map(|seed| format!(" from seed {seed}")).unwrap_or_default();
        let mut table = format!("{games}{origin}. The mean length was {:.1} walls.\n\n", summary.mean_walls);

        let rows = [
            ("", HEADINGS.map(str::to_owned), "Player"),
            ("Cat", self.figures(Side::Cat), names.cat),
            ("Catcher", self.figures(Side::Catcher), names.catcher),
        ];
        for (side, figures, player) in &rows {
            table += &format!("{side:<7}");
            for (column, figure) in figures.iter().enumerate() {
                let width = rows.iter().map(|(_, figures, _)| figures[column].len()).max().unwrap_or(0);
                table += &format!("  {figure:>width$}");
            }
            // The player comes last, because a command can be of any length.
            table += &format!("  {player}\n");
        }

        let unsolved = summary.games - summary.winnable.cat - summary.winnable.catcher;
        if unsolved > 0 {
            table += &format!(
                "\n--budget-ms was too short to tell who could win {}.\n",
                counted(unsolved, "board")
            );
        }
        table
    }

    /// One figure for each of [`HEADINGS`].
    fn figures(&self, side: Side) -> [String; HEADINGS.len()] {
        let summary = &self.summary;
        [
            summary.wins[side].to_string(),
            summary.winnable[side].to_string(),
            summary.forfeits[side].to_string(),
            summary.blunders[side].to_string(),
            summary.unjudged[side].to_string(),
            milliseconds(self.times[side].mean()),
            milliseconds(self.times[side].slowest),
        ]
    }
}

fn milliseconds(time: Option<Duration>) -> String {
    time.map_or("-".to_owned(), |time| format!("{:.2} ms", time.as_secs_f64() * 1000.0))
}
