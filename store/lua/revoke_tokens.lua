#!lua
-- Ends every token of a player's, and their connections. Returns 0 for no player.
local player, tokens, due_events = KEYS[1], KEYS[2], KEYS[3]
local revoked_ms, notice, event = unpack(ARGV)

if redis.call('HEXISTS', player, 'name') == 0 then
  return 0
end
redis.call('DEL', tokens)
if redis.call('HSTRLEN', player, 'token') > 0 then
  redis.call('HSET', player, 'token', 'revoked') -- not empty, or a JWT could claim the id
end
local earlier_ms = redis.call('HGET', player, 'revoked_ms') or 0
redis.call('HSET', player, 'revoked_ms', math.max(revoked_ms, earlier_ms))
redis.call('SPUBLISH', player, notice)
record_event(due_events, event)
return 1
