-- The new names stop a process of an older release that is still running, before it takes a new row for a damaged one.
ALTER TABLE games RENAME COLUMN posts TO shown;
ALTER TABLE tournaments RENAME COLUMN posts TO shown;

-- How often in a row each job has failed. `job` is its key in its own table, whose `due` is the time to try again.
CREATE TABLE retries (
    kind TEXT NOT NULL,
    job BIGINT NOT NULL,
    failures INTEGER NOT NULL,
    retry_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (kind, job)
);
CREATE INDEX retries_retry_at ON retries (retry_at);

-- The jobs that belong to a process, such as housekeeping. `shard` is that process's first.
CREATE TABLE chores (
    name TEXT NOT NULL,
    shard BIGINT NOT NULL,
    due DOUBLE PRECISION,
    PRIMARY KEY (name, shard)
);

-- A thread's `due` is when to archive it, and is null while it has a game or once it is archived. `owner` is the person
-- or the tournament that may use it again.
CREATE TABLE threads_with_due (
    id BIGINT PRIMARY KEY,
    guild BIGINT NOT NULL,
    parent BIGINT NOT NULL,
    free DOUBLE PRECISION,
    due DOUBLE PRECISION,
    owner BIGINT
);
INSERT INTO threads_with_due
    SELECT id, guild, parent, free, CASE WHEN archived = 0 THEN free + 600 END, NULL FROM threads;
DROP TABLE threads;
ALTER TABLE threads_with_due RENAME TO threads;
CREATE INDEX threads_parent ON threads (parent);
CREATE INDEX threads_owner ON threads (owner, parent);
CREATE INDEX threads_due ON threads (due) WHERE due IS NOT NULL;

-- How the tries at a server's next daily post have gone.
ALTER TABLE dailies ADD COLUMN failures INTEGER NOT NULL DEFAULT 0;
ALTER TABLE dailies ADD COLUMN refusals INTEGER NOT NULL DEFAULT 0;
ALTER TABLE dailies ADD COLUMN retry_at DOUBLE PRECISION DEFAULT 0;

CREATE INDEX tournaments_waiting ON tournaments (guild) WHERE due IS NOT NULL;

-- Each person's settings, as JSON. One that is at its default has no row.
CREATE TABLE preferences (
    person BIGINT NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (person, name)
);
INSERT INTO preferences SELECT person, 'auto_draw', 'true' FROM habits WHERE auto_draw <> 0;
INSERT INTO preferences SELECT person, 'tips_seen', CAST(tips AS TEXT) FROM habits WHERE tips <> 0;
INSERT INTO preferences SELECT person, 'accepts_challenges', 'false' FROM unchallenged;
DROP TABLE habits;
DROP TABLE unchallenged;

-- The members of open games, so that finding a person's does not read all that they have ever played.
CREATE TABLE open_members (
    game BIGINT NOT NULL,
    person BIGINT NOT NULL,
    PRIMARY KEY (game, person),
    FOREIGN KEY (game, person) REFERENCES members ON DELETE CASCADE
);
CREATE INDEX open_members_person ON open_members (person, game);
INSERT INTO open_members
    SELECT game, person FROM members WHERE game IN (SELECT id FROM games WHERE status IN ('lobby', 'playing'));

-- Lobbies and challenges that closed before a game began. Older releases did not note when.
CREATE TABLE closed_lobbies (
    game BIGINT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    closed DOUBLE PRECISION NOT NULL
);
CREATE INDEX closed_lobbies_closed ON closed_lobbies (closed);
INSERT INTO closed_lobbies
    SELECT id, coalesce((SELECT made FROM challenges WHERE game = id), 0) FROM games
    WHERE status = 'abandoned' AND state LIKE '%"game":null%';

-- Finished games that schema 2 stored with votes still in them. Housekeeping clears those.
CREATE TABLE leftover_votes (
    game BIGINT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    noted DOUBLE PRECISION NOT NULL
);
CREATE INDEX leftover_votes_noted ON leftover_votes (noted);
INSERT INTO leftover_votes
    SELECT id, 0 FROM games
    WHERE status = 'finished' AND state LIKE '{"form":2,%' AND state NOT LIKE '%"to_end":[],"for_pace":[]%';

-- Schema 2 kept the place of a forgotten person's private games, which is made from their id.
DELETE FROM visits WHERE NOT EXISTS (SELECT 1 FROM games WHERE games.channel = visits.channel);

-- It also kept the names of people who had only passed through a lobby.
DELETE FROM names
    WHERE NOT EXISTS (SELECT 1 FROM players WHERE players.guild = names.guild AND players.person = names.person)
    AND NOT EXISTS (
        SELECT 1 FROM members JOIN games ON id = game WHERE members.person = names.person AND games.guild + 0 = names.guild
    );

-- For a server's busy channels.
CREATE INDEX games_busy ON games (guild, channel) WHERE due IS NOT NULL;

-- When the commands were last used in a server that has them without the bot.
ALTER TABLE guilds ADD COLUMN used DOUBLE PRECISION NOT NULL DEFAULT 0;

-- For a purge.
CREATE INDEX guilds_removed ON guilds (removed) WHERE removed IS NOT NULL;
CREATE INDEX bumps_guild ON bumps (guild);
CREATE INDEX names_guild ON names (guild);
CREATE INDEX versus_guild ON versus (guild);
CREATE INDEX threads_guild ON threads (guild);
CREATE INDEX tournaments_guild ON tournaments (guild);

-- For housekeeping.
CREATE INDEX receipts_received ON receipts (received);
CREATE INDEX visits_ended ON visits (ended);
CREATE INDEX outages_seen ON outages (seen);
CREATE INDEX answers_day ON answers (day);
CREATE INDEX shares_day ON shares (day);

-- A rematch asks several people, so a game can have a row for each.
CREATE TABLE challenges_by_person (
    game BIGINT NOT NULL REFERENCES games ON DELETE CASCADE,
    challenger BIGINT NOT NULL,
    opponent BIGINT NOT NULL,
    made DOUBLE PRECISION NOT NULL
);
INSERT INTO challenges_by_person SELECT * FROM challenges;
DROP TABLE challenges;
ALTER TABLE challenges_by_person RENAME TO challenges;
CREATE INDEX challenges_game ON challenges (game);
CREATE INDEX challenges_challenger ON challenges (challenger);
CREATE INDEX challenges_made ON challenges (made);

-- How often a person has played another, and finished ahead. Outside servers, `name` is the opponent's as last seen.
CREATE TABLE meetings (
    person BIGINT NOT NULL,
    guild BIGINT NOT NULL,
    opponent BIGINT NOT NULL,
    games INTEGER NOT NULL,
    ahead INTEGER NOT NULL,
    name TEXT,
    PRIMARY KEY (person, guild, opponent)
);
CREATE INDEX meetings_opponent ON meetings (opponent);
CREATE INDEX meetings_guild ON meetings (guild);

-- The games between people that ended before there were meetings. Housekeeping counts them.
CREATE TABLE uncounted_games (
    game BIGINT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    noted DOUBLE PRECISION NOT NULL
);
CREATE INDEX uncounted_games_noted ON uncounted_games (noted);
INSERT INTO uncounted_games
    SELECT id, 0 FROM games
    WHERE status IN ('finished', 'abandoned') AND (SELECT count(*) FROM members WHERE game = id) > 1;
