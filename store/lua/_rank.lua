-- Prepended to every script that changes a player's places on the leaderboards. `store/players/leaderboards.py`
-- explains the boards. Those of a player's groups are named here, since only the record says which they are.
local function boards_for_player(board, groups, closed_groups)
  local of_their_kind = (closed_groups or '') == '' and board or board .. ':closed'
  local boards = {of_their_kind}
  for group_id in (groups or ''):gmatch('%S+') do
    table.insert(boards, of_their_kind .. '/' .. group_id)
  end
  return boards
end

-- An empty or missing score takes the player off that board, and so does a ban or a deletion.
local function rank(player, player_id, boards, scores)
  local name, banned, unrated, groups, closed_groups =
    unpack(redis.call('HMGET', player, 'name', 'banned', 'unrated', 'groups', 'closed_groups'))
  for index, board in ipairs(boards) do
    for _, key in ipairs(boards_for_player(board, groups, closed_groups)) do
      if name and not (banned or unrated) and (scores[index] or '') ~= '' then
        redis.call('ZADD', key, scores[index], player_id)
      else
        redis.call('ZREM', key, player_id)
      end
    end
  end
end

-- Call this before the record's groups change or go.
local function unrank(player, player_id, boards)
  rank(player, player_id, boards, {})
end
