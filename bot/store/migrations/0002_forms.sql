-- Rows keep their old form until they next change, so this takes the same time with any number of games.
-- The new name also stops a process of an older release that is still running, before it misreads a new row.
ALTER TABLE games RENAME COLUMN screen TO posts;
