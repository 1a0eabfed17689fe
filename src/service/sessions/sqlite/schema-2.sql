-- Schema 2: who created each session. Files keep the text of each CREATE statement, so it must never be edited.

-- `Client::tag` of the client that created the session, or NULL for a session that was stored under schema 1.
ALTER TABLE sessions ADD COLUMN creator INTEGER;

-- The triggers keep the count of each creator's sessions here, so that a creator can be held to its share of the limit.
CREATE TABLE creators (creator INTEGER PRIMARY KEY, sessions INTEGER NOT NULL) STRICT;

CREATE TRIGGER count_creator_insert AFTER INSERT ON sessions WHEN new.creator IS NOT NULL BEGIN
    INSERT INTO creators VALUES (new.creator, 1) ON CONFLICT DO UPDATE SET sessions = sessions + 1;
END;

CREATE TRIGGER count_creator_delete AFTER DELETE ON sessions BEGIN
    UPDATE creators SET sessions = sessions - 1 WHERE creator = old.creator;
    DELETE FROM creators WHERE creator = old.creator AND sessions = 0;
END;
