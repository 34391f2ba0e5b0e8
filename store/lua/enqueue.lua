#!lua
-- Leaves a command for the matchmaker. Returns 0 if too many are waiting.
local game, commands, due_commands = KEYS[1], KEYS[2], KEYS[3]
local game_id, command, now_ms = ARGV[1], ARGV[2], ARGV[3]
local MAX_WAITING = 16

if redis.call('EXISTS', game) == 0 or redis.call('LLEN', commands) >= MAX_WAITING then
  return 0
end
redis.call('RPUSH', commands, command)
file_work(due_commands, game_id, now_ms, now_ms)
return 1
