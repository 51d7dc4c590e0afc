-- Rows keep their old form until they next change, so this takes the same time with any number of games.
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
