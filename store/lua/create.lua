#!lua
-- Stores a new game and files its due work. Returns 0 if it exists.
local game = KEYS[1] -- then one key for each filing
local record, now_ms = ARGV[1], ARGV[2] -- then a subject and a due time for each filing

if not redis.call('SET', game, record, 'NX') then
  return 0
end
for index = 2, #KEYS do
  file_work(KEYS[index], ARGV[2 * index - 1], ARGV[2 * index], now_ms)
end
return 1
