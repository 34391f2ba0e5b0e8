#!lua
-- Appends to a game's log, files its due work and publishes. Returns 0 if the game has changed.
local game, commands = KEYS[1], KEYS[2] -- One key follows for each piece of work to file.
local expected_version, version, entries, notice = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
local first_command_id, pop, now_ms = ARGV[5], ARGV[6], ARGV[7]
local own_subscribers = ARGV[8] -- A subject and a due time follow for each piece of work.

local start = redis.call('GETRANGE', game, 0, 8) -- the version, then an x if the record is compressed
if start:sub(1, 8) ~= expected_version then
  return 0
end
if first_command_id ~= 'any' then
  -- An id is eight random bytes, so no other command contains it. With no id, no command may be waiting.
  local first = redis.call('LINDEX', commands, 0)
  if first_command_id == '' then
    if first then
      return 0
    end
  elseif not (first and first:find(first_command_id, 1, true)) then
    return 0
  end
end

if start:sub(9) == 'x' then
  -- APPEND would double the memory that this settled record takes, for good.
  redis.call('SET', game, version .. redis.call('GETRANGE', game, 8, -1) .. entries, 'KEEPTTL')
else
  redis.call('SETRANGE', game, 0, version)
  redis.call('APPEND', game, entries)
end
if pop ~= '' then
  redis.call('LPOP', commands)
end
for index = 3, #KEYS do
  file_work(KEYS[index], ARGV[2 * index + 3], ARGV[2 * index + 4], now_ms)
end
-- Nothing is published if the writer is the only subscriber, unless Redis refuses to count subscribers.
if own_subscribers == '0' or redis.pcall('PUBSUB', 'SHARDNUMSUB', game)[2] ~= 1 then
  redis.call('SPUBLISH', game, notice)
end
return 1
