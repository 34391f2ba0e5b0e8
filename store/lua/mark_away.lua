#!lua
-- Notes that a player's games are being told of their absence, so that their return is told too.
local presence = KEYS[1]
local KEEP_MS = 86400000

local is_connected = redis.call('PTTL', presence) == -1
redis.call('HSET', presence, 'away', 1)
if not is_connected then
  redis.call('PEXPIRE', presence, KEEP_MS)
end
