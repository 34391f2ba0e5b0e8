#!lua
-- Sets a rating together with what it now holds of a corrected game. Returns 0 if either has changed since it was read.
local player, corrections, leaderboard = KEYS[1], KEYS[2], KEYS[3]
local player_id, game_id, speed, expected_rating, expected_held, rating, held, rank_score, games = unpack(ARGV)
local field = 'rating:' .. speed

if redis.call('HEXISTS', player, 'name') == 0
    or (redis.call('HGET', player, field) or '') ~= expected_rating
    or (redis.call('HGET', corrections, game_id) or '') ~= expected_held then
  return 0
end
redis.call('HSET', corrections, game_id, held)
if games == '0' and redis.call('HEXISTS', player, 'given:' .. speed) == 0 then
  -- Their only game is void, so they are unrated again.
  redis.call('HDEL', player, field, 'trend:' .. speed)
  redis.call('ZREM', leaderboard, player_id)
else
  redis.call('HSET', player, field, rating)
  if redis.call('HEXISTS', player, 'banned') == 0 then
    redis.call('ZADD', leaderboard, rank_score, player_id)
  end
end
return 1
