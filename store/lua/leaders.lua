#!lua flags=no-writes
-- Returns the players below a place on a leaderboard, with their ratings. Equal ratings are ordered by id.
local leaderboard = KEYS[1]
local rating, player_id, count = unpack(ARGV)

-- This compares bytes, as Redis does, because Lua's own `<` follows the locale.
local function sorts_before(one, other)
  for index = 1, math.min(#one, #other) do
    if one:byte(index) ~= other:byte(index) then
      return one:byte(index) < other:byte(index)
    end
  end
  return #one < #other
end

-- Thousands of players can share a rating, so the place among them is found by binary search.
local low = redis.call('ZCOUNT', leaderboard, '(' .. rating, '+inf')
local high = low + redis.call('ZCOUNT', leaderboard, rating, rating)
while low < high do
  local middle = math.floor((low + high) / 2)
  if sorts_before(redis.call('ZRANGE', leaderboard, middle, middle, 'REV')[1], player_id) then
    high = middle
  else
    low = middle + 1
  end
end
return redis.call('ZRANGE', leaderboard, low, low + count - 1, 'REV', 'WITHSCORES')
