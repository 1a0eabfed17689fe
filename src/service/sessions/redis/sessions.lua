-- Every write to the store, each as one atomic step.
--
-- `bound` is the most sessions allowed for `insert`, and the expected revision for `commit` and `delete`. These three
-- answer with their outcome and the count of live sessions, or with 'full' and the milliseconds until one expires.
local expiries, key = KEYS[1], KEYS[2]
local action, id, bound, channel, revision, session, ttl, creator = unpack(ARGV)

-- The store's clock decides expiry, so that the replicas' clocks need not agree.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local function live(set)
  return redis.call('ZCOUNT', set, now, '+inf')
end

-- The sessions of one creator, by when they expire. A session that an earlier release made has no creator.
local function sessions_of(tag)
  return 'nimcat:creator:' .. tag
end

-- A store that is out of memory refuses a script only at its first write, so nothing may be written before this.
local function put()
  redis.call('HSET', key, 'revision', revision, 'session', session)
  redis.call('PEXPIREAT', key, now + ttl)
  redis.call('ZADD', expiries, now + ttl, id)
  if creator then
    local own = sessions_of(creator)
    redis.call('ZADD', own, now + ttl, id)
    redis.call('PEXPIREAT', own, redis.call('ZRANGE', own, -1, -1, 'WITHSCORES')[2])
  end
end

-- Enough to outpace insertions, and few enough to be quick.
local function forget_some_expired(set)
  local expired = redis.call('ZRANGEBYSCORE', set, '-inf', now - 1, 'LIMIT', 0, 16)
  if #expired > 0 then
    redis.call('ZREM', set, unpack(expired))
  end
end

-- The same as `fair_share` in src/limits/quota.rs.
local function fair_share(limit, others)
  local left = math.max(limit - others, 0)
  if limit < 10 or left <= 1 then
    return left
  end
  return left - math.max(math.floor(left / 10), 1)
end

-- It changes nothing, but is refused by any store that would refuse a write.
if action == 'probe' then
  return redis.call('ZADD', expiries, 'XX', 0, '')
end

-- Stops counting some sessions that the store has evicted or lost. `bound` is a cursor. It answers with the next one,
-- and the count of live sessions.
if action == 'sweep' then
  local scan = redis.call('ZSCAN', expiries, bound, 'COUNT', 512)
  for index = 1, #scan[2], 2 do
    if redis.call('EXISTS', 'nimcat:session:' .. scan[2][index]) == 0 then
      redis.pcall('ZREM', expiries, scan[2][index])
    end
  end
  return { scan[1], live(expiries) }
end

if action == 'insert' then
  local all = live(expiries)
  -- The creator's set may still list sessions that the store has lost.
  local held = math.min(live(sessions_of(creator)), all)
  if held >= fair_share(tonumber(bound), all - held) then
    local first = redis.call('ZRANGEBYSCORE', expiries, now, '+inf', 'WITHSCORES', 'LIMIT', 0, 1)
    return { 'full', (first[2] or now) - now }
  end
  put()
  redis.call('HSET', key, 'creator', creator)
  forget_some_expired(expiries)
  forget_some_expired(sessions_of(creator))
  return { 'done', all + 1 }
end

local stored_revision
stored_revision, creator = unpack(redis.call('HMGET', key, 'revision', 'creator'))
if not stored_revision then
  return { 'gone', live(expiries) }
elseif stored_revision ~= bound then
  return { 'conflict', live(expiries) }
elseif action == 'commit' then
  put()
else
  redis.call('DEL', key)
  redis.call('ZREM', expiries, id)
  if creator then
    redis.call('ZREM', sessions_of(creator), id)
  end
end
-- The change stands whether or not it can be announced.
redis.pcall('PUBLISH', channel, id .. (session or ''))
return { 'done', live(expiries) }
