-- The server's database, version 1. docs/saved-games.md describes it.
-- A time is in RFC 3339 if it is TEXT, and in microseconds since 1970 if it is an INTEGER.

PRAGMA application_id = 0x50696721;
PRAGMA user_version = 1;

CREATE TABLE players (
    -- Never used again, so that a removed player's games do not pass to anybody.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    -- The two forms by which look-alike names are found.
    folded TEXT NOT NULL UNIQUE,
    shape TEXT NOT NULL UNIQUE,
    -- An Argon2 hash.
    password TEXT,
    -- How often the host has reset the name. Each time ends the logins from before it.
    resets INTEGER NOT NULL DEFAULT 0,
    is_banned INTEGER NOT NULL DEFAULT 0,
    -- Where and when the name was taken, for the limit on new names.
    address TEXT,
    created INTEGER NOT NULL,
    last_came INTEGER NOT NULL
) STRICT;
CREATE INDEX players_by_address ON players (address, created);

CREATE TABLE keys (
    fingerprint TEXT NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    -- Another SSH user name, folded, under which this key is this player.
    alias TEXT,
    -- Anybody can add anybody's public key, so it counts against its holder only once they have used it.
    is_proved INTEGER NOT NULL,
    PRIMARY KEY (fingerprint, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX keys_by_player ON keys (player);

CREATE TABLE practice (
    player INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    -- As JSON, with a version of its own.
    progress TEXT NOT NULL
) STRICT;

CREATE TABLE guest_bans (
    address TEXT NOT NULL,
    -- The guest's name, folded.
    folded TEXT NOT NULL,
    until INTEGER NOT NULL,
    PRIMARY KEY (address, folded)
) STRICT, WITHOUT ROWID;

CREATE TABLE tables (
    code TEXT PRIMARY KEY,
    -- Its options and seats, as JSON.
    state TEXT NOT NULL
) STRICT;

-- A table's latest game. In order, its rows' lines are a saved game.
CREATE TABLE moves (
    code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    -- How many entries the game has by the end of these lines.
    entries INTEGER NOT NULL,
    lines TEXT NOT NULL,
    PRIMARY KEY (code, entries)
) STRICT, WITHOUT ROWID;

-- The finished games. With `results`, this is all that a list or the standings need.
CREATE TABLE games (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    started TEXT NOT NULL,
    finished INTEGER NOT NULL,
    -- As JSON.
    rules TEXT NOT NULL,
    wins_needed INTEGER,
    -- A seat, from 0.
    winner INTEGER NOT NULL,
    turn_total INTEGER NOT NULL,
    -- It had no bot and no head start.
    is_contest INTEGER NOT NULL
) STRICT;
CREATE INDEX games_by_age ON games (finished);

-- Each finished game whole, as a saved game.
CREATE TABLE records (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    lines TEXT NOT NULL
) STRICT;

-- Each seat of each finished game.
CREATE TABLE results (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    -- No foreign key, since a game outlasts its players.
    player INTEGER,
    is_guest INTEGER NOT NULL,
    -- A guest's, by which the game becomes theirs if they keep their name.
    ticket TEXT,
    score INTEGER NOT NULL,
    head_start INTEGER NOT NULL,
    games_won INTEGER NOT NULL,
    best_turn INTEGER NOT NULL,
    turns INTEGER NOT NULL,
    pigs INTEGER NOT NULL,
    was_stood_in_for INTEGER NOT NULL,
    -- Only if this counts in the shared standings: the player who won, or 0 for a guest.
    won_by INTEGER,
    PRIMARY KEY (game, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX results_by_player ON results (player) WHERE player IS NOT NULL;
CREATE INDEX results_by_ticket ON results (ticket) WHERE ticket IS NOT NULL;
CREATE INDEX standings ON results (player, won_by) WHERE won_by IS NOT NULL;
