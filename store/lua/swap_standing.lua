#!lua
-- Replaces a player's rating in one category, with its ledger and trend. An empty value stands for none.
-- If a game is named, this counts it, and marks it among the player's unsettled games so that it counts once.
-- If a guest is named, this notes that the rating came from them.
-- Returns 0 if any of these has changed since it was read, or if the player is deleted.
local player, live_games, everybody, established = unpack(KEYS)
local player_id, category, game_id, mark, guest_id = unpack(ARGV, 1, 5)
local expected_rating, expected_ledger, rating, ledger, trend, score, established_score = unpack(ARGV, 6)

local held = redis.call('HMGET', player, 'name', 'rating:' .. category, 'ledger:' .. category)
if not held[1] or (held[2] or '') ~= expected_rating or (held[3] or '') ~= expected_ledger then
  return 0
end
if game_id ~= '' then
  local old_mark = redis.call('HGET', live_games, game_id)
  if old_mark ~= '' and old_mark ~= 'days' then
    return 0
  end
  redis.call('HSET', live_games, game_id, mark)
end
if guest_id ~= '' then
  redis.call('HSET', player, 'inherited:' .. category, guest_id)
end
for field, value in pairs({['rating:'] = rating, ['ledger:'] = ledger, ['trend:'] = trend}) do
  if value == '' then
    redis.call('HDEL', player, field .. category)
  else
    redis.call('HSET', player, field .. category, value)
  end
end
rank(player, player_id, {everybody, established}, {score, established_score})
return 1
