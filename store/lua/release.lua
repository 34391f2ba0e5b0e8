#!lua flags=allow-oom
-- Gives leased work a new score, or removes it, but only while the lease still holds.
local due = KEYS[1]
local subject, lease_score, new_score = ARGV[1], ARGV[2], ARGV[3]

if tonumber(redis.call('ZSCORE', due, subject)) ~= tonumber(lease_score) then
  return 0
end
if new_score == '' then
  redis.call('ZREM', due, subject)
else
  redis.call('ZADD', due, new_score, subject)
end
return 1
