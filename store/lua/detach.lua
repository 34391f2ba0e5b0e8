#!lua
-- Notes that a game service holds no connection of this player's any more.
local presence, term_players, live_games, due_presence, awaited = unpack(KEYS)
local player_id, term, seen_ms, away_at_ms, now_ms = ARGV[1], ARGV[2], ARGV[3], ARGV[4], ARGV[5]
local KEEP_MS = 86400000

redis.call('DEL', awaited) -- A short connection may be over before it could be attached.
redis.call('SREM', term_players, player_id)
redis.call('HDEL', presence, 'term:' .. term)
if tonumber(redis.call('HGET', presence, 'seen') or 0) <= tonumber(seen_ms) then
  redis.call('HSET', presence, 'seen', seen_ms, 'away_at', away_at_ms)
end
if table.concat(redis.call('HKEYS', presence), ' '):find('term:') then
  return -- Another service still holds the player.
end
-- A correspondence game does not count, because it ignores its players' presence.
local has_games = false
for _, mark in ipairs(redis.call('HVALS', live_games)) do
  has_games = has_games or mark ~= 'days'
end
-- The record is kept long only for a live game, which needs to know when its player left.
redis.call('PEXPIRE', presence, has_games and KEEP_MS or redis.call('HGET', presence, 'away_at') - now_ms)
if has_games then
  file_work(due_presence, player_id, away_at_ms, now_ms)
end
