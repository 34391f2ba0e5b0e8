#!lua
-- Replaces a review's record. Returns 0 if it has changed, or the game is gone.
local review, game, marks = KEYS[1], KEYS[2], KEYS[3]
local expected, record, done, game_id = unpack(ARGV)

if (redis.call('EXISTS', game) == 0 and not mark_of(marks, game_id)) or (redis.call('GET', review) or '') ~= expected then
  return 0
end
redis.call('SET', review, record)
if done ~= '' then
  redis.call('SPUBLISH', review, done)
end
return 1
