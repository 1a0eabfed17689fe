//! `POST /nim/{game}/judge`, which takes the input file of a contest problem, and answers with its expected output.

use std::convert::Infallible;

use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use serde::Deserialize;
use utoipa::IntoParams;

use super::verdict::{MAX_BODY_BYTES, TAG};
use crate::games::nim::values::{Resources, Rule};
use crate::http::api::Api;
use crate::http::body::{BodyReader, MIB};
use crate::http::budget::{Millis, budget_or_default};
use crate::http::extract::{NoFields, Query, Switch};
use crate::http::operation::Operation;
use crate::http::state::AppState;
use crate::service::nim::{self, FileJudge, PlayRules, judge_file};
use crate::service::problem::{Problem, ProblemCode};
use crate::service::{DEFAULT_BUDGET, ServiceError};
use crate::wire::input::InputError;
use crate::wire::nim::GameInfo;
use crate::wire::nim::contest::{CaseLayout, Contest, Judge};

const MAX_FILE_BYTES: usize = 512 * MIB;

#[derive(Deserialize, IntoParams)]
struct SumJudgeParams {
    /// The rule of every heap. A case has up to 1,000,000 heaps.
    #[param(inline, example = "bash:3")]
    rule: Rule,
    /// Whoever moves last loses.
    #[param(value_type = Option<bool>, default = false)]
    misere: Option<Switch>,
    // `takes_budget` describes this parameter in the spec.
    #[param(ignore)]
    budget_ms: Option<Millis>,
}

impl From<SumJudgeParams> for PlayRules {
    fn from(SumJudgeParams { rule, misere, budget_ms }: SumJudgeParams) -> Self {
        Self { rule, misere: misere == Some(Switch::On), time: budget_or_default(budget_ms) }
    }
}

pub(crate) fn register(api: &mut Api, game: &GameInfo, contest: Contest) {
    let words = game.words;
    let operation = describe(game, contest);
    let takes_rule = contest.rule.is_some();
    if takes_rule {
        let handler = async move |State(state): State<AppState>,
                                  Query(params): Query<SumJudgeParams>,
                                  body: BodyReader| {
            judge_upload(state, contest.judge(words), Some(params.into()), body).await
        };
        api.post(&game.judge_route(), handler, operation.query::<SumJudgeParams>().takes_budget());
    } else {
        let handler = async move |State(state): State<AppState>, _: Query<NoFields>, body: BodyReader| {
            judge_upload(state, contest.judge(words), None, body).await
        };
        api.post(&game.judge_route(), handler, operation);
    }
}

fn describe(game: &GameInfo, contest: Contest) -> Operation {
    let summary = format!("{}: judge a file", game.title);
    let case = match contest.layout {
        CaseLayout::List => "n, then n counts",
        CaseLayout::Grid => "the numbers of rows and of columns, then the cells",
    };
    let description = format!(
        "Answers an input file of {} with the expected output, byte for byte. The file is a count of cases, then \
         for each case {case}. Any white space separates numbers. The file is read as a stream, up to 512 MiB and \
         1,000,000 cases. With curl use `--data-binary @file`, because `-d` strips line ends. A file of up to \
         32 MiB may also come as one JSON string, as some generated clients send it.",
        contest.problem
    );
    Operation::new(TAG, &format!("judge_{}", game.name), &summary, &description)
        .text_body(contest.example)
        .errors(&[ProblemCode::MalformedJson])
        .text_reply("text/plain", "One line for each case.", &example_output(game, contest))
}

async fn judge_upload(
    state: AppState,
    judge: Judge,
    play: Option<PlayRules>,
    mut body: BodyReader,
) -> Result<Response, Problem> {
    let mut judge = FileJudge::new(&state.services, &body.caller, judge, play);
    let mut curl_mistakes = CurlMistakes::default();
    while let Some(mut piece) = body.next(MAX_FILE_BYTES).await? {
        let is_first_piece = curl_mistakes.first_byte.is_none();
        if is_first_piece && piece.starts_with(b"\"") {
            piece = unquote(&state, piece, &mut body).await?;
        }
        curl_mistakes.inspect(&piece)?;
        judge = judge.feed(&piece).await.map_err(|error| curl_mistakes.add_advice(error))?;
    }

    let output = judge.finish().await.map_err(|error| curl_mistakes.add_advice(error))?;
    let body = Body::from_stream(stream::iter(output.map(Ok::<_, Infallible>)));
    Ok(([(CONTENT_TYPE, "text/plain; charset=utf-8")], body).into_response())
}

/// The real output for the contest's example file.
fn example_output(game: &GameInfo, contest: Contest) -> String {
    let play = contest.rule.map(|rule| PlayRules {
        rule: rule.parse().expect("a contest's rule is valid"),
        misere: false,
        time: DEFAULT_BUDGET,
    });
    // The first call of `read` hands over the whole file. The second gives an empty piece, which marks the end.
    let mut file = contest.example.as_bytes().to_vec();
    let read = |piece: &mut Vec<u8>| {
        *piece = std::mem::take(&mut file);
        Ok::<_, InputError>(())
    };
    let pieces = judge_file(contest.judge(game.words), play.as_ref(), Resources::default, read)
        .expect("a contest's example is valid");
    String::from_utf8(pieces.flatten().collect()).expect("the output is text")
}

/// Reads a body that is one JSON string, and returns the file inside it. `first` is the piece that was read already.
async fn unquote(state: &AppState, first: Bytes, body: &mut BodyReader) -> Result<Bytes, Problem> {
    let mut json = first.to_vec();
    body.read_rest(MAX_BODY_BYTES, &mut json).await?;
    let file = nim::unquote(&state.services, &body.caller, json).await?;
    Ok(file)
}

/// A detector for the two ways in which curl can spoil a file: `-F` wraps the file in a form, and `-d` strips its line
/// ends.
#[derive(Default)]
struct CurlMistakes {
    first_byte: Option<u8>,
    has_line_end: bool,
}

impl CurlMistakes {
    /// Looks at the next piece of the body, and refuses a form.
    fn inspect(&mut self, piece: &[u8]) -> Result<(), InputError> {
        if self.first_byte.is_none() {
            if piece.starts_with(b"--") {
                let detail =
                    "This is a form upload, as from `curl -F`. Send the bare file: `--data-binary @file`.";
                return Err(InputError::invalid(detail).on_line(1));
            }
            self.first_byte = piece.first().copied();
        }
        if !self.has_line_end {
            self.has_line_end = piece.contains(&b'\n') || piece.contains(&b'\r');
        }
        Ok(())
    }

    /// Adds advice to an error in the input, if the file seems to have lost its line ends.
    fn add_advice(&self, mut error: ServiceError) -> ServiceError {
        // A JSON body has no line ends either, but that is another mistake, with its own message.
        let is_stripped = !self.has_line_end && self.first_byte.is_some_and(|byte| byte != b'{');
        if is_stripped && let ServiceError::Input(InputError { detail, .. }) = &mut error {
            *detail +=
                " The body has no line ends: `curl -d @file` strips them, so use `--data-binary @file`.";
        }
        error
    }
}
