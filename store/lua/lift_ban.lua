#!lua flags=allow-oom
-- Removes a ban, and files the work that ranks its player again. Returns 0 if no ban was removed.
local player, ban, bans, due_ban, due_events = unpack(KEYS)
local player_id, only_if_ended, event, now_ms = unpack(ARGV)

if only_if_ended == '1' then
  local until_ms = tonumber(redis.call('HGET', ban, 'until_ms') or '')
  if not until_ms or until_ms > tonumber(now_ms) then
    return 0
  end
end
if redis.call('DEL', ban) + redis.call('HDEL', player, 'banned', 'unrated') == 0 then
  return 0
end
redis.call('ZREM', bans, player_id)
file_work(due_ban, player_id, now_ms, now_ms)
record_event(due_events, event)
return 1
