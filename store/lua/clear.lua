#!lua
-- Notes that a game service holds no move or debt for a game from before a deadline.
local cleared = KEYS[1]
local term, deadline_ms = ARGV[1], tonumber(ARGV[2])
local KEEP_MS = 5000

if deadline_ms > tonumber(redis.call('HGET', cleared, term) or 0) then
  redis.call('HSET', cleared, term, ARGV[2])
end
redis.call('PEXPIRE', cleared, KEEP_MS)
