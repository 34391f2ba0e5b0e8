#!lua flags=no-writes
-- Returns the players below a place on a leaderboard, with their ratings. Equal ratings are ordered by id.
-- With a second board, only the players who are on both count.
local leaderboard, other_board = KEYS[1], KEYS[2]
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

if other_board then
  local lowest_first = redis.call('ZINTER', 2, leaderboard, other_board, 'AGGREGATE', 'MAX', 'WITHSCORES')
  local found, start = {}, rating == '+inf' and math.huge or tonumber(rating)
  for index = #lowest_first - 1, 1, -2 do
    local id, score = lowest_first[index], lowest_first[index + 1]
    if #found < 2 * count and (tonumber(score) < start or tonumber(score) == start and sorts_before(id, player_id)) then
      table.insert(found, id)
      table.insert(found, score)
    end
  end
  return found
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
