#!lua
-- Sets the name and ratings that the app's back end gives a player, who then never expires.
-- Records the event only if that changed something. Returns 0 for a deleted player.
local player, due_events = KEYS[1], KEYS[2] -- then a leaderboard for each rating
local player_id, name, now_s, event = unpack(ARGV, 1, 4) -- then four values for each rating

if redis.call('HEXISTS', player, 'name') == 0 then
  return 0
end
local has_changed = redis.call('HSETNX', player, 'registered', 1) == 1
redis.call('PERSIST', player)
if name ~= '' and name ~= redis.call('HGET', player, 'name') then
  redis.call('HSET', player, 'name', name, 'named_s', now_s)
  has_changed = true
end
for index = 3, #KEYS do
  local speed, given, rating, rank_score = unpack(ARGV, 4 * index - 7, 4 * index - 4)
  -- A repeat must not undo the games that have been played since.
  if redis.call('HGET', player, 'given:' .. speed) ~= given then
    redis.call('HSET', player, 'given:' .. speed, given, 'rating:' .. speed, rating)
    redis.call('HDEL', player, 'trend:' .. speed)
    if redis.call('HEXISTS', player, 'banned') == 0 then
      redis.call('ZADD', KEYS[index], rank_score, player_id)
    end
    has_changed = true
  end
end
if has_changed then
  record_event(due_events, event)
end
return 1
