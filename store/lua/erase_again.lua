#!lua
-- Puts a deleted player's tombstone back, and files their erasure again.
-- Returns 0 unless the player was deleted and is gone.
local player, deletions, due_erase = unpack(KEYS)
local player_id, id_digest, now_ms, due_ms = unpack(ARGV)

if redis.call('EXISTS', player) == 1 or redis.call('HEXISTS', deletions, id_digest) == 0 then
  return 0
end
redis.call('HSET', player, 'deleted', 1)
file_work(due_erase, player_id, due_ms, now_ms)
return 1
