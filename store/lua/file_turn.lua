#!lua
-- Files a turn's notice, unless it is parked, which means that the turn has had its notice.
local due = KEYS[1]
local subject, due_ms, now_ms = ARGV[1], ARGV[2], ARGV[3]
local PARKED_BEYOND_MS = 3600000

if tonumber(redis.call('ZSCORE', due, subject) or 0) < now_ms + PARKED_BEYOND_MS then
  file_work(due, subject, due_ms, now_ms)
end
