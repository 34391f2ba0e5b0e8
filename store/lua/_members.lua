-- Prepended to every script that changes a player's groups. MEMBERSHIP names the fields of the record that
-- hold them, in the order of `Membership.stored`.
local MEMBERSHIP = {'groups', 'closed_groups', 'forbidden', 'claimed_groups', 'claimed_s'}

local function list_member(members, player_id, groups, is_listed)
  for group_id in (groups or ''):gmatch('%S+') do
    if is_listed then
      redis.call('ZADD', members, 0, group_id .. ' ' .. player_id)
    else
      redis.call('ZREM', members, group_id .. ' ' .. player_id)
    end
  end
end

local function write_membership(player, values)
  for index, field in ipairs(MEMBERSHIP) do
    if (values[index] or '') == '' then
      redis.call('HDEL', player, field)
    else
      redis.call('HSET', player, field, values[index])
    end
  end
end
