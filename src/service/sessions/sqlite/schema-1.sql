-- Schema 1: the sessions, and their count. Files keep the text of each CREATE statement, so it must never be edited.

CREATE TABLE sessions (
    -- Rows lie in the order of their creation, so the games that are being played share few pages.
    number INTEGER PRIMARY KEY,
    id BLOB NOT NULL UNIQUE,
    revision INTEGER NOT NULL,
    -- Milliseconds since 1970.
    expires INTEGER NOT NULL,
    -- JSON, in the format of stored.rs.
    session BLOB NOT NULL
) STRICT;

CREATE INDEX sessions_by_expiry ON sessions (expires);

-- The triggers keep the count of sessions in this one row, because count(*) would read the whole table.
CREATE TABLE total (sessions INTEGER NOT NULL) STRICT;
INSERT INTO total VALUES (0);
CREATE TRIGGER count_insert AFTER INSERT ON sessions BEGIN UPDATE total SET sessions = sessions + 1; END;
CREATE TRIGGER count_delete AFTER DELETE ON sessions BEGIN UPDATE total SET sessions = sessions - 1; END;
