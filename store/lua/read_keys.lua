#!lua flags=no-writes
-- Returns the type, expiry and content of each of KEYS, as of one instant.
-- Each key has an argument, which for a sorted set is the rank from which to read.
local readers = {
  string = function(key) return {redis.call('GET', key)} end,
  list = function(key) return redis.call('LRANGE', key, 0, -1) end,
  set = function(key) return redis.call('SMEMBERS', key) end,
  hash = function(key) return redis.call('HGETALL', key) end,
  zset = function(key, from_rank) return redis.call('ZRANGE', key, from_rank, -1, 'WITHSCORES') end,
}

local rows = {}
for index, key in ipairs(KEYS) do
  local shape = redis.call('TYPE', key).ok
  rows[index] = {shape, redis.call('PEXPIRETIME', key), readers[shape] and readers[shape](key, ARGV[index]) or {}}
end
return rows
