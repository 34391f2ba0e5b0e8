#!lua flags=no-writes
-- Returns what a player's record holds of one category, and their unsettled games as of the same instant:
-- all of them, or only the one that is named. Returns nothing for a player who is deleted.
local player, live_games = unpack(KEYS)
local category, game_id = unpack(ARGV)

if redis.call('HEXISTS', player, 'name') == 0 then
  return false
end
local fields = redis.call(
  'HMGET', player, 'rating:' .. category, 'ledger:' .. category, 'trend:' .. category, 'given:' .. category,
  'inherited:' .. category, 'created'
)
if game_id == '' then
  return {fields, redis.call('HGETALL', live_games)}
end
local mark = redis.call('HGET', live_games, game_id)
return {fields, mark and {game_id, mark} or {}}
