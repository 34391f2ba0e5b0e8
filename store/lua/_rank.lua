-- Prepended to every script that puts a player on the leaderboards of one category: that of everybody, and that
-- of the established ratings. An empty score takes the player off that board, and so does a ban or a deletion.
local function rank(player, player_id, boards, scores)
  local is_listed = redis.call('HEXISTS', player, 'name') == 1 and redis.call('HEXISTS', player, 'banned') == 0
  for index, board in ipairs(boards) do
    if is_listed and scores[index] ~= '' then
      redis.call('ZADD', board, scores[index], player_id)
    else
      redis.call('ZREM', board, player_id)
    end
  end
end
