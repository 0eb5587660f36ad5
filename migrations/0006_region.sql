-- `trainers` is made anew, since a person may now have several. With foreign keys on, dropping the
-- old table would delete all that they own, so the migration then fails here.
CREATE TEMP TABLE guard (foreign_keys INTEGER CONSTRAINT foreign_keys_must_be_off CHECK (NOT foreign_keys));
INSERT INTO guard SELECT foreign_keys FROM pragma_foreign_keys;
DROP TABLE guard;

CREATE TABLE characters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    name TEXT NOT NULL,
    profile TEXT NOT NULL,
    -- The channel or thread of their latest expedition.
    expedition INTEGER,
    -- Of a person's characters in a campaign, the highest was switched to last.
    chosen INTEGER NOT NULL DEFAULT 0,
    retired INTEGER NOT NULL DEFAULT 0,
    image TEXT,
    -- How often each result was theirs before the campaign moved here.
    past_results TEXT NOT NULL DEFAULT '{}'
) STRICT;
INSERT INTO sqlite_sequence SELECT 'characters', seq FROM sqlite_sequence WHERE name = 'trainers';
INSERT INTO characters (id, campaign_id, person_id, name, profile, expedition)
SELECT id, campaign_id, person_id, name, profile, expedition FROM trainers;
DROP TABLE trainers;
ALTER TABLE characters RENAME TO trainers;
CREATE INDEX trainers_by_person ON trainers (person_id, campaign_id);
CREATE INDEX trainers_by_expedition ON trainers (campaign_id, expedition);

-- Setting `expedition` sets out, and clearing it ends them all.
CREATE TRIGGER trainers_set_out_and_come_home AFTER UPDATE OF expedition ON trainers
WHEN NEW.expedition IS NOT OLD.expedition
BEGIN
    DELETE FROM travellers WHERE trainer_id = NEW.id AND NEW.expedition IS NULL;
    INSERT OR IGNORE INTO travellers (trainer_id, channel_id)
    SELECT NEW.id, NEW.expedition WHERE NEW.expedition NOT NULL;
END;

-- Their name on the server, by which a spreadsheet may know them.
ALTER TABLE people ADD COLUMN name TEXT;
UPDATE people SET name =
    (SELECT name FROM trainers WHERE person_id = people.id AND profile ->> 'has_own_name' IS NOT 1)
WHERE user_id NOT NULL;

