#!lua
-- Creates a player. Returns 0 if the id is taken.
local player, ban, revocations = unpack(KEYS)
local unused_ttl_ms = ARGV[1] -- This is empty for a player who never expires.
local id_digest = ARGV[2] -- The record's fields and values follow.

if redis.call('EXISTS', player) == 1 then
  return 0
end
redis.call('HSET', player, unpack(ARGV, 3))
local revoked_ms = redis.call('HGET', revocations, id_digest)
if revoked_ms and tonumber(revoked_ms) > tonumber(redis.call('HGET', player, 'revoked_ms') or 0) then
  redis.call('HSET', player, 'revoked_ms', revoked_ms)
end
if redis.call('HGET', ban, 'scope') == 'all' then
  redis.call('HSET', player, 'banned', 1)
end
if unused_ttl_ms ~= '' then
  redis.call('PEXPIRE', player, unused_ttl_ms)
end
return 1
