#!lua flags=allow-oom
-- Copies lines of chat to a report, while it is open and has room for them.
-- It runs on a full Redis too, since deleting games, which makes room, must save their reported lines first.
local open_reports, chat = unpack(KEYS)
local report_entry, most = ARGV[1], tonumber(ARGV[2]) -- A field and a value follow for each line.

if redis.call('ZSCORE', open_reports, report_entry) then
  for index = 3, #ARGV, 2 do
    if redis.call('HLEN', chat) < most then
      redis.call('HSET', chat, ARGV[index], ARGV[index + 1])
    end
  end
end
