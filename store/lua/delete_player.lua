#!lua
-- Deletes a player: their tokens end, they leave the leaderboards and their connections, and the erasure of the rest
-- is filed as due work. Returns 0 if there is no such player.
local player, deletions, revocations, due_erase, due_events = unpack(KEYS) -- The leaderboards follow.
local player_id, id_digest, deleted_ms, revoked_ms, may_return, notice, event, now_ms, fallback_ms = unpack(ARGV)
local first_recorded_digest = 10

if redis.call('HEXISTS', player, 'name') == 0 then
  return 0
end
if revoked_ms ~= '' then
  revoke_jwts(player, revocations, id_digest, revoked_ms)
end
-- A tombstone takes the record's place. It keeps the id taken until the player's games are anonymous.
local archived_ms, handovers = unpack(redis.call('HMGET', player, 'archived_ms', 'handovers'))
redis.call('DEL', player)
redis.call('HSET', player, 'deleted', may_return == '1' and 1 or 'for good')
if archived_ms then
  redis.call('HSET', player, 'archived_ms', archived_ms, 'handovers', handovers)
end
for index = first_recorded_digest, #ARGV do
  redis.call('HSET', deletions, ARGV[index], deleted_ms)
end
for index = 6, #KEYS do
  redis.call('ZREM', KEYS[index], player_id)
end
file_work(due_erase, player_id, fallback_ms, now_ms)
record_event(due_events, event)
redis.call('SPUBLISH', player, notice)
return 1
