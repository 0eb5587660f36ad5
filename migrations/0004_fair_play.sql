-- What a trainer has had in a game that a moderated campaign gives only once.
CREATE TABLE grants (
    trainer_id INTEGER NOT NULL REFERENCES trainers ON DELETE CASCADE,
    rules TEXT NOT NULL,
    what TEXT NOT NULL,
    PRIMARY KEY (trainer_id, rules, what)
) STRICT, WITHOUT ROWID;

-- An item keeps its row in a bag after the last of it is used.
INSERT INTO grants
SELECT DISTINCT b.trainer_id, b.rules, 'kit' FROM bags b
JOIN trainers t ON t.id = b.trainer_id JOIN campaigns c ON c.id = t.campaign_id
WHERE b.item IN (SELECT key FROM json_each(c.settings, '$.kit'));

-- The note of a starter names no game, so it counts for each that the trainer has played.
INSERT INTO grants
SELECT trainer_id, rules, 'starter' FROM (
    SELECT trainer_id, rules FROM bags
    UNION SELECT trainer_id, rules FROM pokemon
    UNION SELECT s.trainer_id, b.rules FROM seats s JOIN battles b ON b.id = s.battle_id
)
WHERE trainer_id IN (SELECT trainer_id FROM notes WHERE entry ->> 'sheet_change' LIKE '% as a starter.');

-- The battles that count for nobody's record.
CREATE TABLE practice (
    battle_id INTEGER PRIMARY KEY REFERENCES logs ON DELETE CASCADE
) STRICT;

INSERT INTO practice
SELECT battle_id FROM steps WHERE number = 1 AND deed ->> '$.start.setup.practice';

-- Orders an expedition's company. The first leads it.
ALTER TABLE trainers ADD COLUMN company_place INTEGER NOT NULL DEFAULT 0;
