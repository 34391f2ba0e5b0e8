#!lua
-- Stores a player's revocation, unless a later one is there.
local revocations, id_digest, revoked_ms = KEYS[1], ARGV[1], ARGV[2]

redis.call('HSET', revocations, id_digest, math.max(revoked_ms, redis.call('HGET', revocations, id_digest) or 0))
