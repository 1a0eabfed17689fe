//! The files that a match saves. A game's lines are written together, so an interrupted match leaves whole games.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;

use super::referee::PlayedGame;
use crate::cli::streams::{Halt, STANDARD_STREAM};
use crate::service::sessions::{SessionOptions, views};
use crate::wire::cat::matches::Blunder;
use crate::wire::cat::{Ending, EndingStatus, PlayAs, PositionView, Record};
use crate::wire::output::encode;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(super) struct FileFlags {
    /// Save each game's record. A forfeit is saved as a resignation
    #[arg(long, value_name = "FILE")]
    records: Option<PathBuf>,
    /// Save each position in which a move was made
    #[arg(long, value_name = "FILE")]
    positions: Option<PathBuf>,
    /// Save each move that gave away a proved win, with its position and a better move
    #[arg(long, value_name = "FILE")]
    blunders: Option<PathBuf>,
}

/// Gives the lines that a file holds for the game with this number.
type LinesOfGame = fn(u64, &PlayedGame) -> Vec<u8>;

impl FileFlags {
    /// The files that were asked for.
    fn files(&self) -> impl Iterator<Item = (&Path, LinesOfGame)> {
        let all: [(&Option<PathBuf>, LinesOfGame); 3] = [
            (&self.records, record_line),
            (&self.positions, position_lines),
            (&self.blunders, blunder_lines),
        ];
        all.into_iter().filter_map(|(path, lines_of_game)| Some((path.as_deref()?, lines_of_game)))
    }

    pub(super) fn uses_standard_output(&self) -> bool {
        self.files().any(|(path, _)| path == STANDARD_STREAM)
    }

    /// Refuses to write over the file of `boards`, or to write twice to one file.
    pub(super) fn check_names(&self, boards: Option<&Path>) -> Result<(), String> {
        let input = boards.filter(|&path| path != STANDARD_STREAM);
        let paths = self.files().map(|(path, _)| path).chain(input).filter(|path| !is_pipe_or_device(path));
        let identity = |path: &&Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        match paths.duplicates_by(identity).next() {
            Some(path) => {
                Err(format!("{} is named twice. Give each flag a file of its own.", path.display()))
            }
            None => Ok(()),
        }
    }

    /// Opens the files. They keep what they hold until the first game is saved, in case the match cannot start.
    pub(super) fn open(&self) -> Result<MatchFiles, String> {
        let mut files = Vec::new();
        for (path, lines_of_game) in self.files() {
            let file = if path == STANDARD_STREAM {
                None
            } else {
                let opened = File::options().write(true).create(true).truncate(false).open(path);
                Some(opened.map_err(|error| cannot_write(path, &error))?)
            };
            files.push(MatchFile { path: path.to_owned(), file, lines_of_game });
        }
        Ok(MatchFiles(files))
    }
}

pub(super) struct MatchFiles(Vec<MatchFile>);

struct MatchFile {
    path: PathBuf,
    /// `None` stands for standard output.
    file: Option<File>,
    lines_of_game: LinesOfGame,
}

impl MatchFiles {
    pub(super) fn save(&mut self, number: u64, played: &PlayedGame) -> Result<(), Halt> {
        // A closed pipe ends the match quietly only if that cuts no other file short.
        let has_one_file = self.0.len() == 1;
        for file in &mut self.0 {
            match file.save(number, played) {
                Ok(()) => {}
                Err(error) if error.kind() == ErrorKind::BrokenPipe && has_one_file => {
                    return Err(Halt::PipeClosed);
                }
                Err(error) => return Err(Halt::Failed(cannot_write(&file.path, &error))),
            }
        }
        Ok(())
    }
}

impl MatchFile {
    fn save(&mut self, number: u64, played: &PlayedGame) -> io::Result<()> {
        let lines = (self.lines_of_game)(number, played);
        let Some(file) = &mut self.file else { return io::stdout().write_all(&lines) };
        if number == 1 && !is_pipe_or_device(&self.path) {
            file.set_len(0)?;
        }
        file.write_all(&lines)
    }
}

fn is_pipe_or_device(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

fn cannot_write(path: &Path, error: &io::Error) -> String {
    format!("cannot write {}: {error}", path.display())
}

fn record_line(_: u64, played: &PlayedGame) -> Vec<u8> {
    // Neither side of the game was a server's.
    let options =
        SessionOptions { play_as: PlayAs::Both, opponent: None, seed: played.seed, deal: None, clock: None };
    let ending =
        played.forfeit.is_some().then_some(Ending { status: EndingStatus::Resigned, winner: played.winner });
    encode(&Record { ending, ..views::game_record(&played.game, &options) })
}

fn position_lines(_: u64, played: &PlayedGame) -> Vec<u8> {
    let mut positions = played.game.positions();
    // No move was made in the last position.
    positions.pop();
    positions.iter().flat_map(|position| encode(&PositionView::from(position))).collect()
}

fn blunder_lines(number: u64, played: &PlayedGame) -> Vec<u8> {
    let mut lines = Vec::new();
    for (position, reviewed) in played.game.positions().iter().zip(&played.review.moves) {
        if reviewed.mistake == Some(true) {
            lines.extend(encode(&Blunder {
                game: number,
                side: reviewed.played.side,
                position: position.into(),
                played: reviewed.played.cell(),
                better: reviewed.better,
            }));
        }
    }
    lines
}
