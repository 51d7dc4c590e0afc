-- `guild` is 0 for a DM. Times are seconds since 1970.
CREATE TABLE games (
    id BIGINT PRIMARY KEY,
    channel BIGINT NOT NULL,
    guild BIGINT NOT NULL,
    status TEXT NOT NULL,
    version INTEGER NOT NULL,
    state TEXT NOT NULL,
    screen TEXT NOT NULL,
    due DOUBLE PRECISION
);
CREATE UNIQUE INDEX one_open_game ON games (channel) WHERE status IN ('lobby', 'playing');
CREATE INDEX games_due ON games (due) WHERE due IS NOT NULL;
CREATE INDEX games_channel ON games (channel, id);
CREATE INDEX games_guild ON games (guild);

CREATE TABLE turns (
    game BIGINT NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    turn TEXT NOT NULL,
    PRIMARY KEY (game, number)
);

-- Everyone whose id is in a game's state.
CREATE TABLE members (
    game BIGINT NOT NULL REFERENCES games ON DELETE CASCADE,
    person BIGINT NOT NULL,
    PRIMARY KEY (game, person)
);
CREATE INDEX members_person ON members (person);

-- Interactions that have been applied.
CREATE TABLE receipts (
    interaction BIGINT PRIMARY KEY,
    received DOUBLE PRECISION NOT NULL
);

CREATE TABLE players (
    guild BIGINT NOT NULL,
    person BIGINT NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    rated INTEGER NOT NULL DEFAULT 0,
    mu DOUBLE PRECISION,
    sigma DOUBLE PRECISION,
    rating INTEGER,
    PRIMARY KEY (guild, person)
);
CREATE INDEX players_rating ON players (guild, rating DESC, person) WHERE rating IS NOT NULL;
CREATE INDEX players_person ON players (person);

CREATE TABLE bumps (
    guild BIGINT NOT NULL,
    bumper BIGINT NOT NULL,
    victim BIGINT NOT NULL,
    times INTEGER NOT NULL,
    PRIMARY KEY (bumper, guild, victim)
);
CREATE INDEX bumps_victim ON bumps (victim, guild);

CREATE TABLE guilds (
    id BIGINT PRIMARY KEY,
    settings TEXT NOT NULL DEFAULT '{}',
    removed DOUBLE PRECISION
);

-- Each unbroken stretch for which a shard was connected and could reach the database.
CREATE TABLE uptime (
    shards INTEGER NOT NULL,
    shard INTEGER NOT NULL,
    began DOUBLE PRECISION NOT NULL,
    seen DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (shards, shard, began)
);
CREATE INDEX uptime_seen ON uptime (seen);
