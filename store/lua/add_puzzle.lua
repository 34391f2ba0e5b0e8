#!lua
-- Sets a day's puzzle. Returns 0 if the day has a puzzle, or the position has been used.
local by_day, positions = KEYS[1], KEYS[2]
local day, position, puzzle = unpack(ARGV)

if redis.call('HEXISTS', by_day, day) == 1 or redis.call('SADD', positions, position) == 0 then
  return 0
end
redis.call('HSET', by_day, day, puzzle)
return 1
