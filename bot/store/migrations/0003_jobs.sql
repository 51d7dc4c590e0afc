-- How often in a row each job has failed. `job` is its key in its own table, whose `due` is the time to try again.
CREATE TABLE retries (
    kind TEXT NOT NULL,
    job BIGINT NOT NULL,
    failures INTEGER NOT NULL,
    retry_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (kind, job)
);

-- The jobs that belong to a process, such as housekeeping. `shard` is that process's first.
CREATE TABLE chores (
    name TEXT NOT NULL,
    shard BIGINT NOT NULL,
    due DOUBLE PRECISION,
    PRIMARY KEY (name, shard)
);

-- A thread's `due` is when to archive it, and is null while it has a game or once it is archived.
CREATE TABLE threads_with_due (
    id BIGINT PRIMARY KEY,
    guild BIGINT NOT NULL,
    parent BIGINT NOT NULL,
    free DOUBLE PRECISION,
    due DOUBLE PRECISION
);
INSERT INTO threads_with_due SELECT id, guild, parent, free, CASE WHEN archived = 0 THEN free + 600 END FROM threads;
DROP TABLE threads;
ALTER TABLE threads_with_due RENAME TO threads;
CREATE INDEX threads_parent ON threads (parent);
CREATE INDEX threads_due ON threads (due) WHERE due IS NOT NULL;

-- How the tries at a server's next daily post have gone.
ALTER TABLE dailies ADD COLUMN failures INTEGER NOT NULL DEFAULT 0;
ALTER TABLE dailies ADD COLUMN refusals INTEGER NOT NULL DEFAULT 0;
ALTER TABLE dailies ADD COLUMN retry_at DOUBLE PRECISION DEFAULT 0;

CREATE INDEX tournaments_waiting ON tournaments (guild) WHERE due IS NOT NULL;
