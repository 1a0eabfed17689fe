//! `POST /nim/{game}/judge`: a contest input file in, the expected output out.

use std::convert::Infallible;

use axum::body::Body;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use futures_util::stream;

use super::TAG;
use crate::games::nim::Game;
use crate::games::nim::judge::{Contest, Judge, Layout, MAX_CASES};
use crate::http::Shared;
use crate::http::api::Api;
use crate::http::body::{MIB, Pieces};
use crate::http::extract::{Nothing, Query};
use crate::http::operation::Operation;
use crate::http::problem::Problem;
use crate::wire::input::InputError;

const MAX_FILE_BYTES: usize = 512 * MIB;
/// A judge keeps one byte for each case, and nothing else of the file.
const MOST_HELD: usize = MAX_CASES as usize;

pub fn register<G: Game>(api: &mut Api, route: &str, contest: Contest) {
    let case = match contest.layout {
        Layout::List => "n, then n counts",
        Layout::Grid => "the numbers of rows and of columns, then the cells",
    };
    let description = format!(
        "Answers an input file of {} with the expected output, byte for byte. The file is a count of cases, then \
         for each case {case}. Any white space separates numbers. It is read as a stream, up to 512 MiB and \
         1,000,000 cases. With curl use `--data-binary @file`, because `-d` strips line ends.",
        contest.problem
    );
    let mut example = contest.judge(G::WORDS);
    let output = example.feed(contest.example.as_bytes()).and_then(|()| example.finish());
    let output: Vec<u8> = output.expect("a contest's example is valid").flatten().collect();
    let summary = format!("{}: judge a file", G::TITLE);
    let operation = Operation::new(TAG, &format!("judge_{}", G::NAME), &summary, &description)
        .text_body(contest.example)
        .text_reply("text/plain", "One line for each case.", &String::from_utf8_lossy(&output));
    api.post(
        route,
        async move |State(services): State<Shared>, _: Query<Nothing>, body: Pieces| {
            judge(services, contest.judge(G::WORDS), body).await
        },
        operation,
    );
}

async fn judge(services: Shared, mut judge: Judge, mut pieces: Pieces) -> Result<Response, Problem> {
    let (mut has_line_end, mut first_byte) = (false, None);
    let outcome = loop {
        let Some(piece) = pieces.next(MAX_FILE_BYTES).await? else { break judge.finish() };
        pieces.room.hold(pieces.received.min(MOST_HELD))?;
        if first_byte.is_none() && piece.starts_with(b"--") {
            let detail =
                "This is a form upload, as from `curl -F`. Send the bare file: `--data-binary @file`.";
            return Err(InputError::invalid(detail).on_line(1).into());
        }
        first_byte = first_byte.or(piece.first().copied());
        has_line_end = has_line_end || piece.contains(&b'\n') || piece.contains(&b'\r');
        let fed;
        (fed, judge) = services.in_proportion(piece.len(), move || (judge.feed(&piece), judge)).await?;
        if let Err(error) = fed {
            break Err(error);
        }
    };
    let stripped = !has_line_end && first_byte.is_some_and(|byte| byte != b'{');
    let output = outcome.map_err(|error| if stripped { suggest_data_binary(error) } else { error })?;
    let room = pieces.room;
    let body = Body::from_stream(stream::iter(output.map(move |piece| {
        let _held_until_sent = &room;
        Ok::<_, Infallible>(piece)
    })));
    Ok(([(CONTENT_TYPE, "text/plain; charset=utf-8")], body).into_response())
}

fn suggest_data_binary(mut error: InputError) -> InputError {
    error.detail += " The body has no line ends: `curl -d @file` strips them, so use `--data-binary @file`.";
    error
}
