#!lua flags=allow-oom
-- Removes all that a partition has of a finished game. Returns whether the game existed.
local game, commands, marks, due_archive, review = unpack(KEYS)
local game_id = ARGV[1]

local existed = redis.call('EXISTS', game) == 1 or mark_of(marks, game_id)
redis.call('DEL', game, commands, review)
redis.call('ZREM', due_archive, game_id)
set_mark(marks, game_id, nil)
return existed and 1 or 0
