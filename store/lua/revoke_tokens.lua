#!lua
-- Ends every token of a player's, and their connections. Returns 0 if there is no such player.
local player, tokens, due_events, revocations = unpack(KEYS)
local id_digest, revoked_ms, notice, event = unpack(ARGV)

if redis.call('HEXISTS', player, 'name') == 0 then
  return 0
end
redis.call('DEL', tokens)
if redis.call('HSTRLEN', player, 'token') > 0 then
  redis.call('HSET', player, 'token', 'revoked') -- An empty field would let a JWT claim the id.
end
redis.call('HSET', player, 'revoked_ms', revoke_jwts(player, revocations, id_digest, revoked_ms))
redis.call('SPUBLISH', player, notice)
record_event(due_events, event)
return 1
