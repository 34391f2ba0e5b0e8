#!lua flags=allow-oom
-- Gives due work another subject, if it is still filed.
local due, subject, new_subject = KEYS[1], ARGV[1], ARGV[2]

local due_ms = redis.call('ZSCORE', due, subject)
if due_ms then
  redis.call('ZREM', due, subject)
  redis.call('ZADD', due, due_ms, new_subject)
end
