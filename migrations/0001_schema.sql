-- Discord's ids fit SQLite's signed integers. Times are Unix seconds.
-- Stored text names a trainer by a token (see model::cast), never by name.

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    staff_role_id INTEGER,
    -- Set only inside the transaction that purges the server.
    purging INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    settings TEXT NOT NULL,
    homebrew TEXT,
    UNIQUE (server_id, channel_id)
) STRICT;

-- A linked channel plays another's campaign. Its own waits for it to be unlinked.
CREATE TABLE links (
    channel_id INTEGER PRIMARY KEY,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE
) STRICT;
CREATE INDEX links_by_campaign ON links (campaign_id);

-- The only place that holds a Discord user's id, so that forgetting one rewrites no roll.
CREATE TABLE people (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id INTEGER,
    UNIQUE (server_id, user_id)
) STRICT;

CREATE TABLE trainers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    name TEXT NOT NULL,
    profile TEXT NOT NULL,
    -- The channel or thread of the expedition that they are on.
    expedition INTEGER,
    UNIQUE (person_id, campaign_id)
) STRICT;
CREATE INDEX trainers_by_expedition ON trainers (campaign_id, expedition);

CREATE TABLE bags (
    trainer_id INTEGER NOT NULL REFERENCES trainers ON DELETE CASCADE,
    rules TEXT NOT NULL,
    item TEXT NOT NULL,
    count INTEGER NOT NULL CHECK (count >= 0),
    PRIMARY KEY (trainer_id, rules, item)
) STRICT, WITHOUT ROWID;

CREATE TABLE pokemon (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    -- NULL for an opponent that staff made.
    trainer_id INTEGER REFERENCES trainers ON DELETE CASCADE,
    rules TEXT NOT NULL,
    name TEXT NOT NULL,
    -- The trainer whose team such an opponent is on. NULL for a wild one.
    rival TEXT,
    -- The place in the party. NULL in the box.
    slot INTEGER,
    standing TEXT NOT NULL,
    condition TEXT NOT NULL,
    -- An edited sheet that waits for approval.
    proposed TEXT,
    sheet TEXT NOT NULL
) STRICT;
CREATE INDEX pokemon_by_owner ON pokemon (trainer_id, campaign_id, rules, slot);
CREATE INDEX pokemon_by_campaign ON pokemon (campaign_id);

-- A run of provable dice: a battle's, or a campaign's for everything else.
CREATE TABLE logs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    secret BLOB NOT NULL,
    is_battle INTEGER NOT NULL,
    revealed INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX logs_by_campaign ON logs (campaign_id, is_battle, revealed);

CREATE TABLE battles (
    id INTEGER PRIMARY KEY REFERENCES logs ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    rules TEXT NOT NULL,
    rules_version TEXT NOT NULL,
    started_at INTEGER NOT NULL,
    ended_at INTEGER,
    steps INTEGER NOT NULL,
    format INTEGER NOT NULL,
    -- The whole battle: its sheets, options and wild move lists too.
    state TEXT NOT NULL
) STRICT;
CREATE INDEX battles_by_channel ON battles (channel_id);
CREATE UNIQUE INDEX one_battle_per_channel ON battles (channel_id) WHERE ended_at IS NULL;

-- A player's place in a battle.
CREATE TABLE seats (
    battle_id INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    number INTEGER NOT NULL,
    trainer_id INTEGER NOT NULL REFERENCES trainers ON DELETE CASCADE,
    -- NULL while the battle runs.
    result TEXT,
    -- When to remind them or act for them.
    wake_at INTEGER,
    details TEXT NOT NULL,
    PRIMARY KEY (battle_id, number)
) STRICT;
CREATE INDEX seats_by_trainer ON seats (trainer_id, result);
CREATE UNIQUE INDEX one_battle_per_trainer ON seats (trainer_id) WHERE result IS NULL;
CREATE INDEX seats_by_alarm ON seats (wake_at) WHERE wake_at IS NOT NULL;

-- One action in a battle.
CREATE TABLE steps (
    battle_id INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    number INTEGER NOT NULL,
    nonce TEXT NOT NULL,
    at INTEGER NOT NULL,
    -- The step that undid this one.
    voided_by INTEGER,
    deed TEXT NOT NULL,
    entries TEXT NOT NULL,
    PRIMARY KEY (battle_id, number)
) STRICT;

