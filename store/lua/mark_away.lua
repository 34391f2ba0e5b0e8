#!lua
-- Notes that a player's games are being told of their absence, so that their return is told too.
local presence = KEYS[1]
local KEEP_MS = 86400000

redis.call('HSET', presence, 'away', 1)
redis.call('PEXPIRE', presence, KEEP_MS)
