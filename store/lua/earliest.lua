#!lua flags=no-writes
-- Returns the index, from 0, and the earliest due time of each set of due work in KEYS that is not empty.
local found = {}
for index, due in ipairs(KEYS) do
  local earliest_ms = redis.call('ZRANGE', due, 0, 0, 'WITHSCORES')[2]
  if earliest_ms then
    found[#found + 1] = {index - 1, earliest_ms}
  end
end
return found
