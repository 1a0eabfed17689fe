-- Everything that is asked of the store, each action as one atomic step.
--
-- No key has an expiry of Redis's own, because the `volatile-` policies evict such keys. A session is hidden from the
-- time in its field `expires`, and deleted later. The `allkeys-` policies evict any key, so no write may fill the store.
local expiries = KEYS[1]
local action, id = ARGV[1], ARGV[2]

-- The shares of `maxmemory` at which new sessions stop, and at which changes do if the store could evict a session.
local MEMORY_FOR_NEW_SESSIONS = 0.8
local MEMORY_FOR_CHANGES = 0.95
-- How many sessions a sweep looks at, and how many it deletes.
local SWEEP = 512
-- How many expired sessions a new one may delete for their room.
local MAKING_ROOM = 16

-- The store's clock decides expiry, so that the replicas' clocks need not agree.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local function key_of(session_id)
  return 'nimcat:session:' .. session_id
end

-- The sessions of one creator, by when they expire. A session that an earlier release made has no creator.
local function sessions_of(creator)
  return 'nimcat:creator:' .. creator
end

local function count_live(set)
  return redis.call('ZCOUNT', set, now + 1, '+inf')
end

-- A field of the session, or false if that has expired or is not there.
local function live_field(name)
  local value, expires = unpack(redis.call('HMGET', key_of(id), name, 'expires'))
  local has_expired = expires and tonumber(expires) <= now
  return not has_expired and value
end

-- A store that is out of memory refuses a script only at its first write, so nothing may be written before this.
local function put(creator, revision, session, ttl, renew_from)
  local written_at = math.floor(revision / 1000)
  local expires = math.max(now, tonumber(renew_from), written_at) + ttl
  redis.call('HSET', key_of(id), 'revision', revision, 'session', session, 'expires', expires)
  redis.call('ZADD', expiries, expires, id)
  if creator then
    redis.call('ZADD', sessions_of(creator), expires, id)
  end
end

local function remove(session_id)
  local creator = redis.call('HGET', key_of(session_id), 'creator')
  redis.call('DEL', key_of(session_id))
  redis.call('ZREM', expiries, session_id)
  if creator then
    redis.call('ZREM', sessions_of(creator), session_id)
  end
end

-- Deletes up to `most` of the sessions that had expired at `at`, the oldest first, and says how many.
local function delete_expired(at, most)
  local expired = redis.call('ZRANGEBYSCORE', expiries, '-inf', at, 'LIMIT', 0, most)
  for _, session_id in ipairs(expired) do
    remove(session_id)
  end
  return #expired
end

-- What the store says of its memory, or '' if this user may not ask.
local function memory_info()
  local info = redis.pcall('INFO', 'memory')
  return type(info) == 'string' and info or ''
end

-- A plain search is several times as fast as one for a pattern.
local function field(info, name)
  local _, last = info:find('\n' .. name .. ':', 1, true)
  return last and info:match('^[%w-]+', last + 1)
end

local function share_of_maxmemory(info)
  local limit = tonumber(field(info, 'maxmemory')) or 0
  return limit > 0 and field(info, 'used_memory') / limit or 0
end

local function could_evict_sessions()
  local info = memory_info()
  local policy = field(info, 'maxmemory_policy') or ''
  return policy:find('^allkeys') and share_of_maxmemory(info) >= MEMORY_FOR_CHANGES
end

local function lacks_memory_for_new_session()
  return share_of_maxmemory(memory_info()) >= MEMORY_FOR_NEW_SESSIONS
end

local function out_of_memory()
  return redis.error_reply('OOM a write could make the store evict a session')
end

-- The same as `fair_share` in src/limits/quota.rs.
local function fair_share(limit, others)
  local left = math.max(limit - others, 0)
  if limit < 10 or left <= 1 then
    return left
  end
  return left - math.max(math.floor(left / 10), 1)
end

local function time_to_next_expiry()
  local first = redis.call('ZRANGEBYSCORE', expiries, now + 1, '+inf', 'WITHSCORES', 'LIMIT', 0, 1)
  return (first[2] or now) - now
end

local function latest_revision()
  local latest = redis.call('ZRANGE', expiries, -1, -1)[1]
  return latest and tonumber(redis.call('HGET', key_of(latest), 'revision')) or 0
end

-- 'done' if a write that expects this revision may be made, and otherwise why not.
local function compare(expected)
  local revision = live_field('revision')
  if not revision then
    return 'gone'
  end
  return revision == expected and 'done' or 'conflict'
end

-- The change stands whether or not it can be announced.
local function announce(channel, session)
  redis.pcall('PUBLISH', channel, id .. session)
end

-- Stops counting a session that the store has lost, and takes over the expiry of one that an earlier release wrote.
local function tidy(session_id, expires)
  local key = key_of(session_id)
  local own_expiry = redis.call('PTTL', key)
  if own_expiry == -2 then
    redis.call('ZREM', expiries, session_id)
  elseif own_expiry >= 0 then
    redis.call('PERSIST', key)
    redis.call('HSET', key, 'expires', expires)
  end
end

local actions = {}

function actions.load()
  return live_field('session')
end

function actions.tells_memory()
  return field(memory_info(), 'maxmemory') ~= nil
end

-- It is refused if a change would be for want of memory.
function actions.check_memory()
  if could_evict_sessions() then
    return out_of_memory()
  end
end

-- Answers with the next cursor, the count of live sessions, the store's time, and the revision of its latest write.
function actions.sweep(cursor, delete_until)
  local next_cursor, entries = unpack(redis.call('ZSCAN', expiries, cursor, 'COUNT', SWEEP))
  -- A store that refuses writes is still counted.
  pcall(function()
    delete_expired(delete_until, SWEEP)
    for index = 1, #entries, 2 do
      tidy(entries[index], entries[index + 1])
    end
  end)
  return { next_cursor, count_live(expiries), now, latest_revision() }
end

-- The three writes answer with their outcome and the count of live sessions. A refused insertion answers with its
-- outcome and the milliseconds until a session expires. `...` is what `put` takes after the creator.
function actions.insert(capacity, creator, ...)
  capacity = tonumber(capacity)
  local all = count_live(expiries)
  -- The creator's set may still list sessions that the store has lost.
  local held = math.min(count_live(sessions_of(creator)), all)
  if held >= fair_share(capacity, all - held) then
    return { 'full', time_to_next_expiry() }
  end
  if lacks_memory_for_new_session() and (delete_expired(now, MAKING_ROOM) == 0 or lacks_memory_for_new_session()) then
    return { 'no_memory', time_to_next_expiry() }
  end
  put(creator, ...)
  redis.call('HSET', key_of(id), 'creator', creator)
  if redis.call('ZCARD', expiries) > capacity then
    delete_expired(now, 1)
  end
  return { 'done', all + 1 }
end

function actions.commit(expected, channel, revision, session, ...)
  local outcome = compare(expected)
  if outcome == 'done' then
    if could_evict_sessions() then
      return out_of_memory()
    end
    put(redis.call('HGET', key_of(id), 'creator'), revision, session, ...)
    -- An earlier release gave it an expiry of Redis's own.
    redis.call('PERSIST', key_of(id))
    announce(channel, session)
  end
  return { outcome, count_live(expiries) }
end

function actions.delete(expected, channel)
  local outcome = compare(expected)
  if outcome == 'done' then
    remove(id)
    announce(channel, '')
  end
  return { outcome, count_live(expiries) }
end

return actions[action](unpack(ARGV, 3))
