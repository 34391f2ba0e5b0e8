#!lua
-- Stores a group, or deletes it if `group` is empty, and files the work that brings its members up to date.
-- Returns -1 if there are too many groups, and otherwise whether that work is waiting.
local groups, group_ids, due_group, due_events = unpack(KEYS)
local group_id, group, event, most, now_ms, fallback_ms = unpack(ARGV)

local stored = redis.call('HGET', groups, group_id) or ''
if stored ~= group then
  if group == '' then
    redis.call('HDEL', groups, group_id)
    redis.call('ZREM', group_ids, group_id)
  elseif stored == '' and redis.call('HLEN', groups) >= tonumber(most) then
    return -1
  else
    redis.call('HSET', groups, group_id, group)
    redis.call('ZADD', group_ids, 0, group_id)
  end
  redis.call('SPUBLISH', groups, '')
  file_work(due_group, group_id, fallback_ms, now_ms)
  record_event(due_events, event)
end
return redis.call('ZSCORE', due_group, group_id) and 1 or 0
