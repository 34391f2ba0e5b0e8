#!lua
-- Notes the `iat` of a JWT that is used before that time, so that a revocation or a deletion covers it.
-- Returns when the player's JWTs were last revoked, or nothing if there is no such player.
local player = KEYS[1]
local issued_s = tonumber(ARGV[1])

local name, noted_s, revoked_ms = unpack(redis.call('HMGET', player, 'name', 'early_iat_s', 'revoked_ms'))
if not name then
  return false
end
redis.call('HSET', player, 'early_iat_s', math.max(issued_s, noted_s or 0))
return tonumber(revoked_ms or 0)
