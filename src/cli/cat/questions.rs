//! `nimcat cat verdict`, `nimcat cat analysis` and the like, which answer each line as the route of that name would.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use serde::Serialize;

use super::parallel::Threads;
use crate::cli::lines::{Line, LineReader};
use crate::cli::progress::Progress;
use crate::cli::replies::{Reply, ReplyPrinter};
use crate::service::DEFAULT_BUDGET_MS;
use crate::service::cat::questions::ANALYSIS;
use crate::service::cat::setup::{self, FromBody};
use crate::service::cat::{AnalysisInput, Question};
use crate::service::problem::Problem;
use crate::wire::cat::analysis::AnalysisFields;
use crate::wire::cat::{DescribesGame, GameBody, MAX_GAME_BODY_BYTES};
use crate::wire::input::InputError;
use crate::wire::output::encode;

#[derive(Args)]
pub(crate) struct QuestionFlags {
    /// A file with one position or record on each line [default: standard input]
    file: Option<PathBuf>,
    /// How long the search for one line may take. There is no upper limit
    #[arg(long, value_name = "MS", default_value_t = DEFAULT_BUDGET_MS)]
    budget_ms: u64,
    #[command(flatten)]
    threads: Threads,
}

impl QuestionFlags {
    pub(super) fn ask<Input, Answer>(&self, question: Question<Input, Answer>) -> Result<(), String>
    where
        Input: FromBody + Send + Sync + 'static,
        Answer: Serialize + Send + 'static,
    {
        self.ask_about_each_line(question, |body| Input::from_body(&Input::Body::read(body)?))
    }

    pub(super) fn analyse(&self, fields: AnalysisFields) -> Result<(), String> {
        self.ask_about_each_line(ANALYSIS, move |body| {
            let game = setup::game(&GameBody::read(body)?)?;
            Ok(AnalysisInput { game, fields: fields.clone() })
        })
    }

    fn ask_about_each_line<Input, Answer>(
        &self,
        question: Question<Input, Answer>,
        read_input: impl Fn(&[u8]) -> Result<Input, InputError> + Send + Sync + 'static,
    ) -> Result<(), String>
    where
        Input: Send + Sync + 'static,
        Answer: Serialize + Send + 'static,
    {
        let time = Duration::from_millis(self.budget_ms);
        let answer = move |line: &Line| -> Result<Vec<u8>, Problem> {
            let input = line.read(&read_input)?;
            Ok(encode(&question.ask_directly(&input, time)?))
        };

        let lines = LineReader::open(self.file.as_deref(), MAX_GAME_BODY_BYTES)?.one_by_one();
        let printer = ReplyPrinter::new(Some(Progress::new("lines", None)));
        self.threads.answer_in_order(lines, move |line| Reply::to_line(line.number, answer(&line)), printer)
    }
}
