#!lua
-- Brings a player's places in one category up to date. It does nothing if the rating has changed since it was
-- read, because that change has ranked them already.
local player, everybody, established = unpack(KEYS)
local player_id, category, expected_rating, score, established_score = unpack(ARGV)

if (redis.call('HGET', player, 'rating:' .. category) or '') == expected_rating then
  rank(player, player_id, {everybody, established}, {score, established_score})
end
