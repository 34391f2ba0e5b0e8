#!lua
-- Gives a player a new token of their own. The revocation keeps a restore from bringing the old one back.
local player, revocations = unpack(KEYS)
local id_digest, now_ms, token_hash = unpack(ARGV)

if redis.call('HEXISTS', player, 'name') == 1 then
  redis.call('HSET', player, 'token', token_hash, 'revoked_ms', revoke_jwts(player, revocations, id_digest, now_ms))
end
