-- Version 0.1.0 did not note doubtful removals. The server looks into the answers marked here when it next starts.
-- Rows
UPDATE "TwinSet" SET doubtful = array_append(doubtful, 'removed-text:unread')
WHERE wanted > 0 AND NOT "handedOut"
  AND id IN (SELECT "twinSetId" FROM "Answer" WHERE row ~* '[</[◁|:_](think|thought|reasoning|scratchpad|channel)|assistantfinal');
