//! `nimcat backup` and `nimcat restore`. Both work on the SQLite store that `--store` names.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::flags::Flags;
use super::streams::{STANDARD_STREAM, print};
use crate::service::sessions::{self, RestoreSource, Restored, StoreAddress};
use crate::wire::input::text::counted;

pub(crate) fn back_up(flags: &Flags, copy: &Path) -> Result<(), String> {
    let store = sqlite_file(flags)?;
    if copy != STANDARD_STREAM {
        return sessions::back_up(&store, copy);
    }

    if io::stdout().is_terminal() {
        let advice =
            "a terminal would spoil the copy. Send it to a file with >, and give `docker exec` no -t.";
        return Err(advice.to_owned());
    }
    sessions::back_up_to_stream(&store, &mut io::stdout().lock())
}

pub(crate) fn restore(flags: &Flags, copy: &Path) -> Result<(), String> {
    let store = sqlite_file(flags)?;
    let source = if copy == STANDARD_STREAM {
        RestoreSource::Stream(&mut io::stdin().lock())
    } else {
        RestoreSource::File(copy)
    };
    let ttl = flags.session_ttl;
    let Restored { games, replaced } = sessions::restore(&store, source, ttl.into())?;

    let games = counted(games as u64, "game");
    let mut report = format!("Restored {games} to {}, each with {ttl} to live.\n", store.display());
    if let Some(replaced) = replaced {
        report += &format!("The file that it replaced is now {}.\n", replaced.display());
    }
    print([report])
}

fn sqlite_file(flags: &Flags) -> Result<PathBuf, String> {
    match flags.store()? {
        StoreAddress::Sqlite(path) => Ok(path),
        _ => {
            Err("only a SQLite store can be copied or restored. Name it with --store sqlite:PATH.".to_owned())
        }
    }
}
