#!lua
-- Lists a bot as online for a while, and forgets the bots whose time is up.
local bots = KEYS[1]
local player_id, now_ms, until_ms = unpack(ARGV)

redis.call('ZREMRANGEBYSCORE', bots, '-inf', now_ms)
redis.call('ZADD', bots, until_ms, player_id)
redis.call('PEXPIREAT', bots, until_ms)
