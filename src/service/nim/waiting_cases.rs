//! Judging the cases of a contest file that its reader leaves waiting: those of the game `sum`, and all cases that are
//! to be explained. This module works on the calling thread.

use std::time::Duration;

use super::verdict::{AnyGame, VerdictOptions};
use crate::games::nim::sum::winners;
use crate::games::nim::values::{Resources, Rule};
use crate::service::scheduler::Cost;
use crate::wire::input::{ErrorKind, FileFault, InputError};
use crate::wire::nim::contest::{Answers, Explainer, Judge, WaitingCase};

/// One job explains about this many bytes' worth of cases, or else a single case.
const EXPLAINED_BYTES_PER_JOB: usize = 256 << 10;
/// What a line with an explanation usually takes, apart from its counts and its rule.
const BYTES_PER_EXPLANATION: usize = 400;
/// The most that a count takes in JSON, with its comma.
const MAX_BYTES_PER_COUNT: usize = 20;

/// The rules under which the cases of a file are played, in the game `sum`.
#[derive(Clone)]
pub struct PlayRules {
    pub rule: Rule,
    pub misere: bool,
    /// The budget for each case.
    pub time: Duration,
}

pub(super) struct CaseReferee {
    game: AnyGame,
    pub play: Option<PlayRules>,
    explainer: Option<Explainer>,
}

impl CaseReferee {
    /// A referee for the cases that `judge` leaves waiting. `play` is needed only for the game `sum`.
    pub(super) fn new(judge: &Judge, game: AnyGame, play: Option<PlayRules>) -> Self {
        Self { game, play, explainer: judge.explainer.clone() }
    }

    /// How many of `cases` to give to one job, and what that job costs.
    pub(super) fn next_job(&self, cases: &[WaitingCase]) -> (usize, Cost) {
        if self.explainer.is_none() {
            let number_count = cases.iter().map(|case| case.counts.cells.len() + 1).sum();
            return (cases.len(), Cost::per_item(number_count, 10, 0));
        }

        let rule_bytes = self.play.as_ref().map_or(0, |play| play.rule.name.len());
        let mut case_count = 0;
        let mut bytes = 0;
        for case in cases {
            case_count += 1;
            bytes += BYTES_PER_EXPLANATION + rule_bytes + MAX_BYTES_PER_COUNT * case.counts.cells.len();
            if bytes >= EXPLAINED_BYTES_PER_JOB {
                break;
            }
        }
        (case_count, self.game.cost(bytes, VerdictOptions::default()))
    }

    /// The answers to `cases`. Each case is entitled to a whole budget. So if the budget runs out, only the first cases
    /// are answered, and the caller must ask again for the rest.
    pub(super) fn answer(&self, cases: &[WaitingCase], resources: &Resources) -> Result<Answers, InputError> {
        if let Some(explainer) = &self.explainer {
            return self.explain(explainer, cases, resources);
        }

        let play = self.play.as_ref().expect("only the game `sum` leaves cases that need no explanation");
        let heaps: Vec<&[u64]> = cases.iter().map(|case| case.counts.cells.as_slice()).collect();
        match winners(&play.rule, play.misere, &heaps, resources) {
            Ok(wins) => Ok(Answers { wins, explanations: Vec::new() }),
            Err((index, error)) => Err(error_in_case(&cases[index], error.into())),
        }
    }

    fn explain(
        &self,
        explainer: &Explainer,
        cases: &[WaitingCase],
        resources: &Resources,
    ) -> Result<Answers, InputError> {
        let rule = self.play.as_ref().map(|play| &play.rule);
        let misere = self.play.as_ref().is_some_and(|play| play.misere);
        let mut wins = Vec::new();
        let mut text = Vec::new();
        for case in cases {
            let position = explainer.position(case, rule, misere);
            let verdict = self.game.case_verdict(position.get().as_bytes(), resources);
            if !wins.is_empty() && resources.budget.check().is_err() {
                break;
            }
            let verdict = verdict.map_err(|error| error_in_case(case, error))?;
            wins.push(verdict.first_wins);
            text.extend(explainer.line(case, &position, &verdict));
        }
        text.shrink_to_fit();
        Ok(Answers { wins, explanations: vec![text] })
    }
}

/// Points an error to the line of its case. The client has sent no JSON, so a pointer would mean nothing.
fn error_in_case(case: &WaitingCase, error: InputError) -> InputError {
    let fault = (error.kind == ErrorKind::TooBig).then_some(FileFault::CaseTooLarge);
    InputError { pointer: None, fault, ..error }.on_line(case.place.last_line)
}
