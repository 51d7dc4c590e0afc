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

DROP INDEX members_person;
CREATE INDEX members_games ON members (person, game);

-- A person's finished games. `loss` is the sum over their choices, and is null until they are judged.
-- `choices` is null until then too, or if they had no seat. A game that schema 1 finished has no row until it is judged.
CREATE TABLE reviews (
    person BIGINT NOT NULL,
    game BIGINT NOT NULL,
    ended DOUBLE PRECISION NOT NULL,
    choices INTEGER,
    loss DOUBLE PRECISION,
    PRIMARY KEY (game, person),
    FOREIGN KEY (game, person) REFERENCES members ON DELETE CASCADE
);
CREATE INDEX reviews_recent ON reviews (person, ended);

CREATE TABLE mistakes (
    person BIGINT NOT NULL,
    game BIGINT NOT NULL,
    turn INTEGER NOT NULL,
    loss DOUBLE PRECISION NOT NULL,
    solved INTEGER NOT NULL,
    PRIMARY KEY (game, person, turn),
    FOREIGN KEY (game, person) REFERENCES reviews ON DELETE CASCADE
);

-- Results against each level of computer.
CREATE TABLE versus (
    person BIGINT NOT NULL,
    guild BIGINT NOT NULL,
    level TEXT NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (person, guild, level)
);

-- Days are counted from 1970, in UTC. `positions` has one on each line, as `sorrybot moves` reads them.
CREATE TABLE puzzles (
    day INTEGER PRIMARY KEY,
    positions TEXT NOT NULL
);

CREATE TABLE answers (
    person BIGINT NOT NULL,
    day INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    number INTEGER NOT NULL,
    move TEXT NOT NULL,
    correct INTEGER NOT NULL,
    PRIMARY KEY (person, day, number)
);

CREATE TABLE streaks (
    person BIGINT PRIMARY KEY,
    day INTEGER NOT NULL,
    days INTEGER NOT NULL
);

-- `marks` has a 1 or a 0 for each puzzle.
CREATE TABLE shares (
    person BIGINT NOT NULL,
    day INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    channel BIGINT NOT NULL,
    guild BIGINT NOT NULL,
    name TEXT NOT NULL,
    marks TEXT NOT NULL,
    PRIMARY KEY (person, day, channel)
);
CREATE INDEX shares_guild ON shares (guild, day);

-- Each server that has ever had a daily post. `played` and `streak` are its streak's last day and length.
CREATE TABLE dailies (
    guild BIGINT PRIMARY KEY,
    channel BIGINT,
    posted INTEGER NOT NULL,
    until INTEGER NOT NULL,
    locale TEXT NOT NULL,
    played INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    due DOUBLE PRECISION
);
CREATE INDEX dailies_due ON dailies (due) WHERE due IS NOT NULL;
