#!lua flags=no-writes
-- Returns the version of each game, here or in the archive. It is empty for a game that is gone.
local marks = KEYS[1] -- Each game's key follows, and ARGV holds their ids.

local versions = {}
for index, game_id in ipairs(ARGV) do
  local version = redis.call('GETRANGE', KEYS[index + 1], 0, 7)
  versions[index] = version == '' and mark_of(marks, game_id) or version
end
return versions
