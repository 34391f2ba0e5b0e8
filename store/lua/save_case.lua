#!lua
-- Opens, changes or deletes a case. Returns 0 if it has changed since it was read.
local case, due_events, all, was_about, about, open, closed = unpack(KEYS)
local expected, record, entry, status, event = unpack(ARGV)

if (redis.call('GET', case) or '') ~= expected then
  return 0
end
for _, list in ipairs({all, was_about, open, closed}) do
  redis.call('ZREM', list, entry)
end
if record == '' then
  redis.call('DEL', case)
else
  redis.call('SET', case, record)
  for _, list in ipairs({all, about, status == 'open' and open or closed}) do
    redis.call('ZADD', list, 0, entry)
  end
end
record_event(due_events, event)
return 1
