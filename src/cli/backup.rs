//! `nimcat backup` and `nimcat restore`. The file `-` is standard output or input.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::flags::Flags;
use super::streams::print;
use crate::service::sessions::{self, RestoreSource, Restored, StoreAddress};
use crate::wire::input::text::counted;

pub fn back_up(flags: &Flags, copy: &Path) -> Result<(), String> {
    let store = sqlite_file(flags)?;
    if copy != "-" {
        return sessions::back_up(&store, copy);
    }
    if io::stdout().is_terminal() {
        return Err(
            "a terminal would spoil the copy. Send it to a file with >, and give `docker exec` no -t."
                .to_owned(),
        );
    }
    sessions::back_up_to_stream(&store, &mut io::stdout().lock())
}

pub fn restore(flags: &Flags, copy: &Path) -> Result<(), String> {
    let store = sqlite_file(flags)?;
    let source =
        if copy == "-" { RestoreSource::Stream(&mut io::stdin().lock()) } else { RestoreSource::File(copy) };
    let Restored { games, replaced } = sessions::restore(&store, source, flags.session_ttl.into())?;
    let games = counted(games as u64, "game");
    let restored =
        format!("Restored {games} to {}, each with {} to live.\n", store.display(), flags.session_ttl);
    let kept = replaced.map(|path| format!("The file that it replaced is now {}.\n", path.display()));
    print([restored, kept.unwrap_or_default()])
}

fn sqlite_file(flags: &Flags) -> Result<PathBuf, String> {
    match flags.store()? {
        StoreAddress::Sqlite(path) => Ok(path),
        _ => {
            Err("only a SQLite store can be copied or restored. Name it with --store sqlite:PATH.".to_owned())
        }
    }
}
