//! Bringing a session that an earlier release stored up to the newest format.

use serde_json::{Map, Value, json};

use crate::service::sessions::Timestamp;
use crate::service::sessions::idempotency::IdempotencyHash;

/// The fields of a stored session's JSON object.
type SessionFields = Map<String, Value>;

/// Takes a session from one format to the next. An error says how the session is damaged.
type Migration = fn(&mut SessionFields) -> Result<(), &'static str>;

const FIRST_FORMAT: u32 = 1;
const MIGRATIONS: [Migration; 2] = [from_1_to_2, from_2_to_3];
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

/// Format 3 added times, clocks, endings, invitations and rematches, none of which an earlier session has. It also put
/// `version` and `expires_at` into `state`, and replaced each receipt's `key` with a hash.
fn from_2_to_3(session: &mut SessionFields) -> Result<(), &'static str> {
    gather_state(session)?;
    let receipts = session.get_mut("receipts").and_then(Value::as_array_mut).ok_or("it has no receipts")?;
    for receipt in receipts {
        let receipt = receipt.as_object_mut().ok_or("a receipt is not an object")?;
        gather_state(receipt)?;

        let key = receipt.remove("key").unwrap_or_default();
        let key_hash = IdempotencyHash::of(key.as_str().ok_or("a receipt has no key")?);
        receipt.insert("key_hash".to_owned(), hex::encode(key_hash.0).into());
    }
    Ok(())
}

/// Moves `version` and `expires_at` into `state`. Format 2 has the expiry in RFC 3339.
fn gather_state(fields: &mut Map<String, Value>) -> Result<(), &'static str> {
    let version = fields.remove("version");
    let expiry = fields.remove("expires_at").unwrap_or_default();
    let expiry = expiry.as_str().ok_or("an expiry is missing")?;
    let expiry = humantime::parse_rfc3339(expiry).map_err(|_| "an expiry is not a time")?;

    let state = json!({"version": version, "expires_at": Timestamp::from(expiry).millis()});
    fields.insert("state".to_owned(), state);
    Ok(())
}
