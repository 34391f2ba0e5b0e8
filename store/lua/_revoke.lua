-- Refuses a player's JWTs from before an instant, and returns the instant that holds from now on.
-- That instant is later than the one given if a JWT was accepted ahead of its `iat`. Releases up to format 3
-- noted such an `iat` only in `named_s`.
local function revoke_jwts(player, revocations, id_digest, revoked_ms)
  local early_iat_s, named_s, own_ms = unpack(redis.call('HMGET', player, 'early_iat_s', 'named_s', 'revoked_ms'))
  local accepted_ms = (math.max(early_iat_s or 0, named_s or 0) + 1) * 1000
  revoked_ms = math.max(revoked_ms, accepted_ms, own_ms or 0, redis.call('HGET', revocations, id_digest) or 0)
  redis.call('HSET', revocations, id_digest, revoked_ms) -- A JWT can outlive the record.
  return revoked_ms
end
