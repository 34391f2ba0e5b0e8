#!lua flags=allow-oom
-- Reads a game for the archiver, with the due time of its archiving. Files that work if it is missing.
-- Returns only the due time while the game is live, unsettled, or has commands waiting.
local game, commands, marks, due_archive, due_deadline, due_settle = unpack(KEYS)
local game_id, now_ms = ARGV[1], ARGV[2]

if redis.call('ZSCORE', due_deadline, game_id) or redis.call('ZSCORE', due_settle, game_id)
    or redis.call('EXISTS', commands) == 1 then
  return {redis.call('ZSCORE', due_archive, game_id)}
end
redis.call('ZADD', due_archive, 'NX', now_ms, game_id)
return {
  redis.call('ZSCORE', due_archive, game_id),
  redis.call('GET', game),
  mark_of(marks, game_id),
}
