#!lua flags=no-writes
-- Returns a game's record and its waiting commands, as of one instant.
-- If the caller already holds this version of the game, the record is cut down to that version.
-- If Redis has no record and the game is in the archive, its mark is returned too.
local game, commands, marks = KEYS[1], KEYS[2], KEYS[3]
local held, game_id = ARGV[1], ARGV[2]

local is_held = held ~= '' and redis.call('GETRANGE', game, 0, #held - 1) == held
local record = is_held and held or redis.call('GET', game)
return {record, redis.call('LRANGE', commands, 0, -1), not record and mark_of(marks, game_id)}
