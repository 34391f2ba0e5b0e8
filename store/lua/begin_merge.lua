#!lua
-- Gives a guest to an account: their token ends, and the rest is due work.
-- Returns 0 if the guest is gone, banned, or merged into another account.
local guest, due_merge, due_events = unpack(KEYS)
local guest_id, account_id, notice, event, now_ms, fallback_ms = unpack(ARGV)

local name, banned, heir_id = unpack(redis.call('HMGET', guest, 'name', 'banned', 'merged_into'))
if heir_id then
  return heir_id == account_id and 1 or 0
end
if not name or banned then
  return 0
end
redis.call('HSET', guest, 'merged_into', account_id, 'token', 'merged') -- No token has `merged` as its hash.
redis.call('PERSIST', guest)
file_work(due_merge, guest_id, fallback_ms, now_ms)
record_event(due_events, event)
redis.call('SPUBLISH', guest, notice)
return 1
