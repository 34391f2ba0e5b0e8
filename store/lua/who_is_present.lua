#!lua flags=no-writes
-- For each player's record of presence: 1 if they hold a connection or have only just left, and otherwise 0.
local now_ms = tonumber(ARGV[1])

local found = {}
for index, presence in ipairs(KEYS) do
  local ttl_ms = redis.call('PTTL', presence) -- the record of a connected player does not expire
  local is_present = ttl_ms == -1 or (ttl_ms > 0 and tonumber(redis.call('HGET', presence, 'away_at') or 0) > now_ms)
  found[index] = is_present and 1 or 0
end
return found
