#!lua flags=no-writes
-- A game's record and its waiting commands, as of one instant.
local game, commands = KEYS[1], KEYS[2]

return {redis.call('GET', game), redis.call('LRANGE', commands, 0, -1)}
