#!lua
-- Ends a game service's term, unless it had a heartbeat after the given time.
-- Returns whether the term is over.
local pulse = KEYS[1]
local term, silent_since_ms = ARGV[1], tonumber(ARGV[2])

local beat_ms = redis.call('HGET', pulse, term)
if not beat_ms or tonumber(beat_ms) > silent_since_ms then
  return 0
end
if tonumber(beat_ms) > 0 then
  redis.call('HSET', pulse, term, '-' .. beat_ms)
end
return 1
