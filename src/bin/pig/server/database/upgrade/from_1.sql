-- From version 1 of the database to version 2, in one transaction with foreign keys off.

-- Forms of names are no longer unique, so that no change to Unicode's tables can lose a player.
CREATE TABLE new_players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    folded TEXT NOT NULL,
    shape TEXT NOT NULL,
    password TEXT,
    resets INTEGER NOT NULL DEFAULT 0,
    is_banned INTEGER NOT NULL DEFAULT 0,
    address TEXT,
    created INTEGER NOT NULL,
    last_came INTEGER NOT NULL
) STRICT;
INSERT INTO sqlite_sequence SELECT 'new_players', seq FROM sqlite_sequence WHERE name = 'players';
INSERT INTO new_players SELECT * FROM players;
DROP TABLE players;
ALTER TABLE new_players RENAME TO players;
CREATE INDEX players_by_address ON players (address, created);
CREATE INDEX players_by_folded ON players (folded);
CREATE INDEX players_by_shape ON players (shape);

CREATE TABLE aliases (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,
    is_skeleton INTEGER NOT NULL,
    address TEXT,
    created INTEGER
) STRICT;
CREATE INDEX aliases_by_player ON aliases (player);
CREATE INDEX aliases_by_address ON aliases (address, created);
INSERT INTO aliases SELECT player, alias, 1, NULL, NULL FROM keys WHERE alias IS NOT NULL;
ALTER TABLE keys DROP COLUMN alias;

ALTER TABLE guest_bans RENAME COLUMN folded TO name;
ALTER TABLE guest_bans ADD COLUMN is_skeleton INTEGER NOT NULL DEFAULT 1;

-- A guest's seat had a ticket. A table that is damaged is left as it is.
UPDATE tables SET state = json_set(state, '$.members', json((
    SELECT json_group_array(json_remove(
        iif(value -> '$.owner.guest' IS NULL, value, json_set(value, '$.owner', 'guest')),
        '$.has_moved'))
    FROM json_each(state, '$.members'))))
WHERE iif(json_valid(state), json_type(state, '$.members') = 'array'
    AND NOT EXISTS (SELECT 1 FROM json_each(state, '$.members') WHERE type != 'object'), 0);
DROP INDEX results_by_ticket;
ALTER TABLE results DROP COLUMN ticket;

-- A game now counts unless it started with a bot. These do not say why a bot took over, so each counts as it ended.
ALTER TABLE results ADD COLUMN has_given_up INTEGER NOT NULL DEFAULT 0;
UPDATE games SET is_contest = (
    SELECT instr(lines, '"stand_in":') = 0 FROM records WHERE game = number)
WHERE NOT is_contest
    AND NOT EXISTS (SELECT 1 FROM results WHERE game = number AND player IS NULL AND NOT is_guest)
    AND EXISTS (SELECT 1 FROM records WHERE game = number);
UPDATE results AS own SET won_by = (
    SELECT ifnull(player, 0) FROM results JOIN games ON number = game AND winner = seat
    WHERE game = own.game)
WHERE won_by IS NULL AND player IS NOT NULL
    AND (SELECT is_contest FROM games WHERE number = own.game)
    AND (SELECT count(DISTINCT player) FROM results WHERE game = own.game) >= 2;

CREATE TABLE host_actions (
    number INTEGER PRIMARY KEY,
    words TEXT NOT NULL,
    removed INTEGER
) STRICT;
CREATE TABLE notes (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

PRAGMA user_version = 2;
