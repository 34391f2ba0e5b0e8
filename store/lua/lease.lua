#!lua flags=allow-oom
-- Leases work that is due. Returns each subject with its due time, and the earliest score in the set.
local due = KEYS[1]
local now_ms, lease_score, most = ARGV[1], ARGV[2], ARGV[3]

local taken = redis.call('ZRANGE', due, '-inf', now_ms, 'BYSCORE', 'LIMIT', 0, most, 'WITHSCORES')
for index = 1, #taken, 2 do
  redis.call('ZADD', due, lease_score, taken[index])
end
return {taken, redis.call('ZRANGE', due, 0, 0, 'WITHSCORES')[2] or false}
