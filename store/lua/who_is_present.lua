#!lua flags=no-writes
-- Returns, for each record of presence, 1 if its player holds a connection or has only just left, or else 0.
local now_ms = tonumber(ARGV[1])

local found = {}
for index, presence in ipairs(KEYS) do
  local ttl_ms = redis.call('PTTL', presence) -- The record of a connected player does not expire.
  local is_present = ttl_ms == -1 or (ttl_ms > 0 and tonumber(redis.call('HGET', presence, 'away_at') or 0) > now_ms)
  found[index] = is_present and 1 or 0
end
return found
