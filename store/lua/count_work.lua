#!lua flags=no-writes
-- Returns, for each set of due work in KEYS, how much is filed, how much is due, and the longest wait.
local now_ms = ARGV[1]

local rows = {}
for index, due in ipairs(KEYS) do
  local earliest_ms = redis.call('ZRANGE', due, 0, 0, 'WITHSCORES')[2] or now_ms
  rows[index] = {redis.call('ZCARD', due), redis.call('ZCOUNT', due, '-inf', now_ms), math.max(0, now_ms - earliest_ms)}
end
return rows
