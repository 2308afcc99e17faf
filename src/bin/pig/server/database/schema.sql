-- The server's database, version 2. docs/saved-games.md describes it.
-- A time is in RFC 3339 if it is TEXT, and in microseconds since 1970 if it is an INTEGER.

PRAGMA application_id = 0x50696721;
PRAGMA user_version = 2;

CREATE TABLE players (
    -- Never used again, so that a removed player's games do not pass to anybody.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    -- The two forms by which look-alike names are found. They are made again when Unicode's tables change.
    folded TEXT NOT NULL,
    shape TEXT NOT NULL,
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
CREATE INDEX players_by_folded ON players (folded);
CREATE INDEX players_by_shape ON players (shape);

-- Other SSH user names by which a player's keys come in, such as the one from before a rename.
CREATE TABLE aliases (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    -- In small letters, or if it is from version 1, as Unicode's skeleton of that.
    name TEXT NOT NULL,
    is_skeleton INTEGER NOT NULL,
    -- Where and when the player was renamed, for the limit on new names.
    address TEXT,
    created INTEGER
) STRICT;
CREATE INDEX aliases_by_player ON aliases (player);
CREATE INDEX aliases_by_address ON aliases (address, created);

CREATE TABLE keys (
    fingerprint TEXT NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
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
    -- The guest's name, in the same two forms as an alias.
    name TEXT NOT NULL,
    until INTEGER NOT NULL,
    is_skeleton INTEGER NOT NULL,
    PRIMARY KEY (address, name)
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
    -- No bot had a seat at its start, and nobody was still away from the game before.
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
    score INTEGER NOT NULL,
    head_start INTEGER NOT NULL,
    games_won INTEGER NOT NULL,
    best_turn INTEGER NOT NULL,
    turns INTEGER NOT NULL,
    pigs INTEGER NOT NULL,
    was_stood_in_for INTEGER NOT NULL,
    -- Only if this counts in the shared standings: the player who won, or 0 if none did.
    won_by INTEGER,
    has_given_up INTEGER NOT NULL,
    PRIMARY KEY (game, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX results_by_player ON results (player) WHERE player IS NOT NULL;
CREATE INDEX standings ON results (player, won_by) WHERE won_by IS NOT NULL;

-- What `pig players` has done, until the server has logged it.
CREATE TABLE host_actions (
    number INTEGER PRIMARY KEY,
    words TEXT NOT NULL,
    -- A player who was removed, and whose seats are to be given up.
    removed INTEGER
) STRICT;

-- `likeness` says what the forms of names were made with, and `listening` where the server last listened.
CREATE TABLE notes (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;
