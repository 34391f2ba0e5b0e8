#!lua
-- Sets the name, metadata and ratings that the app's back end gives a player, who then never expires.
-- Records the event only if that changed something. Returns 0 for a deleted player, and
-- nothing if one of those ratings has changed since it was read.
local player, due_events = KEYS[1], KEYS[2] -- Two leaderboards follow for each rating.
local player_id, name, metadata, now_s, event = unpack(ARGV, 1, 5) -- Eight values follow for each rating.
local count = (#KEYS - 2) / 2

if redis.call('HEXISTS', player, 'name') == 0 then
  return 0
end
for number = 1, count do
  local category, _, expected_rating, expected_ledger = unpack(ARGV, 8 * number - 2, 8 * number + 1)
  local held = redis.call('HMGET', player, 'rating:' .. category, 'ledger:' .. category)
  if (held[1] or '') ~= expected_rating or (held[2] or '') ~= expected_ledger then
    return false
  end
end
local has_changed = redis.call('HSETNX', player, 'registered', 1) == 1
redis.call('PERSIST', player)
if name ~= '' and name ~= redis.call('HGET', player, 'name') then
  redis.call('HSET', player, 'name', name, 'named_s', now_s)
  has_changed = true
end
if metadata ~= '' and metadata ~= (redis.call('HGET', player, 'metadata') or 'null') then
  redis.call('HSET', player, 'metadata', metadata)
  has_changed = true
end
for number = 1, count do
  local category, given, _, _, rating, ledger, score, established_score = unpack(ARGV, 8 * number - 2, 8 * number + 5)
  -- A repeat must not undo the games that have been played since.
  if redis.call('HGET', player, 'given:' .. category) ~= given then
    redis.call('HSET', player, 'given:' .. category, given, 'rating:' .. category, rating)
    if ledger ~= '' then
      redis.call('HSET', player, 'ledger:' .. category, ledger)
    end
    redis.call('HDEL', player, 'trend:' .. category)
    rank(player, player_id, {KEYS[2 * number + 1], KEYS[2 * number + 2]}, {score, established_score})
    has_changed = true
  end
end
if has_changed then
  record_event(due_events, event)
end
return 1