-- The state before each step that can still be undone.
CREATE TABLE snapshots (
    battle_id INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    step INTEGER NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (battle_id, step)
) STRICT;

CREATE TABLE rolls (
    id INTEGER PRIMARY KEY,
    log_id INTEGER NOT NULL REFERENCES logs,
    number INTEGER NOT NULL,
    -- NULL outside a battle.
    step INTEGER,
    server_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    -- NULL for the side that the bot plays.
    person_id INTEGER,
    kind TEXT NOT NULL,
    at INTEGER NOT NULL,
    nonce TEXT NOT NULL,
    line TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX rolls_by_log ON rolls (log_id, number);
CREATE INDEX rolls_by_server ON rolls (server_id, at);
CREATE INDEX rolls_by_kind ON rolls (server_id, kind, at);
-- The trailing columns let a second filter be checked without leaving the index.
CREATE INDEX rolls_by_channel ON rolls (server_id, channel_id, at, id, kind);
CREATE INDEX rolls_by_person ON rolls (server_id, person_id, at, id, kind, channel_id)
    WHERE person_id IS NOT NULL;

CREATE TRIGGER rolls_never_change BEFORE UPDATE ON rolls
BEGIN
    SELECT RAISE(ABORT, 'rolls are append-only');
END;

-- REPLACE deletes without firing the trigger below.
CREATE TRIGGER rolls_are_not_replaced BEFORE INSERT ON rolls
WHEN EXISTS (SELECT 1 FROM rolls WHERE id = NEW.id)
    OR EXISTS (SELECT 1 FROM rolls WHERE log_id = NEW.log_id AND number = NEW.number)
BEGIN
    SELECT RAISE(ABORT, 'rolls are append-only');
END;

CREATE TRIGGER rolls_go_only_in_a_purge BEFORE DELETE ON rolls
WHEN NOT EXISTS (SELECT 1 FROM servers WHERE id = OLD.server_id AND purging)
BEGIN
    SELECT RAISE(ABORT, 'rolls are append-only');
END;

-- The message that showed a run of a log's rolls.
CREATE TABLE showings (
    log_id INTEGER NOT NULL REFERENCES logs ON DELETE CASCADE,
    last_roll INTEGER NOT NULL,
    first_roll INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    PRIMARY KEY (log_id, last_roll)
) STRICT, WITHOUT ROWID;

-- Sheet changes, settings and what staff did outside a battle.
CREATE TABLE notes (
    id INTEGER PRIMARY KEY,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    -- Whom it is about, and the battle that they were in or entered next.
    trainer_id INTEGER REFERENCES trainers ON DELETE CASCADE,
    battle_id INTEGER,
    at INTEGER NOT NULL,
    entry TEXT NOT NULL
) STRICT;
CREATE INDEX notes_by_campaign ON notes (campaign_id);
CREATE INDEX notes_by_trainer ON notes (trainer_id, battle_id);
CREATE INDEX notes_by_battle ON notes (battle_id) WHERE battle_id IS NOT NULL;

-- What a button will do that does not fit in its id: a challenge, a request to join.
CREATE TABLE proposals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    trainer_id INTEGER NOT NULL REFERENCES trainers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    proposal TEXT NOT NULL
) STRICT;
CREATE INDEX proposals_by_trainer ON proposals (trainer_id);

-- Messages that are committed and not yet posted.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    -- The interaction whose reply may have carried the first part.
    reply_token TEXT,
    parts_posted INTEGER NOT NULL DEFAULT 0,
    -- Why Discord will not take it. The channel then waits for someone to act there.
    stuck TEXT,
    message TEXT NOT NULL
) STRICT;
CREATE INDEX outbox_by_channel ON outbox (channel_id);

-- Recent interactions, since the gateway may deliver one twice.
CREATE TABLE handled (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL
) STRICT;

CREATE TABLE imported_dex (
    revision INTEGER PRIMARY KEY AUTOINCREMENT,
    layer TEXT NOT NULL
) STRICT;
