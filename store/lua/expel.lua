#!lua
-- Deletes or bans a player: off the leaderboards, off their connections, and the rest as due work.
local player, due_erase, due_events = KEYS[1], KEYS[2], KEYS[3] -- then the leaderboards
local player_id, how, notice, now_ms, fallback_ms, deleted_event = unpack(ARGV)

if redis.call('HEXISTS', player, 'name') == 0 then
  return 0
end
if how == 'ban' then
  redis.call('HSET', player, 'banned', 1)
else
  -- What is left marks the id as taken until its games are anonymous.
  local archived_ms, handovers = unpack(redis.call('HMGET', player, 'archived_ms', 'handovers'))
  redis.call('DEL', player)
  redis.call('HSET', player, 'deleted', 1)
  if archived_ms then
    redis.call('HSET', player, 'archived_ms', archived_ms, 'handovers', handovers)
  end
  file_work(due_erase, player_id, fallback_ms, now_ms)
  record_event(due_events, deleted_event)
end
redis.call('PERSIST', player)
for index = 4, #KEYS do
  redis.call('ZREM', KEYS[index], player_id)
end
redis.call('SPUBLISH', player, notice)
return 1
