#!lua flags=no-writes
-- Takes each player's record of presence and their live games, as two keys. A player is present if they hold a
-- connection or have only just left. Returns 0 for one who is not, and otherwise the ids of their unsettled
-- games, other than games of days.
local now_ms = tonumber(ARGV[1])

local function games_but_days(live_games)
  local marks, game_ids = redis.call('HGETALL', live_games), {}
  for index = 1, #marks, 2 do
    if marks[index + 1] ~= 'days' then
      table.insert(game_ids, marks[index])
    end
  end
  return game_ids
end

local found = {}
for index = 1, #KEYS, 2 do
  local presence = KEYS[index]
  local ttl_ms = redis.call('PTTL', presence) -- The record of a connected player does not expire.
  local is_present = ttl_ms == -1 or (ttl_ms > 0 and tonumber(redis.call('HGET', presence, 'away_at') or 0) > now_ms)
  table.insert(found, is_present and games_but_days(KEYS[index + 1]) or 0)
end
return found
