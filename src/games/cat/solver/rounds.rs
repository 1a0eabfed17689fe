//! Shares one budget among many questions, so that a hard one does not leave the cheap ones unanswered.

use super::meter::NODES_PER_CHECK;
use super::queries::Solver;
use crate::games::budget::Stopped;
use crate::games::cat::Size;

/// The node limit for a question in the first round, on a board of up to 11×11. It is ample, so a second round is
/// seldom needed.
const SMALL_BOARD_FIRST_ROUND_NODES: u64 = 1 << 17;
/// The node limit for a question in the first round, on a larger board.
const LARGE_BOARD_FIRST_ROUND_NODES: u64 = 1 << 13;
/// Each round allows this many times the nodes of the round before.
const ROUND_GROWTH: u64 = 4;

impl Solver {
    /// Calls `settle` for each of `questions` about a board of `size`, until it has succeeded for all.
    ///
    /// The questions are asked in rounds that allow ever more nodes. So `settle` may be stopped and called again with
    /// the same question, and must keep what it has found.
    ///
    /// List the most useful questions first. After k questions of a round have run out of nodes, the next gets
    /// 1/(k + 1) of the round's nodes. So even hundreds of hard questions take only a few times the nodes that the
    /// first one gets.
    pub(crate) fn cheapest_first<Q>(
        &mut self,
        size: Size,
        questions: impl IntoIterator<Item = Q>,
        mut settle: impl FnMut(&mut Self, &Q) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let mut unsettled: Vec<Q> = questions.into_iter().collect();
        let mut round_nodes =
            if size.is_small() { SMALL_BOARD_FIRST_ROUND_NODES } else { LARGE_BOARD_FIRST_ROUND_NODES };

        while unsettled.len() > 1 {
            let mut postponed = Vec::new();
            for question in unsettled {
                let share = round_nodes / (postponed.len() as u64 + 1);
                if share < NODES_PER_CHECK {
                    // The meter checks the node limit too seldom to stop a search after so few nodes.
                    postponed.push(question);
                    continue;
                }
                let settled = self.within_nodes(share, |solver| settle(solver, &question))?;
                if settled.is_none() {
                    postponed.push(question);
                }
            }
            unsettled = postponed;
            round_nodes = round_nodes.saturating_mul(ROUND_GROWTH);
        }

        // No other question is waiting, so the last one may take the rest of the budget.
        match unsettled.first() {
            Some(last) => settle(self, last),
            None => Ok(()),
        }
    }
}
