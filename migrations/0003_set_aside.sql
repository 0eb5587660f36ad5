-- A post with a part that Discord takes in no form. It holds nothing up, and `stuck` says why.
ALTER TABLE outbox ADD COLUMN set_aside INTEGER NOT NULL DEFAULT 0;
