#!lua
-- Puts an archived tournament's log in its place again, unless another process has been quicker.
local log, card, returning, due_director = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local tournament_id, card_seen, length, now_ms = unpack(ARGV)

local is_whole = redis.call('LLEN', returning) == tonumber(length)
if not is_whole or redis.call('EXISTS', log) == 1 or (redis.call('GET', card) or '') ~= card_seen then
  redis.call('UNLINK', returning)
  return 0
end
redis.call('RENAME', returning, log)
redis.call('PERSIST', log)
file_work(due_director, tournament_id, now_ms, now_ms)
return 1
