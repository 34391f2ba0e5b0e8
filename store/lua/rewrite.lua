#!lua
-- Replaces a game's record. Returns 0 if the game has changed.
local game = KEYS[1]
local expected_version, record, notice = ARGV[1], ARGV[2], ARGV[3]

if redis.call('GETRANGE', game, 0, 7) ~= expected_version then
  return 0
end
redis.call('SET', game, record)
if notice ~= '' then
  redis.call('SPUBLISH', game, notice)
end
return 1
