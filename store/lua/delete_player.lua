#!lua
-- Deletes a player: their tokens end, they leave the leaderboards and their connections, and the erasure of the rest
-- is filed as due work. Returns 0 if there is no such player.
local player, deletions, revocations, due_erase, due_events, members, kept_groups = unpack(KEYS) -- The leaderboards follow.
local player_id, id_digest, deleted_ms, revoked_ms, may_return, keeps_groups, notice, event, now_ms, fallback_ms = unpack(ARGV)
local first_recorded_digest = 11

if redis.call('HEXISTS', player, 'name') == 0 then
  return 0
end
if revoked_ms ~= '' then
  revoke_jwts(player, revocations, id_digest, revoked_ms)
end
unrank(player, player_id, {unpack(KEYS, 8)})
local membership = redis.call('HMGET', player, unpack(MEMBERSHIP))
local groups, closed_groups, forbidden = unpack(membership)
list_member(members, player_id, groups, false)
if keeps_groups == '1' and may_return == '1' and (closed_groups or forbidden) then
  redis.call('HSET', kept_groups, id_digest, cjson.encode(membership))
end
-- A tombstone takes the record's place. It keeps the id taken until the player's games are anonymous.
local archived_ms, handovers = unpack(redis.call('HMGET', player, 'archived_ms', 'handovers'))
redis.call('DEL', player)
redis.call('HSET', player, 'deleted', may_return == '1' and 1 or 'for good')
if archived_ms then
  redis.call('HSET', player, 'archived_ms', archived_ms, 'handovers', handovers)
end
if closed_groups then -- Their games stay hidden until they are anonymous.
  redis.call('HSET', player, 'closed_groups', closed_groups)
end
for index = first_recorded_digest, #ARGV do
  redis.call('HSET', deletions, ARGV[index], deleted_ms)
end
file_work(due_erase, player_id, fallback_ms, now_ms)
record_event(due_events, event)
redis.call('SPUBLISH', player, notice)
return 1
