-- Rows keep their old form until they next change, so no game is rewritten.
-- The new name also stops a process of an older release that is still running, before it misreads a new row.
ALTER TABLE games RENAME COLUMN screen TO posts;

-- The display names of a server's players, as last seen there.
CREATE TABLE names (
    person BIGINT NOT NULL,
    guild BIGINT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (person, guild)
);

-- Each stretch for which Discord had a server unavailable.
CREATE TABLE outages (
    guild BIGINT NOT NULL,
    began DOUBLE PRECISION NOT NULL,
    seen DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (guild, began)
);

-- What goes with a person from game to game. `tips` has a bit for each that they have had.
CREATE TABLE habits (
    person BIGINT PRIMARY KEY,
    auto_draw INTEGER NOT NULL,
    tips INTEGER NOT NULL
);

CREATE INDEX games_open ON games (guild, id) WHERE status IN ('lobby', 'playing');

-- The threads that the bot has made. `free` is when one may be used again, and is null while it has an open game.
CREATE TABLE threads (
    id BIGINT PRIMARY KEY,
    guild BIGINT NOT NULL,
    parent BIGINT NOT NULL,
    free DOUBLE PRECISION,
    archived INTEGER NOT NULL
);
CREATE INDEX threads_parent ON threads (parent);
CREATE INDEX threads_free ON threads (free) WHERE archived = 0;

-- Recent challenges that have not been accepted.
CREATE TABLE challenges (
    game BIGINT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    challenger BIGINT NOT NULL,
    opponent BIGINT NOT NULL,
    made DOUBLE PRECISION NOT NULL
);
CREATE INDEX challenges_challenger ON challenges (challenger);

-- People who have turned challenges off.
CREATE TABLE unchallenged (
    person BIGINT PRIMARY KEY
);

-- When a game last ended in each place where the bot is a guest.
CREATE TABLE visits (
    channel BIGINT PRIMARY KEY,
    ended DOUBLE PRECISION NOT NULL
);

CREATE TABLE tournaments (
    id BIGINT PRIMARY KEY,
    channel BIGINT NOT NULL,
    guild BIGINT NOT NULL,
    open INTEGER NOT NULL,
    champion BIGINT,
    version INTEGER NOT NULL,
    state TEXT NOT NULL,
    posts TEXT NOT NULL,
    due DOUBLE PRECISION
);
CREATE UNIQUE INDEX one_open_tournament ON tournaments (channel) WHERE open = 1;
CREATE INDEX tournaments_due ON tournaments (due) WHERE due IS NOT NULL;
CREATE INDEX tournaments_champion ON tournaments (champion, guild);

-- Everyone whose id is in a tournament's state.
CREATE TABLE entrants (
    tournament BIGINT NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    person BIGINT NOT NULL,
    PRIMARY KEY (tournament, person)
);
CREATE INDEX entrants_person ON entrants (person);
