#!lua flags=allow-oom
-- Files the rewriting of app events. It must run on a full Redis, where games are deleted to free memory.
local due = KEYS[1]
local subject, now_ms = unpack(ARGV)

file_work(due, subject, now_ms, now_ms)
