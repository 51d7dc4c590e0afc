-- The new name stops a process of an older version that is still running, before it drops a tournament's new fields.
ALTER TABLE tournaments RENAME COLUMN shown TO messages;

-- The season of its server in which a tournament ended.
ALTER TABLE tournaments ADD COLUMN season INTEGER NOT NULL DEFAULT 1;
CREATE INDEX tournaments_season ON tournaments (guild, season, id);
DROP INDEX tournaments_guild;

-- Earlier versions also crowned the leader of one that was ended early. Its state does not show that, and forgetting
-- its champion clears `champion`.
ALTER TABLE tournaments ADD COLUMN crowned INTEGER NOT NULL DEFAULT 0;
UPDATE tournaments SET crowned = 1 WHERE champion IS NOT NULL;

-- The seasons that have been closed, and their tables as they then stood.
CREATE TABLE seasons (
    guild BIGINT NOT NULL,
    number INTEGER NOT NULL,
    closed DOUBLE PRECISION NOT NULL,
    tournaments INTEGER NOT NULL,
    PRIMARY KEY (guild, number)
);
CREATE TABLE season_places (
    guild BIGINT NOT NULL,
    number INTEGER NOT NULL,
    place INTEGER NOT NULL,
    person BIGINT NOT NULL,
    points INTEGER NOT NULL,
    titles INTEGER NOT NULL,
    played INTEGER NOT NULL,
    PRIMARY KEY (guild, number, place),
    FOREIGN KEY (guild, number) REFERENCES seasons ON DELETE CASCADE
);
CREATE INDEX season_places_person ON season_places (person);

-- What someone gave `/sorry tournament`, while the bot asks them a question about it.
CREATE TABLE tournament_requests (
    id BIGINT PRIMARY KEY,
    guild BIGINT NOT NULL,
    person BIGINT NOT NULL,
    request TEXT NOT NULL,
    made DOUBLE PRECISION NOT NULL
);
CREATE INDEX tournament_requests_guild ON tournament_requests (guild);
CREATE INDEX tournament_requests_made ON tournament_requests (made);

-- The people whom a server has barred from playing, and those whom it has taken off its leaderboard.
CREATE TABLE bars (
    guild BIGINT NOT NULL,
    person BIGINT NOT NULL,
    PRIMARY KEY (guild, person)
);
CREATE TABLE unlisted (
    guild BIGINT NOT NULL,
    person BIGINT NOT NULL,
    PRIMARY KEY (guild, person)
);

-- Who has finished which game on a server lately.
CREATE TABLE activity (
    guild BIGINT NOT NULL,
    game BIGINT NOT NULL,
    person BIGINT NOT NULL,
    ended DOUBLE PRECISION NOT NULL
);
CREATE INDEX activity_guild ON activity (guild, ended);
CREATE INDEX activity_person ON activity (person);
CREATE INDEX activity_ended ON activity (ended);
INSERT INTO activity
    SELECT guild, game, person, ended FROM reviews JOIN games ON id = game
    WHERE guild <> 0 AND ended > (SELECT max(ended) FROM reviews) - 30 * 86400;

-- When a streak's last puzzle was played. That was not noted before, so it is taken to be as late as it could have been.
ALTER TABLE streaks ADD COLUMN played_at DOUBLE PRECISION NOT NULL DEFAULT 0;
UPDATE streaks SET played_at = (day + 1) * 86400.0 + 3600;
ALTER TABLE dailies ADD COLUMN played_at DOUBLE PRECISION NOT NULL DEFAULT 0;
UPDATE dailies SET played_at = (played + 1) * 86400.0 + 3600;

-- The hour of a server's daily post, in its time zone.
ALTER TABLE dailies ADD COLUMN hour INTEGER;
