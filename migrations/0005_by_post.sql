-- A trainer can be in several battles, each in a channel of its own.
DROP INDEX one_battle_per_trainer;
-- Their queued choices, and which wait they were pinged for.
ALTER TABLE seats ADD COLUMN pace TEXT NOT NULL DEFAULT '{}';

-- A trainer on the expedition of a channel or thread. The earliest there leads it.
CREATE TABLE travellers (
    id INTEGER PRIMARY KEY,
    trainer_id INTEGER NOT NULL REFERENCES trainers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    UNIQUE (trainer_id, channel_id)
) STRICT;
CREATE INDEX travellers_by_channel ON travellers (channel_id);

-- The party that they set out with and their catches, with the wounds of that expedition.
CREATE TABLE travelling_pokemon (
    traveller_id INTEGER NOT NULL REFERENCES travellers ON DELETE CASCADE,
    pokemon_id INTEGER NOT NULL REFERENCES pokemon ON DELETE CASCADE,
    condition TEXT NOT NULL,
    PRIMARY KEY (traveller_id, pokemon_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX travelling_pokemon_by_pokemon ON travelling_pokemon (pokemon_id);

INSERT INTO travellers (trainer_id, channel_id)
SELECT id, expedition FROM trainers WHERE expedition NOT NULL ORDER BY company_place, id;
INSERT INTO travelling_pokemon
SELECT t.id, p.id, p.condition FROM travellers t JOIN pokemon p ON p.trainer_id = t.trainer_id
WHERE p.slot NOT NULL OR p.standing = 'unofficial';
UPDATE pokemon SET condition = '{}' WHERE id IN (SELECT pokemon_id FROM travelling_pokemon);
ALTER TABLE trainers DROP COLUMN company_place;

-- `trainers.expedition` is their latest. Setting it sets out, and clearing it ends them all.
CREATE TRIGGER trainers_set_out_and_come_home AFTER UPDATE OF expedition ON trainers
WHEN NEW.expedition IS NOT OLD.expedition
BEGIN
    DELETE FROM travellers WHERE trainer_id = NEW.id AND NEW.expedition IS NULL;
    INSERT OR IGNORE INTO travellers (trainer_id, channel_id)
    SELECT NEW.id, NEW.expedition WHERE NEW.expedition NOT NULL;
END;

CREATE TRIGGER travellers_take_their_party AFTER INSERT ON travellers
BEGIN
    INSERT INTO travelling_pokemon
    SELECT NEW.id, id, condition FROM pokemon WHERE trainer_id = NEW.trainer_id AND slot NOT NULL;
END;

-- Where staff are pinged, and the longest that a player may be away.
ALTER TABLE servers ADD COLUMN inbox_channel_id INTEGER;
ALTER TABLE servers ADD COLUMN away_days INTEGER NOT NULL DEFAULT 14;
-- Their latest absence. Its start is moved up where it continues an earlier one.
ALTER TABLE people ADD COLUMN away_since INTEGER;
ALTER TABLE people ADD COLUMN away_until INTEGER;

-- What a move did that the bot cannot run. A row lasts until its battle ends.
CREATE TABLE rulings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    battle_id INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    step INTEGER NOT NULL,
    text TEXT NOT NULL,
    -- The step that closed it.
    closed_in INTEGER
) STRICT;
CREATE INDEX rulings_by_battle ON rulings (battle_id);

-- The step after which staff were told that a battle stands idle.
CREATE TABLE idle_notices (
    battle_id INTEGER PRIMARY KEY REFERENCES battles ON DELETE CASCADE,
    step INTEGER NOT NULL
) STRICT;

-- Where approval was asked for, and why staff turned it down. Both last until it is approved.
ALTER TABLE pokemon ADD COLUMN asked_in INTEGER;
ALTER TABLE pokemon ADD COLUMN rejection TEXT;
CREATE INDEX pokemon_unapproved ON pokemon (campaign_id)
    WHERE standing IN ('catch_to_approve', 'sheet_to_approve') OR proposed NOT NULL;
UPDATE pokemon SET asked_in = (SELECT channel_id FROM campaigns WHERE id = campaign_id)
WHERE standing IN ('catch_to_approve', 'sheet_to_approve') OR proposed NOT NULL;

CREATE TRIGGER approval_ends_a_review AFTER UPDATE OF standing, proposed ON pokemon
WHEN NEW.asked_in NOT NULL AND NEW.standing = 'official' AND NEW.proposed IS NULL
BEGIN
    UPDATE pokemon SET asked_in = NULL, rejection = NULL WHERE id = NEW.id;
END;
