#!lua
-- Gives a player a new token of their own, and records that the old one was revoked.
local player, _, due_events, revocations = unpack(KEYS)
local id_digest, revoked_ms, token_hash, event = unpack(ARGV)

if redis.call('HEXISTS', player, 'name') == 1 then
  redis.call('HSET', player, 'token', token_hash, 'revoked_ms', revoke_jwts(player, revocations, id_digest, revoked_ms))
  record_event(due_events, event)
end
