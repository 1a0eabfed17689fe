-- The tag of the client that created the session, or NULL for one from schema 1.
ALTER TABLE sessions ADD COLUMN creator INTEGER;

-- How many sessions each creator has, for its share of the limit.
CREATE TABLE creators (creator INTEGER PRIMARY KEY, sessions INTEGER NOT NULL) STRICT;

CREATE TRIGGER count_creator_insert AFTER INSERT ON sessions WHEN new.creator IS NOT NULL BEGIN
    INSERT INTO creators VALUES (new.creator, 1) ON CONFLICT DO UPDATE SET sessions = sessions + 1;
END;

CREATE TRIGGER count_creator_delete AFTER DELETE ON sessions BEGIN
    UPDATE creators SET sessions = sessions - 1 WHERE creator = old.creator;
    DELETE FROM creators WHERE creator = old.creator AND sessions = 0;
END;
