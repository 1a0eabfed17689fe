//! `nimcat judge`, which answers as the route of that name does.

use super::game::GameAndFile;
use crate::cli::streams::{InputFile, print};
use crate::service::nim::{PlayRules, judge_file};
use crate::wire::input::InputError;

/// How much of a contest file is read at a time. It is small enough to stay in the processor's cache.
const PIECE_BYTES: usize = 64 << 10;

pub(crate) fn judge(source: &GameAndFile) -> Result<(), String> {
    let (info, _) = source.game("judge", |info| info.contest.is_some())?;
    let contest = info.contest.expect("only games with a contest were offered");
    // A contest has a rule only if its game needs one. The user must still choose, so that rule is only an example.
    if let Some(example) = contest.rule
        && source.rule.is_none()
    {
        return Err(format!("give the rule of the heaps, such as --rule {example}."));
    }
    let time = source.budget_time();
    let play = source.rule.clone().map(|rule| PlayRules { rule, misere: source.misere, time });

    let mut input = InputFile::open(source.file.as_deref())?;
    let read = |piece: &mut Vec<u8>| input.read_piece(PIECE_BYTES, piece).map_err(InputError::invalid);
    match judge_file(contest.judge(info.words), play.as_ref(), source.resource_factory(), read) {
        Ok(output) => print(output),
        Err(InputError { detail, line: Some(line), .. }) => Err(format!("line {line}: {detail}")),
        Err(InputError { detail, line: None, .. }) => Err(detail),
    }
}
