#!lua flags=no-writes
-- For each set of due work in KEYS that is not empty: its place among them, from 0, and its earliest due time.
local found = {}
for index, due in ipairs(KEYS) do
  local earliest_ms = redis.call('ZRANGE', due, 0, 0, 'WITHSCORES')[2]
  if earliest_ms then
    found[#found + 1] = {index - 1, earliest_ms}
  end
end
return found
