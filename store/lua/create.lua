#!lua
-- Stores a new game and files its due work. Returns 0 if it exists, here or in the archive.
local game, marks = KEYS[1], KEYS[2] -- One key follows for each piece of work to file.
local game_id, record, now_ms = ARGV[1], ARGV[2], ARGV[3] -- Each piece's subject and due time follow.

if mark_of(marks, game_id) or not redis.call('SET', game, record, 'NX') then
  return 0
end
for index = 3, #KEYS do
  file_work(KEYS[index], ARGV[2 * index - 2], ARGV[2 * index - 1], now_ms)
end
return 1
