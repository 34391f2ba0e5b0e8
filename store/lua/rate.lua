#!lua
-- Counts a game towards a rating, once. Returns the change that it made, whenever that was;
-- nothing if the rating is no longer the one that the new one was worked out from.
local player, live_games, leaderboard = KEYS[1], KEYS[2], KEYS[3]
local player_id, game_id, speed, expected, rating, change, rank_score, before, trend_games = unpack(ARGV)
local field, trend_field = 'rating:' .. speed, 'trend:' .. speed

local counted = redis.call('HGET', live_games, game_id)
if not counted or redis.call('HEXISTS', player, 'name') == 0 then
  return '0' -- settled long ago, or the player is deleted
end
if counted ~= '' and counted ~= 'days' then
  return counted
end
if (redis.call('HGET', player, field) or '') ~= expected then
  return false
end
local trend = cjson.decode(redis.call('HGET', player, trend_field) or '[]')
table.insert(trend, tonumber(before))
if #trend > tonumber(trend_games) then
  table.remove(trend, 1)
end
redis.call('HSET', player, field, rating, trend_field, cjson.encode(trend))
redis.call('HSET', live_games, game_id, change)
if redis.call('HEXISTS', player, 'banned') == 0 then
  redis.call('ZADD', leaderboard, rank_score, player_id)
end
return change
