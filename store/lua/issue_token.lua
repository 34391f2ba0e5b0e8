#!lua
-- Gives a player another token. If they then hold too many, the tokens that expire first are dropped, and
-- the player's connections are told which. Returns 0 if there is no such player.
local player, tokens, due_events = KEYS[1], KEYS[2], KEYS[3]
local token_hash, expires_ms, most, event = unpack(ARGV)

if redis.call('HEXISTS', player, 'name') == 0 then
  return 0
end
for _, dropped in ipairs(redis.call('ZRANGE', tokens, 0, -most)) do
  local in_hex = dropped:gsub('.', function(byte) return ('%02x'):format(byte:byte()) end)
  redis.call('SPUBLISH', player, cmsgpack.pack({'token_dropped', in_hex})) -- a PlayerNotice
end
redis.call('ZREMRANGEBYRANK', tokens, 0, -most)
redis.call('ZADD', tokens, expires_ms, token_hash)
redis.call('PERSIST', player)
record_event(due_events, event)
return 1
