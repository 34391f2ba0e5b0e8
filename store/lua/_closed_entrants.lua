-- Prepended to every script that reads a tournament's closed entrants. Each member of that sorted set is a
-- player's closed groups, a tab, and the digest of the player's id. Players with the same groups lie side by
-- side, so one look-up passes over all of them.
local function distinct_closed_groups(entrants)
  local found, start = {}, '-'
  while true do
    local entrant = redis.call('ZRANGE', entrants, start, '+', 'BYLEX', 'LIMIT', 0, 1)[1]
    if not entrant then
      return found
    end
    table.insert(found, entrant:match('^[^\t]*'))
    start = '[' .. found[#found] .. '\n'
  end
end
