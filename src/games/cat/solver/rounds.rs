//! Sharing one budget among many questions, so that a hard one does not leave the cheap ones unanswered.

use super::meter::NODES_A_CHECK;
use super::queries::Solver;
use crate::games::budget::Stopped;
use crate::games::cat::Size;

/// The nodes for a question in the first round. Up to 11×11 they are ample, so that one round is all it takes.
const FIRST_ROUND_SMALL: u64 = 1 << 17;
const FIRST_ROUND_LARGE: u64 = 1 << 13;
const GROWTH: u64 = 4;

impl Solver {
    /// Asks each of `questions` about a board of `size` until `settle` succeeds for it. They are asked in rounds that
    /// allow ever more nodes, and `settle` must keep what it finds, for it may be stopped and called again.
    ///
    /// ReasonList the most useful first: after k questions of a round have failed, the next gets 1/(k + 1) of its nodes. So
    /// even hundreds of hard questions take only a few times the nodes that the first one gets.
    pub fn cheapest_first<Q>(
        &mut self,
        size: Size,
        questions: impl IntoIterator<Item = Q>,
        mut settle: impl FnMut(&mut Self, &Q) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let mut open: Vec<Q> = questions.into_iter().collect();
        let mut nodes = if size.is_small() { FIRST_ROUND_SMALL } else { FIRST_ROUND_LARGE };
        while open.len() > 1 {
            let mut failed = Vec::new();
            for question in open {
                let share = nodes / (failed.len() as u64 + 1);
                if share < NODES_A_CHECK
                    || self.within_nodes(share, |solver| settle(solver, &question))?.is_none()
                {
                    failed.push(question);
                }
            }
            (open, nodes) = (failed, nodes.saturating_mul(GROWTH));
        }
        open.iter().try_for_each(|last| settle(self, last))
    }
}
