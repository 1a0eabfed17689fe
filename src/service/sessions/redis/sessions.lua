-- Every write to the store, each as one atomic step.
--
-- `bound` is the most sessions allowed for `insert`, and the expected revision for `commit` and `delete`.
local expiries, key = KEYS[1], KEYS[2]
local action, id, bound, channel, revision, session, ttl = unpack(ARGV)

-- The store's clock decides expiry, so that the replicas' clocks need not agree.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local function live()
  return redis.call('ZCOUNT', expiries, now, '+inf')
end

-- A store that is out of memory refuses a script only at its first write, so nothing may be written before this.
local function put()
  redis.call('HSET', key, 'revision', revision, 'session', session)
  redis.call('PEXPIREAT', key, now + ttl)
  redis.call('ZADD', expiries, now + ttl, id)
end

-- It changes nothing, but is refused by any store that would refuse a write.
if action == 'probe' then
  return redis.call('ZADD', expiries, 'XX', 0, '')
end

-- Stops counting some sessions that the store has evicted or lost. `bound` is a cursor, and the next one is returned.
if action == 'sweep' then
  local scan = redis.call('ZSCAN', expiries, bound, 'COUNT', 512)
  for index = 1, #scan[2], 2 do
    if redis.call('EXISTS', 'nimcat:session:' .. scan[2][index]) == 0 then
      redis.pcall('ZREM', expiries, scan[2][index])
    end
  end
  return scan[1]
end

if action == 'count' then
  return live()
end

if action == 'insert' then
  if live() >= tonumber(bound) then
    return 'full'
  end
  put()
  -- Enough to outpace insertions, and few enough to be quick.
  local expired = redis.call('ZRANGEBYSCORE', expiries, '-inf', now - 1, 'LIMIT', 0, 16)
  if #expired > 0 then
    redis.call('ZREM', expiries, unpack(expired))
  end
  return 'done'
end

local stored = redis.call('HGET', key, 'revision')
if not stored then
  return 'gone'
elseif stored ~= bound then
  return 'conflict'
elseif action == 'commit' then
  put()
else
  redis.call('DEL', key)
  redis.call('ZREM', expiries, id)
end
-- The change stands whether or not it can be announced.
redis.pcall('PUBLISH', channel, id .. (session or ''))
return 'done'
