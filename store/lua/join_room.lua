#!lua
-- Gives a room's one seat to its first guest, with the durable record of the game. Returns the room.
local room, hosted, starts, due_start = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local code, guest_id, game_id, setup, now_ms, fallback_ms, keep_ms = unpack(ARGV)

if redis.call('EXISTS', room) == 1 and redis.call('HSETNX', room, 'guest', guest_id) == 1 then
  redis.call('HSET', room, 'game', game_id)
  redis.call('PEXPIRE', room, keep_ms)
  redis.call('ZREM', hosted, code)
  redis.call('HSET', starts, game_id, setup)
  file_work(due_start, game_id, fallback_ms, now_ms)
  redis.call('SPUBLISH', room, '')
end
return redis.call('HGETALL', room)
