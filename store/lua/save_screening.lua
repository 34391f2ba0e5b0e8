#!lua
-- Stores a screening, unless its player has been deleted.
local screenings, player = unpack(KEYS)
local scope, record, ttl_ms = unpack(ARGV)

if redis.call('HEXISTS', player, 'name') == 1 then
  redis.call('HSET', screenings, scope, record)
  redis.call('PEXPIRE', screenings, ttl_ms)
end
