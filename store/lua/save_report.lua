#!lua
-- Files, changes or deletes a report, and moves it between lists.
-- Returns 0 if the report has changed since it was read.
-- KEYS ends with the lists that the report leaves, and then the lists that it joins.
local report, reported_chat, due_events = unpack(KEYS)
local expected, record, entry, lists_left, is_open, event = unpack(ARGV)

if (redis.call('GET', report) or '') ~= expected then
  return 0
end
if record == '' then
  redis.call('DEL', report)
else
  redis.call('SET', report, record)
end
if is_open == '0' then
  redis.call('DEL', reported_chat)
end
for index = 4, #KEYS do
  if index <= 3 + tonumber(lists_left) then
    redis.call('ZREM', KEYS[index], entry)
  else
    redis.call('ZADD', KEYS[index], 0, entry)
  end
end
record_event(due_events, event)
return 1
