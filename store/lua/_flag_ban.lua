-- Prepended to every script that copies a ban's scope into a player's record, as a flag.
local function flag_ban(player, scope)
  local flag = ({all = 'banned', rated = 'unrated'})[scope]
  if flag then
    redis.call('HSET', player, flag, 1)
  end
end
