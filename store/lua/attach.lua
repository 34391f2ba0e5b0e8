#!lua
-- Notes that a game service holds a connection of this player's.
local presence, term_players, due_presence, awaited = KEYS[1], KEYS[2], KEYS[4], KEYS[5]
local player_id, term, now_ms = ARGV[1], ARGV[2], ARGV[3]

redis.call('HSET', presence, 'term:' .. term, 1)
redis.call('DEL', awaited)
redis.call('PERSIST', presence)
redis.call('SADD', term_players, player_id)
if redis.call('HDEL', presence, 'away') == 1 then
  file_work(due_presence, player_id, now_ms, now_ms)
end
