//! Bringing a session that an earlier release stored up to the newest format.

use serde_json::{Map, Value};

/// The fields of a stored session's JSON object.
type SessionFields = Map<String, Value>;

/// Takes a session from one format to the next. An error says how the session is damaged.
type Migration = fn(&mut SessionFields) -> Result<(), &'static str>;

const FIRST_FORMAT: u32 = 1;
const MIGRATIONS: [Migration; 1] = [from_1_to_2];
pub(crate) const LATEST_FORMAT: u32 = FIRST_FORMAT + MIGRATIONS.len() as u32;

/// Runs every migration from `format` on, in order.
pub(crate) fn migrate(session: &mut SessionFields, format: u32) -> Result<(), &'static str> {
    let already_run = format.checked_sub(FIRST_FORMAT).ok_or("no release has written its format")?;
    for migration in &MIGRATIONS[already_run as usize..] {
        migration(session)?;
    }
    session.insert("format".to_owned(), LATEST_FORMAT.into());
    Ok(())
}

/// Format 2 added keys: `access` in the session, and an optional `seat` in each receipt.
fn from_1_to_2(session: &mut SessionFields) -> Result<(), &'static str> {
    let access = session.entry("access").or_insert(Value::Null);
    if !access.is_null() {
        return Err("it has keys, which format 1 cannot hold");
    }
    Ok(())
}
