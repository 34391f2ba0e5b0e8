#!lua
-- Adds a game to a player's lists, once, and tells their connections. Returns their record.
-- If the game may have left those lists for the archive, this only returns the player's count of handovers.
-- The caller then makes sure that the game has not left, and calls again with that count.
local due_presence, player, live_games, presence, awaited, history = unpack(KEYS, 1, 6)
local public_history = KEYS[7] -- This key is given only for a public game.
local player_id, game_id, history_entry, notice = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
local white_surplus, check_presence_ms, now_ms, mark = ARGV[5], ARGV[6], ARGV[7], ARGV[8]
local created_ms, handovers_seen, must_come = tonumber(ARGV[9]), ARGV[10], ARGV[11] == '1'

if redis.call('EXISTS', player) == 0 then
  return {}
end
local archived_ms, handovers = unpack(redis.call('HMGET', player, 'archived_ms', 'handovers'))
if archived_ms and created_ms <= tonumber(archived_ms) and handovers ~= handovers_seen
    and not redis.call('ZSCORE', history, history_entry) then
  return handovers
end
if redis.call('ZADD', history, 'NX', 0, history_entry) == 1 then
  redis.call('HSET', live_games, game_id, mark)
  if public_history then
    redis.call('ZADD', public_history, 0, history_entry)
  end
  if white_surplus ~= '0' then
    redis.call('HINCRBY', player, 'white_surplus', white_surplus)
  end
  redis.call('PERSIST', player)
  if check_presence_ms ~= '' and not redis.call('ZSCORE', due_presence, player_id) then
    file_work(due_presence, player_id, check_presence_ms, now_ms)
  end
  -- A player who is connected, or has been seen since the game was created, has come already.
  if must_come and redis.call('PTTL', presence) ~= -1
      and tonumber(redis.call('HGET', presence, 'seen') or 0) < created_ms then
    redis.call('SADD', awaited, game_id)
  end
  redis.call('SPUBLISH', player, notice)
end
return redis.call('HGETALL', player)
