#!lua
-- Removes a room that nobody has joined. Returns 0 if somebody has.
local room, hosted = KEYS[1], KEYS[2]
local code = ARGV[1]

if redis.call('HEXISTS', room, 'guest') == 1 then
  return 0
end
redis.call('DEL', room)
redis.call('ZREM', hosted, code)
redis.call('SPUBLISH', room, '')
return 1
