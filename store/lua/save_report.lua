#!lua
-- Files, changes or deletes a report, and moves it between lists. Returns 0 if it is not as expected.
local report, due_events = KEYS[1], KEYS[2] -- then the lists that it leaves, and those that it joins
local expected, record, entry, lists_left, event = unpack(ARGV)

if (redis.call('GET', report) or '') ~= expected then
  return 0
end
if record == '' then
  redis.call('DEL', report)
else
  redis.call('SET', report, record)
end
for index = 3, #KEYS do
  if index <= 2 + tonumber(lists_left) then
    redis.call('ZREM', KEYS[index], entry)
  else
    redis.call('ZADD', KEYS[index], 0, entry)
  end
end
record_event(due_events, event)
return 1
