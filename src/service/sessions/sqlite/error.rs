//! Why a file cannot be used as a store, in words for the operator. Each text is shown after the file's name, so "it"
//! means the file.

use std::io;

use rusqlite::ErrorCode;

use crate::service::sessions::Outage;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("it is not a store of nimcat, and was left as it is. Name another file")]
    NotOurs,
    #[error(
        "a later release of nimcat wrote it, and it was left as it is. Run that release, or name another file"
    )]
    LaterRelease,
    #[error("another nimcat is serving from it. Stop that one first, or let several share a redis:// store")]
    InUse,
    #[error("it or its folder is read-only to this user, who must be able to write to both")]
    ReadOnly,
    #[error("its folder does not exist")]
    NoFolder,
    #[error("its disk is full")]
    DiskFull,
    #[error("it is damaged, and was left as it is. Put a backup in its place with `nimcat restore`")]
    Damaged,
    #[error(
        "it does not belong with the -wal file beside it, and both were left as they are. If it is a backup, run \
         `nimcat restore --store sqlite:FILE FILE`. Otherwise put back the file that the -wal belongs to"
    )]
    ForeignLog,
    #[error(
        "it is missing, though its -wal file is there. Put it back, put a backup in its place with `nimcat restore`, \
         or name another file"
    )]
    LogWithoutFile,
    #[error("{0}")]
    Other(String),
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => Self::ReadOnly,
            io::ErrorKind::NotFound => Self::NoFolder,
            io::ErrorKind::StorageFull => Self::DiskFull,
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<rusqlite::Error> for FileError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::NotOurs,
            Some(ErrorCode::ReadOnly) => Self::ReadOnly,
            Some(ErrorCode::DiskFull) => Self::DiskFull,
            Some(ErrorCode::DatabaseCorrupt) => Self::Damaged,
            Some(ErrorCode::SystemIoFailure) => {
                Self::Other(format!("{error}. Its disk may be full or failing"))
            }
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<rusqlite::Error> for Outage {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::DiskFull,
            Some(ErrorCode::DatabaseBusy) => Self::Refused("another program has locked its file".to_owned()),
            _ => Self::Refused(error.to_string()),
        }
    }
}

impl From<io::Error> for Outage {
    fn from(error: io::Error) -> Self {
        Self::Refused(error.to_string())
    }
}