-- Every coin, item, badge and Pokémon that comes to a trainer or leaves them.
CREATE TABLE ledger (
    id INTEGER PRIMARY KEY,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    person_id INTEGER NOT NULL,
    trainer_id INTEGER NOT NULL,
    rules TEXT NOT NULL,
    kind TEXT NOT NULL,
    -- Empty for money.
    name TEXT NOT NULL,
    pokemon_id INTEGER,
    change INTEGER NOT NULL,
    at INTEGER NOT NULL,
    cause TEXT NOT NULL,
    -- The member of staff, or the other side of a trade.
    other_id INTEGER,
    detail TEXT NOT NULL DEFAULT '',
    log_id INTEGER,
    roll INTEGER,
    -- It came with a campaign's file, so its log and roll are another database's.
    moved INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX ledger_by_campaign ON ledger (campaign_id);
CREATE INDEX ledger_by_person ON ledger (person_id, campaign_id);
CREATE INDEX ledger_by_pokemon ON ledger (campaign_id, pokemon_id) WHERE pokemon_id NOT NULL;

INSERT INTO ledger (campaign_id, person_id, trainer_id, rules, kind, name, pokemon_id, change, at, cause)
SELECT t.campaign_id, t.person_id, held.*, unixepoch(), 'opening' FROM (
    SELECT trainer_id, rules, 'item', item, NULL, count FROM bags WHERE count > 0
    UNION ALL SELECT trainer_id, rules, 'pokemon', name, id, 1 FROM pokemon
) held JOIN trainers t ON t.id = held.trainer_id;

-- Money and badges.
CREATE TABLE valuables (
    trainer_id INTEGER NOT NULL REFERENCES trainers ON DELETE CASCADE,
    rules TEXT NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    count INTEGER NOT NULL CHECK (count >= 0),
    PRIMARY KEY (trainer_id, rules, kind, name)
) STRICT, WITHOUT ROWID;

CREATE VIEW holdings AS
SELECT trainer_id, rules, kind, name, count FROM valuables WHERE count > 0
UNION ALL SELECT trainer_id, rules, 'item', item, count FROM bags WHERE count > 0;

-- Nothing else moves a balance, and one that would fall below 0 fails its row.
CREATE TRIGGER ledger_moves_bags AFTER INSERT ON ledger WHEN NEW.kind = 'item'
BEGIN
    INSERT INTO bags VALUES (NEW.trainer_id, NEW.rules, NEW.name, 0) ON CONFLICT DO NOTHING;
    UPDATE bags SET count = count + NEW.change
    WHERE trainer_id = NEW.trainer_id AND rules = NEW.rules AND item = NEW.name;
END;

CREATE TRIGGER ledger_moves_valuables AFTER INSERT ON ledger WHEN NEW.kind IN ('money', 'badge')
BEGIN
    INSERT INTO valuables VALUES (NEW.trainer_id, NEW.rules, NEW.kind, NEW.name, 0) ON CONFLICT DO NOTHING;
    UPDATE valuables SET count = count + NEW.change
    WHERE trainer_id = NEW.trainer_id AND rules = NEW.rules AND kind = NEW.kind AND name = NEW.name;
END;

CREATE TRIGGER ledger_never_changes BEFORE UPDATE ON ledger
BEGIN
    SELECT RAISE(ABORT, 'the ledger is append-only');
END;

CREATE TRIGGER ledger_is_not_replaced BEFORE INSERT ON ledger
WHEN EXISTS (SELECT 1 FROM ledger WHERE id = NEW.id)
BEGIN
    SELECT RAISE(ABORT, 'the ledger is append-only');
END;

CREATE TRIGGER ledger_goes_only_with_its_person BEFORE DELETE ON ledger
WHEN EXISTS (SELECT 1 FROM people p JOIN servers s ON s.id = p.server_id
    WHERE p.id = OLD.person_id AND p.user_id NOT NULL AND NOT s.purging)
BEGIN
    SELECT RAISE(ABORT, 'the ledger is append-only');
END;

-- How much a trainer has had of something with a weekly limit, in the latest week that they had any.
CREATE TABLE tallies (
    trainer_id INTEGER NOT NULL REFERENCES trainers ON DELETE CASCADE,
    rules TEXT NOT NULL,
    what TEXT NOT NULL,
    week INTEGER NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (trainer_id, rules, what)
) STRICT, WITHOUT ROWID;

-- A trade lasts until it is made or declined.
CREATE TABLE trades (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    maker_id INTEGER NOT NULL REFERENCES trainers ON DELETE CASCADE,
    taker_id INTEGER NOT NULL REFERENCES trainers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    -- It waits for staff.
    accepted INTEGER NOT NULL DEFAULT 0,
    terms TEXT NOT NULL
) STRICT;
CREATE INDEX trades_by_maker ON trades (maker_id);
CREATE INDEX trades_by_taker ON trades (taker_id);

-- The file as staff wrote it, and what it says besides its areas.
CREATE TABLE regions (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    rules TEXT NOT NULL,
    -- From which the salts of its tables are derived.
    secret BLOB NOT NULL,
    starting_money INTEGER NOT NULL,
    economy TEXT NOT NULL,
    rivals TEXT NOT NULL,
    source TEXT NOT NULL,
    PRIMARY KEY (campaign_id, rules)
) STRICT;

CREATE TABLE areas (
    id INTEGER PRIMARY KEY,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    rules TEXT NOT NULL,
    name TEXT NOT NULL,
    -- With hidden entries: the SHA-256 of `sealed`, which is its salted text.
    seal TEXT,
    area TEXT NOT NULL,
    sealed TEXT,
    UNIQUE (campaign_id, rules, name)
) STRICT;

-- Each sealed table that was rolled on. It outlasts its region.
CREATE TABLE seals (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    seal TEXT NOT NULL,
    sealed TEXT NOT NULL,
    PRIMARY KEY (campaign_id, seal)
) STRICT;

-- The hidden entries that have been rolled, by their words.
CREATE TABLE discoveries (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    rules TEXT NOT NULL,
    area TEXT NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (campaign_id, rules, area, entry)
) STRICT, WITHOUT ROWID;

-- The area of a channel or thread.
CREATE TABLE places (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    rules TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    area TEXT NOT NULL,
    PRIMARY KEY (campaign_id, rules, channel_id)
) STRICT, WITHOUT ROWID;

-- The area and the count are the expedition's, and the same for all who are on it.
ALTER TABLE travellers ADD COLUMN area TEXT;
ALTER TABLE travellers ADD COLUMN explorations INTEGER NOT NULL DEFAULT 0;
ALTER TABLE travellers ADD COLUMN has_explored INTEGER NOT NULL DEFAULT 0;
-- The area that a battle's player named.
ALTER TABLE logs ADD COLUMN area TEXT;
-- The roll that made each of their catches.
ALTER TABLE seats ADD COLUMN catches TEXT NOT NULL DEFAULT '[]';
ALTER TABLE pokemon ADD COLUMN progress TEXT NOT NULL DEFAULT '{}';
