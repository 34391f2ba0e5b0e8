#!lua flags=no-writes
-- Returns the length of a tournament's log and some of its records. If it has no log here, also its card.
local log, card = KEYS[1], KEYS[2]
local first, last = ARGV[1], ARGV[2]

local length = redis.call('LLEN', log)
return {length, redis.call('LRANGE', log, first, last), length == 0 and redis.call('GET', card)}
