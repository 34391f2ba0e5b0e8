#!lua
-- Leaves a command for the matchmaker. Returns 0 if the game is gone, or too many commands are waiting.
local game, commands, marks, due_commands = unpack(KEYS)
local game_id, command, now_ms = ARGV[1], ARGV[2], ARGV[3]
local MAX_WAITING = 16

local exists = redis.call('EXISTS', game) == 1 or mark_of(marks, game_id)
if not exists or redis.call('LLEN', commands) >= MAX_WAITING then
  return 0
end
redis.call('RPUSH', commands, command)
file_work(due_commands, game_id, now_ms, now_ms)
return 1
