#!lua
-- Files work for now, unless it is filed already: filing it anew would take it from the worker who has it.
local due = KEYS[1]
local subject, now_ms = ARGV[1], ARGV[2]

if not redis.call('ZSCORE', due, subject) then
  file_work(due, subject, now_ms, now_ms)
end
