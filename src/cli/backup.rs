//! `nimcat backup`. The file `-` is standard output.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::flags::Flags;
use crate::service::sessions::{self, StoreAddress};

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

fn sqlite_file(flags: &Flags) -> Result<PathBuf, String> {
    match flags.store()? {
        StoreAddress::Sqlite(path) => Ok(path),
        _ => Err("only a SQLite store can be copied. Name it with --store sqlite:PATH.".to_owned()),
    }
}
