-- A snapshot is a patch on the state that followed it (see store::patch). A whole state is a patch
-- that keeps nothing.
ALTER TABLE snapshots RENAME COLUMN state TO patch;
UPDATE snapshots SET patch = json_array(patch);

-- A battle can span an upgrade. NULL stands for the version under which it started.
ALTER TABLE steps ADD COLUMN rules_version TEXT;

-- What the trainers in a post were called when it was made, by their keys. Its text has their
-- tokens. NULL where it has the names themselves.
ALTER TABLE outbox ADD COLUMN names TEXT;

-- Since when the bot has been missing from Discord's list of its servers.
ALTER TABLE servers ADD COLUMN left_at INTEGER;
-- `purging` now stays set for as long as a purge takes, and closes the server to every action.
CREATE INDEX servers_to_purge ON servers (id) WHERE purging;

-- Forgotten, while their battles may still hold their narration or pictures. That is so for all who
-- were forgotten before pictures were erased.
ALTER TABLE people ADD COLUMN erasing INTEGER NOT NULL DEFAULT 0;
CREATE INDEX people_to_erase ON people (id) WHERE erasing;
UPDATE people SET erasing = 1 WHERE user_id IS NULL;
UPDATE seats SET details = json_remove(details, '$.plan', '$.held_words') WHERE result NOT NULL;
