#!lua flags=no-writes
-- Returns how many of this partition's players each of these groups has.
local members = KEYS[1] -- ARGV holds the groups' ids.

local counts = {}
for index, group_id in ipairs(ARGV) do
  counts[index] = redis.call('ZLEXCOUNT', members, '[' .. group_id .. ' ', '(' .. group_id .. '!')
end
return counts
