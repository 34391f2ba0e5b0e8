#!lua flags=allow-oom
-- Removes both sides of a block.
local blocks, blocked_by = KEYS[1], KEYS[2]
local blocker_id, blocked_id = unpack(ARGV)

redis.call('ZREM', blocks, blocked_id)
redis.call('ZREM', blocked_by, blocker_id)
