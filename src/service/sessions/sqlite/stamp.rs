//! The stamp: a random mark that ties a file to its log.
//!
//! SQLite applies a log to whatever file has the matching name, and the result is garbage if the log was written for
//! another file. So the first write after each checkpoint gives the database a new stamp, which also names the one
//! before. The file itself must then have one of the two: the earlier stamp until the next checkpoint, and the new
//! stamp after it.
//!
//! The stamp is stored as the text of a view. That puts it in the schema, which is easy to read straight from the file.
//! Such a read bypasses SQLite, and so shows the file's own stamp and not the log's.

use rusqlite::{Connection, Result};
use uuid::Uuid;

use super::file_format::SchemaPages;

#[derive(Clone, Copy)]
pub(crate) struct Stamp {
    latest: Uuid,
    /// The `latest` of the stamp before this one. It is nil in a database's first stamp.
    earlier: Uuid,
}

impl Stamp {
    /// The database's stamp, if it has one.
    pub(crate) fn read(database: &Connection) -> Result<Option<Self>> {
        let has_stamp = database.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'stamp'")?.exists([])?;
        if !has_stamp {
            return Ok(None);
        }
        database.query_row("SELECT latest, earlier FROM stamp", [], |row| {
            Ok(Some(Self { latest: Uuid::from_bytes(row.get(0)?), earlier: Uuid::from_bytes(row.get(1)?) }))
        })
    }

    /// Gives the database a new stamp, in place of `previous`.
    pub(crate) fn write(database: &Connection, previous: Option<Self>) -> Result<Self> {
        let latest = Uuid::new_v4();
        let earlier = previous.map_or(Uuid::nil(), |previous| previous.latest);

        Self::remove(database)?;
        let latest_column = latest_column(latest);
        let earlier_column = format!("x'{}' AS earlier", earlier.simple());
        database.execute_batch(&format!("CREATE VIEW stamp AS SELECT {latest_column}, {earlier_column}"))?;
        Ok(Self { latest, earlier })
    }

    pub(crate) fn remove(database: &Connection) -> Result<()> {
        database.execute_batch("DROP VIEW IF EXISTS stamp")
    }

    /// Whether a checkpoint has moved this stamp into the file.
    pub(crate) fn is_in(self, file: &SchemaPages) -> bool {
        file.is_used_with_log() && file.contains(&latest_column(self.latest))
    }

    /// Whether a log with this stamp belongs with the file.
    pub(crate) fn belongs_with(self, file: &SchemaPages) -> bool {
        if !file.is_used_with_log() {
            return false;
        }
        let is_first_stamp = self.earlier.is_nil();
        is_first_stamp || file.contains(&latest_column(self.earlier)) || self.is_in(file)
    }
}

/// The part of the view's text that gives `id` as the latest stamp.
fn latest_column(id: Uuid) -> String {
    format!("x'{}' AS latest", id.simple())
}
