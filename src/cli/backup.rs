//! `nimcat backup`, for a container that has no sqlite3.

use std::path::Path;

use super::flags::Flags;
use crate::service::sessions::{StoreAddress, back_up};

pub fn run(flags: &Flags, copy: &Path) -> Result<(), String> {
    match flags.store()? {
        StoreAddress::Sqlite(path) => back_up(&path, copy),
        _ => Err("only a SQLite store can be copied. Name it with --store sqlite:PATH.".to_owned()),
    }
}
