//! `POST /nim/{game}/judge`, which takes the input file of a contest problem, and answers with its expected output.

use std::convert::Infallible;

use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use serde::de::DeserializeOwned;

use super::batch::NDJSON;
use super::curl_mistakes::CurlMistakes;
use super::judge_params::{JudgeParams, JudgeQuery, PerCaseParam, SumJudgeParams};
use super::verdict::{MAX_BODY_BYTES, TAG};
use crate::games::nim::values::Resources;
use crate::http::api::Api;
use crate::http::body::{BodyReader, MIB};
use crate::http::extract::Query;
use crate::http::operation::Operation;
use crate::http::state::AppState;
use crate::service::DEFAULT_BUDGET;
use crate::service::nim::{self, AnyGame, FileJudge, PlayRules, judge_file};
use crate::service::problem::{Problem, ProblemCode};
use crate::wire::input::InputError;
use crate::wire::input::text::counted;
use crate::wire::nim::GameInfo;
use crate::wire::nim::contest::{CaseShape, CasesEnd, Contest, Judge, JudgeOptions};

const MAX_FILE_BYTES: usize = 512 * MIB;

/// A game that has a judge.
#[derive(Clone, Copy)]
struct JudgedGame {
    game: AnyGame,
    contest: Contest,
    words: [&'static str; 2],
}

pub(crate) fn register(api: &mut Api, info: &GameInfo, contest: Contest, game: AnyGame) {
    let judged = JudgedGame { game, contest, words: info.words };
    let operation = describe(info, judged);
    if contest.rule.is_some() {
        add_route::<SumJudgeParams>(api, &info.judge_route(), judged, operation);
    } else {
        add_route::<JudgeParams>(api, &info.judge_route(), judged, operation);
    }
}

/// Adds the route of `judged`, with a query of type `Params`.
fn add_route<Params>(api: &mut Api, route: &str, judged: JudgedGame, operation: Operation)
where
    Params: DeserializeOwned + Into<JudgeQuery> + Send + 'static,
{
    let handler =
        async move |State(state): State<AppState>, Query(params): Query<Params>, body: BodyReader| {
            judge_upload(state, judged, params.into(), body).await
        };
    api.post(route, handler, operation);
}

fn describe(info: &GameInfo, judged: JudgedGame) -> Operation {
    let contest = judged.contest;
    let summary = format!("{}: judge a file", info.title);
    let case = match contest.shape {
        CaseShape::List => "n, then n counts".to_owned(),
        CaseShape::Grid => "the numbers of rows and of columns, then the cells".to_owned(),
        CaseShape::Fixed(count) => counted(count, "heap"),
    };
    let description = format!(
        "Answers an input file of {} with the expected output, byte for byte. By default the file is a count of cases, \
         then for each case {case}. Any white space separates numbers. The file is read as a stream, up to 512 MiB and \
         1,000,000 cases. With curl use `--data-binary @file`, because `-d` strips line ends. A file of up to \
         32 MiB may also come as one JSON string, as some generated clients send it.",
        contest.problem
    );
    let explained = JudgeOptions { explain: true, ..JudgeOptions::default() };
    let mut operation = Operation::new(TAG, &format!("judge_{}", info.name), &summary, &description)
        .text_body(contest.example)
        .errors(&[ProblemCode::MalformedJson])
        .text_reply("text/plain", "One line for each case.", &example_output(judged, JudgeOptions::default()))
        .other_text_reply(NDJSON, &example_output(judged, explained));

    if contest.rule.is_some() {
        operation = operation.query::<SumJudgeParams>().takes_budget();
    }
    if contest.shape == CaseShape::List {
        operation = operation.query::<PerCaseParam>();
    }
    operation.query::<JudgeParams>()
}

async fn judge_upload(
    state: AppState,
    judged: JudgedGame,
    JudgeQuery { options, play }: JudgeQuery,
    mut body: BodyReader,
) -> Result<Response, Problem> {
    let media_type = if options.explain { NDJSON } else { "text/plain; charset=utf-8" };
    let judge = Judge::new(judged.contest, judged.words, options)?;
    let has_count_of_cases = judge.layout.end == CasesEnd::AsAnnounced;

    let mut judge = FileJudge::new(&state.services, &body.caller, judge, judged.game, play);
    let mut curl_mistakes = CurlMistakes::default();
    while let Some(mut piece) = body.next(MAX_FILE_BYTES).await? {
        let is_first_piece = curl_mistakes.first_byte.is_none();
        if is_first_piece && piece.starts_with(b"\"") {
            piece = unquote(&state, piece, &mut body).await?;
        }
        curl_mistakes.inspect(&piece)?;
        judge = judge.feed(&piece).await.map_err(|error| curl_mistakes.add_advice(error))?;
    }
    if !has_count_of_cases {
        curl_mistakes.require_line_end().map_err(|error| curl_mistakes.add_advice(error.into()))?;
    }

    let output = judge.finish().await.map_err(|error| curl_mistakes.add_advice(error))?;
    let body = Body::from_stream(stream::iter(output.map(Ok::<_, Infallible>)));
    Ok(([(CONTENT_TYPE, media_type)], body).into_response())
}

/// The real output for the contest's example file.
fn example_output(JudgedGame { game, contest, words }: JudgedGame, options: JudgeOptions) -> String {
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
    let judge = Judge::new(contest, words, options).expect("the usual layout fits its game");
    let pieces =
        judge_file(judge, game, play, Resources::default, read).expect("a contest's example is valid");
    String::from_utf8(pieces.flatten().collect()).expect("the output is text")
}

/// Reads a body that is one JSON string, and returns the file inside it. `first` is the piece that was read already.
async fn unquote(state: &AppState, first: Bytes, body: &mut BodyReader) -> Result<Bytes, Problem> {
    let mut json = first.to_vec();
    body.read_rest(MAX_BODY_BYTES, &mut json).await?;
    let file = nim::unquote(&state.services, &body.caller, json).await?;
    Ok(file)
}
