#!lua flags=allow-oom
-- Takes an archived game out of a player's history, and notes that the archive holds part of that history.
local player, history, public_history = KEYS[1], KEYS[2], KEYS[3]
local entry, created_ms = ARGV[1], ARGV[2]

redis.call('ZREM', history, entry)
redis.call('ZREM', public_history, entry)
if redis.call('EXISTS', player) == 1 then
  redis.call('HINCRBY', player, 'handovers', 1)
  if tonumber(redis.call('HGET', player, 'archived_ms') or 0) < tonumber(created_ms) then
    redis.call('HSET', player, 'archived_ms', created_ms)
  end
end
