//! The query of `POST /nim/{game}/judge`.

use serde::Deserialize;
use utoipa::IntoParams;

use crate::games::nim::values::Rule;
use crate::http::budget::{Millis, budget_or_default};
use crate::http::extract::Switch;
use crate::service::nim::PlayRules;
use crate::wire::input::Whole;
use crate::wire::nim::contest::{JudgeOptions, LayoutOptions, MAX_PER_CASE, Prefix, Words};

/// A query that has been read: the form of the file and its output, and the rules if the game is `sum`.
pub(super) struct JudgeQuery {
    pub options: JudgeOptions,
    pub play: Option<PlayRules>,
}

#[derive(Deserialize, IntoParams)]
pub(super) struct JudgeParams {
    // `PerCaseParam` describes this parameter in the spec, for the games that have a use for it.
    #[param(ignore)]
    per_case: Option<Whole<MAX_PER_CASE>>,
    /// With `false`, the file does not start with a count of cases. It must then have a line end.
    #[param(value_type = Option<bool>)]
    counted: Option<Switch>,
    /// The file has no count of cases. It ends with a case whose size is 0 or, where cases give no size, whose numbers
    /// are all 0.
    #[param(value_type = Option<bool>, default = false)]
    until_zero: Option<Switch>,
    /// What to print if the player to move wins, then a comma, and what to print otherwise, as in `Yes,No`. The lines
    /// then have no prefix, unless `prefix` gives one.
    #[param(value_type = Option<String>)]
    words: Option<Words>,
    /// What each line starts with. The default is that of the game's contest problem.
    #[param(inline)]
    prefix: Option<Prefix>,
    /// Makes each line JSON, with the `case`'s number, the `line` on which it starts, its `position` as a request body,
    /// the `answer` without its prefix, the `best_move` and the `explanation`.
    #[param(value_type = Option<bool>, default = false)]
    explain: Option<Switch>,
}

#[derive(IntoParams)]
#[expect(dead_code, reason = "it only describes a field of `JudgeParams` in the spec")]
pub(super) struct PerCaseParam {
    /// Each case is this many heaps, with no size before them.
    #[param(minimum = 1, maximum = 1000000)]
    per_case: Option<u32>,
}

/// The rules of the game `sum`, and the fields of [`JudgeParams`], which describes them in the spec.
#[derive(Deserialize, IntoParams)]
pub(super) struct SumJudgeParams {
    /// The rule of every heap. A case has up to 1,000,000 heaps.
    #[param(inline, example = "bash:3")]
    rule: Rule,
    /// Whoever moves last loses.
    #[param(value_type = Option<bool>, default = false)]
    misere: Option<Switch>,
    // `takes_budget` describes this parameter in the spec.
    #[param(ignore)]
    budget_ms: Option<Millis>,
    #[param(ignore)]
    per_case: Option<Whole<MAX_PER_CASE>>,
    #[param(ignore)]
    counted: Option<Switch>,
    #[param(ignore)]
    until_zero: Option<Switch>,
    #[param(ignore)]
    words: Option<Words>,
    #[param(ignore)]
    prefix: Option<Prefix>,
    #[param(ignore)]
    explain: Option<Switch>,
}

impl From<JudgeParams> for JudgeQuery {
    fn from(JudgeParams { per_case, counted, until_zero, words, prefix, explain }: JudgeParams) -> Self {
        let layout = LayoutOptions {
            per_case: per_case.map(|Whole(count)| count),
            counted: counted.map(|counted| counted == Switch::On),
            until_zero: until_zero == Some(Switch::On),
        };
        let options = JudgeOptions { layout, words, prefix, explain: explain == Some(Switch::On) };
        Self { options, play: None }
    }
}

impl From<SumJudgeParams> for JudgeQuery {
    fn from(params: SumJudgeParams) -> Self {
        let SumJudgeParams { rule, misere, budget_ms, per_case, counted, until_zero, words, prefix, explain } =
            params;
        let play = PlayRules { rule, misere: misere == Some(Switch::On), time: budget_or_default(budget_ms) };
        let query = Self::from(JudgeParams { per_case, counted, until_zero, words, prefix, explain });
        Self { play: Some(play), ..query }
    }
}
