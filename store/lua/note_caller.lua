#!lua
-- Notes that a player sent a game service a command over HTTP, and forgets the players who did so long ago.
local callers = KEYS[1]
local player_id, now_ms, keep_ms = unpack(ARGV)

redis.call('ZREMRANGEBYSCORE', callers, '-inf', now_ms - keep_ms)
redis.call('ZADD', callers, now_ms, player_id)
redis.call('PEXPIRE', callers, keep_ms)
