//! The mark that ties a file to its log.
//!
//! SQLite lays a log over whatever file has its name, and the mixture is garbage if that is another file. So the first
//! write after each checkpoint gives the database a new random stamp, which also names the one before. The file itself
//! must then bear one of the two.
//!
//! The stamp is the text of a view. That puts it in the schema, which can be found without SQLite, and so without the
//! log.

use rusqlite::{Connection, Result};
use uuid::Uuid;

use super::file_format::SchemaPages;

#[derive(Clone, Copy)]
pub struct Stamp {
    latest: Uuid,
    /// Nil in a database's first stamp.
    earlier: Uuid,
}

impl Stamp {
    pub fn read(database: &Connection) -> Result<Option<Self>> {
        if !database.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'stamp'")?.exists([])? {
            return Ok(None);
        }
        database.query_row("SELECT latest, earlier FROM stamp", [], |row| {
            Ok(Some(Self { latest: Uuid::from_bytes(row.get(0)?), earlier: Uuid::from_bytes(row.get(1)?) }))
        })
    }

    /// Gives the database a new stamp, in place of `earlier`.
    pub fn write(database: &Connection, earlier: Option<Self>) -> Result<Self> {
        let stamp =
            Self { latest: Uuid::new_v4(), earlier: earlier.map_or(Uuid::nil(), |stamp| stamp.latest) };
        Self::remove(database)?;
        database.execute_batch(&format!(
            "CREATE VIEW stamp AS SELECT {}, x'{}' AS earlier",
            as_latest(stamp.latest),
            stamp.earlier.simple()
        ))?;
        Ok(stamp)
    }

    pub fn remove(database: &Connection) -> Result<()> {
        database.execute_batch("DROP VIEW IF EXISTS stamp")
    }

    /// Whether a checkpoint has brought it into the file.
    pub fn is_in(self, file: &SchemaPages) -> bool {
        file.is_used_with_log() && file.contains(&as_latest(self.latest))
    }

    /// Whether a log with this stamp belongs with the file.
    pub fn belongs_with(self, file: &SchemaPages) -> bool {
        let follows_file = self.earlier.is_nil() || file.contains(&as_latest(self.earlier));
        self.is_in(file) || (file.is_used_with_log() && follows_file)
    }
}

fn as_latest(id: Uuid) -> String {
    format!("x'{}' AS latest", id.simple())
}
