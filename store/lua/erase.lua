#!lua
-- Removes the last of a deleted player, unless games have been added to their history meanwhile,
-- or have left it for the archive since the caller looked there.
local player, history = KEYS[1], KEYS[2] -- The player's other keys follow.
local handovers_seen = ARGV[1]

if redis.call('HEXISTS', player, 'deleted') == 0 then
  return 1
end
if redis.call('EXISTS', history) == 1 or (redis.call('HGET', player, 'handovers') or '0') ~= handovers_seen then
  return 0
end
redis.call('DEL', unpack(KEYS))
return 1
