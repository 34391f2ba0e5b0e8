#!lua flags=allow-oom
-- Leaves only the card of a tournament that is in the archive. Any change since has deleted or replaced that.
local log, card = KEYS[1], KEYS[2]
local copied_card = ARGV[1]

if redis.call('GET', card) ~= copied_card then
  return 0
end
redis.call('UNLINK', log)
return 1
