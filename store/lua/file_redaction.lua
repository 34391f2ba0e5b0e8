#!lua flags=allow-oom
-- Files the rewriting of app events. It runs on a full Redis, because deleting games is how one is freed.
local due = KEYS[1]
local subject, now_ms = unpack(ARGV)

file_work(due, subject, now_ms, now_ms)
