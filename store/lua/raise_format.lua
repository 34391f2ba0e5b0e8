#!lua flags=allow-oom
-- Raises the stored format towards the one wanted, as far as every process on the roster reads. Returns it.
-- A process that does not read `oldest_written` is ignored: `Roster.leave_older_formats` checks for those.
local format, processes, held = unpack(KEYS)
local wanted, oldest_written, dead_before_ms = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local hold = ARGV[4]

local stored = tonumber(redis.call('GET', format) or 0)
if hold == 'begin' and stored <= oldest_written then
  redis.call('SET', held, oldest_written)
end
if hold ~= 'end' and tonumber(redis.call('GET', held) or 0) == oldest_written then
  wanted = math.min(wanted, oldest_written)
end
local roster = redis.call('HGETALL', processes)
for index = 1, #roster, 2 do
  local process = cjson.decode(roster[index + 1])
  if process.seen_ms < dead_before_ms then
    redis.call('HDEL', processes, roster[index])
  elseif (process.reads_format or 0) >= oldest_written then
    wanted = math.min(wanted, process.reads_format)
  end
end
if wanted > stored then
  redis.call('SET', format, wanted)
  if wanted > oldest_written then
    redis.call('DEL', held)
  end
end
return math.max(wanted, stored)
