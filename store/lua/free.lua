#!lua
-- Frees the players of a finished random game, unless they are in their next game already.
local busy = KEYS[1]
local game_id = ARGV[1] -- The players' ids follow.

for index = 2, #ARGV do
  if redis.call('HGET', busy, ARGV[index]) == game_id then
    redis.call('HDEL', busy, ARGV[index])
  end
end
