#!lua flags=no-writes
-- Returns whether Redis holds a game's record, and the game's mark if it is in the archive.
local game, marks = KEYS[1], KEYS[2]
local game_id = ARGV[1]

return {redis.call('EXISTS', game), mark_of(marks, game_id)}
