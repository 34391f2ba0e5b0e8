#!lua
-- Adds, changes or removes one bulk pairing if it is as the caller saw it, and files or withdraws its work.
-- An empty record stands for none.
local bulks, due = unpack(KEYS)
local id, old, new, subject, due_ms, now_ms, keep_ms = unpack(ARGV)

if (redis.call('HGET', bulks, id) or '') ~= old then
  return 0
end
if new == '' then
  redis.call('HDEL', bulks, id)
else
  redis.call('HSET', bulks, id, new)
  redis.call('PEXPIRE', bulks, keep_ms)
end
file_work(due, subject, due_ms, now_ms)
return 1
