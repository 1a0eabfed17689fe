//! A session as JSON, for a store outside the process. It is checked against the rules on the way back in.
//!
//! Every release must read every earlier format, and refuses a later one. To change the format, give the new one the
//! next number, keep a reader for the old ones in [`decode`], and add a fixture to `tests/data`.

mod format;
mod read;
mod write;

use std::error::Error;

use format::StoredSession;
use serde::Deserialize;

use super::{Outage, Session, StoreError};

/// The format of a session without keys, which every release can serve.
const PLAIN: u32 = 1;
/// It adds `access`, and `seat` to a receipt. A release that knows no keys must refuse it, or it would let anyone play.
const KEYED: u32 = 2;

pub fn encode(session: &Session) -> Vec<u8> {
    let format = if session.is_keyed() { KEYED } else { PLAIN };
    serde_json::to_vec(&write::session(session, format)).expect("a session is plain data")
}

pub fn decode(bytes: &[u8]) -> Result<Session, StoreError> {
    #[derive(Deserialize)]
    struct Label {
        format: u32,
    }

    let damaged = |error: Box<dyn Error>| StoreError::Damaged(error.to_string());
    match serde_json::from_slice::<Label>(bytes).map_err(|error| damaged(error.into()))?.format {
        PLAIN | KEYED => rebuild(bytes).map_err(damaged),
        other => Err(StoreError::Unavailable(Outage::LaterFormat(other))),
    }
}

fn rebuild(bytes: &[u8]) -> Result<Session, Box<dyn Error>> {
    let stored: StoredSession = serde_json::from_slice(bytes)?;
    if stored.access.is_some() != (stored.format == KEYED) {
        return Err("its keys do not fit its format".into());
    }
    read::session(stored)
}
