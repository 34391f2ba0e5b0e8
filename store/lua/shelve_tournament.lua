#!lua flags=allow-oom
-- Deletes the log of a tournament that is in the archive, and keeps its card. Returns 0 if the tournament has
-- changed since it was copied, which the card shows: every change deletes or replaces it.
local log, card = KEYS[1], KEYS[2]
local copied_card = ARGV[1]

if redis.call('GET', card) ~= copied_card then
  return 0
end
redis.call('UNLINK', log)
return 1
