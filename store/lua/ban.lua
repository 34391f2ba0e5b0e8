#!lua flags=allow-oom
-- Stores a ban. A ban from everything also flags the player, unranks them and closes their connections.
-- A ban from rated play flags and unranks them too.
local player, ban, bans, due_ban, due_events = unpack(KEYS) -- The leaderboards follow.
local player_id, scope, reason, until_ms, moderator, notice, event, now_ms = unpack(ARGV)

local earlier = redis.call('HMGET', ban, 'scope', 'reason', 'until_ms')
redis.call('HSET', ban, 'scope', scope, 'reason', reason, 'until_ms', until_ms)
redis.call('HSETNX', ban, 'created_ms', now_ms)
redis.call('ZADD', bans, 0, player_id)
if redis.call('HEXISTS', player, 'name') == 1 then
  redis.call('HDEL', player, 'banned', 'unrated')
  flag_ban(player, scope)
  redis.call('PERSIST', player)
end
if scope ~= 'chat' then
  unrank(player, player_id, {unpack(KEYS, 6)})
end
if scope == 'all' then
  redis.call('SPUBLISH', player, notice)
end
if earlier[1] ~= scope or earlier[2] ~= reason or earlier[3] ~= until_ms then
  redis.call('HSET', ban, 'moderator', moderator)
  file_work(due_ban, player_id, now_ms, now_ms)
  record_event(due_events, event)
end
