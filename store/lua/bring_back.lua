#!lua
-- Puts an archived game's record back, so that it can be changed. Does nothing if Redis holds the record, or
-- if the game has changed since it was read.
local game, marks, due_archive = KEYS[1], KEYS[2], KEYS[3]
local game_id, expected_mark, record, now_ms = unpack(ARGV)

if mark_of(marks, game_id) == expected_mark and redis.call('SET', game, record, 'NX') then
  redis.call('ZADD', due_archive, now_ms, game_id)
end
