#!lua
-- Keeps the news of a result, and passes it to the player's connections.
local news, player = unpack(KEYS)
local game_id, at_ms, most_kept, kept_ms, notice = unpack(ARGV)

if redis.call('HEXISTS', player, 'name') == 1 then -- Nothing is stored about a deleted player.
  redis.call('ZADD', news, at_ms, game_id)
  redis.call('ZREMRANGEBYRANK', news, 0, -most_kept - 1)
  redis.call('PEXPIRE', news, kept_ms)
  redis.call('SPUBLISH', player, notice)
end
