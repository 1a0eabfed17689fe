//! A session as JSON, for a store outside the process.
//!
//! Every release reads all earlier formats, writes only the newest, and refuses a later one. To change the format, edit
//! the types in `format.rs`, add a step to `migrations.rs`, and add a fixture to `tests/data`.

mod format;
mod migrations;
mod read;
mod write;

use std::error::Error;

use format::StoredSession;
use migrations::LATEST_FORMAT;
use serde::Deserialize;
use serde_json::Value;

use super::{Outage, Session, StoreError};

/// The one field that every format has.
#[derive(Deserialize)]
struct FormatNumber {
    format: u32,
}

pub fn encode(session: &Session) -> Vec<u8> {
    serde_json::to_vec(&write::session(session)).expect("a session is plain data")
}

pub fn decode(bytes: &[u8]) -> Result<Session, StoreError> {
    let FormatNumber { format } = serde_json::from_slice(bytes).map_err(damaged)?;
    if format > LATEST_FORMAT {
        return Err(StoreError::Unavailable(Outage::LaterFormat(format)));
    }

    let stored = parse(bytes, format).map_err(damaged)?;
    read::session(stored).map_err(damaged)
}

fn parse(bytes: &[u8], format: u32) -> Result<StoredSession, Box<dyn Error>> {
    if format == LATEST_FORMAT {
        return Ok(serde_json::from_slice(bytes)?);
    }

    let mut fields = serde_json::from_slice(bytes)?;
    migrations::migrate(&mut fields, format)?;
    Ok(serde_json::from_value(Value::Object(fields))?)
}

fn damaged(cause: impl ToString) -> StoreError {
    StoreError::Damaged(cause.to_string())
}
