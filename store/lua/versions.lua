#!lua flags=no-writes
-- The version of each game; empty for one that is gone.
local versions = {}
for index, game in ipairs(KEYS) do
  versions[index] = redis.call('GETRANGE', game, 0, 7)
end
return versions
