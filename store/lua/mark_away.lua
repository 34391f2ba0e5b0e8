#!lua
-- Notes that a player's games are being told of their absence, so that their return is told too.
local presence = KEYS[1]
local KEEP_MS = 86400000

-- A record that exists has its expiry already, or has none because the player is back.
local is_new = redis.call('EXISTS', presence) == 0
redis.call('HSET', presence, 'away', 1)
if is_new then
  redis.call('PEXPIRE', presence, KEEP_MS)
end
