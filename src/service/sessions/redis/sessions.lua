-- Everything that nimcat asks of Redis. Each call runs one of the `actions` at the end of this file, as one atomic
-- step. mod.rs lists the keys. ARGV holds the action's name, a session's id, and then the action's own arguments. Times
-- are in milliseconds, counted from 1970 unless they are durations. A revision is the time of a write, in microseconds.
--
-- Redis must never evict a live session:
-- - The `volatile-` policies evict keys that have a Redis expiry, so no key has one. A session is hidden from the time
--   in its field `expires`, and a sweep deletes it later.
-- - The `allkeys-` policies evict any key, so no write may fill the store.
local expiries = KEYS[1]
local action = ARGV[1]
local id = ARGV[2]

-- New sessions are refused once this share of `maxmemory` is in use.
local MAX_MEMORY_FOR_NEW_SESSIONS = 0.8
-- Changes are refused once this share is in use, if the store's policy could evict a session.
local MAX_MEMORY_FOR_CHANGES = 0.95
-- How many sessions one sweep checks, and how many it may delete.
local MAX_SWEEP_SESSIONS = 512
-- How many expired sessions one insertion may delete in order to free memory.
local MAX_DELETED_FOR_ROOM = 16
-- What PTTL answers for a key that does not exist.
local NO_SUCH_KEY = -2

-- The store's clock decides expiry and time-outs, so that the replicas' clocks need not agree.
local seconds, microseconds = unpack(redis.call('TIME'))
local now = seconds * 1000 + math.floor(microseconds / 1000)

local function session_key(session_id)
  return 'nimcat:session:' .. session_id
end

-- The sorted set of one creator's sessions. A session that an earlier release stored has no creator.
local function creator_key(creator)
  return 'nimcat:creator:' .. creator
end

-- How many sessions in a sorted set have not expired.
local function count_live(set)
  return redis.call('ZCOUNT', set, now + 1, '+inf')
end

-- A field of the session, or false if the session has expired or does not exist.
local function live_field(name)
  local value, expires = unpack(redis.call('HMGET', session_key(id), name, 'expires'))
  if expires and tonumber(expires) <= now then
    return false
  end
  return value
end

-- Writes the session. Its `ttl` counts from the latest of now, `renew_from` and the time of its revision, so that a
-- clock that is behind cannot shorten its life.
--
-- A store that is out of memory refuses a script only at its first write, so nothing may be written before this.
local function put(creator, revision, session, ttl, renew_from)
  local written_at = math.floor(revision / 1000)
  local expires = math.max(now, tonumber(renew_from), written_at) + ttl
  redis.call('HSET', session_key(id), 'revision', revision, 'session', session, 'expires', expires)
  redis.call('ZADD', expiries, expires, id)
  if creator then
    redis.call('ZADD', creator_key(creator), expires, id)
  end
end

local function remove(session_id)
  local creator = redis.call('HGET', session_key(session_id), 'creator')
  redis.call('DEL', session_key(session_id))
  redis.call('ZREM', expiries, session_id)
  if creator then
    redis.call('ZREM', creator_key(creator), session_id)
  end
end

-- Deletes up to `max_count` of the sessions that had expired at `time`, the oldest first, and returns how many.
local function delete_expired(time, max_count)
  local expired = redis.call('ZRANGEBYSCORE', expiries, '-inf', time, 'LIMIT', 0, max_count)
  for _, session_id in ipairs(expired) do
    remove(session_id)
  end
  return #expired
end

-- The text of INFO MEMORY, or '' if this user may not run that command.
local function memory_info()
  local info = redis.pcall('INFO', 'memory')
  if type(info) ~= 'string' then
    return ''
  end
  return info
end

-- The value on the line `name:value` of `info`, or nil if there is no such line.
local function info_field(info, name)
  -- The `true` asks for a plain search, which is several times as fast as a search for a pattern.
  local _, colon = info:find('\n' .. name .. ':', 1, true)
  if not colon then
    return nil
  end
  return info:match('^[%w-]+', colon + 1)
end

-- The share of `maxmemory` that is in use. It is 0 if the store has no limit, or does not report it.
local function used_memory_share(info)
  local limit = tonumber(info_field(info, 'maxmemory')) or 0
  if limit == 0 then
    return 0
  end
  return info_field(info, 'used_memory') / limit
end

local function could_evict_sessions()
  local info = memory_info()
  local policy = info_field(info, 'maxmemory_policy') or ''
  return policy:find('^allkeys') and used_memory_share(info) >= MAX_MEMORY_FOR_CHANGES
end

local function has_memory_for_new_session()
  return used_memory_share(memory_info()) < MAX_MEMORY_FOR_NEW_SESSIONS
end

-- Deletes some expired sessions if memory is short, and returns whether there is now enough for a new session.
local function make_room_for_new_session()
  if has_memory_for_new_session() then
    return true
  end
  local deleted = delete_expired(now, MAX_DELETED_FOR_ROOM)
  return deleted > 0 and has_memory_for_new_session()
end

local function out_of_memory()
  return redis.error_reply('OOM a write could make the store evict a session')
end

-- How much of `limit` one client may hold while the others hold `others`. This must agree with `fair_share` in
-- src/limits/quota.rs.
local function fair_share(limit, others)
  local left = math.max(limit - others, 0)
  if limit < 10 or left <= 1 then
    return left
  end
  return left - math.max(math.floor(left / 10), 1)
end

local function time_to_next_expiry()
  local first_live = redis.call('ZRANGEBYSCORE', expiries, now + 1, '+inf', 'WITHSCORES', 'LIMIT', 0, 1)
  -- The answer is an id and its score, or nothing if no session is live.
  local expires = first_live[2] or now
  return expires - now
end

-- The revision of the session that expires last, which is the one that was written last unless a clock's deadline
-- extends its life. It is 0 in an empty store.
local function latest_revision()
  local latest_id = redis.call('ZRANGE', expiries, -1, -1)[1]
  if not latest_id then
    return 0
  end
  return tonumber(redis.call('HGET', session_key(latest_id), 'revision')) or 0
end

-- Returns 'done' if a write that expects this revision may be made, and otherwise why not.
local function check_revision(expected)
  local revision = live_field('revision')
  if not revision then
    return 'gone'
  elseif revision ~= expected then
    return 'conflict'
  end
  return 'done'
end

-- Tells every replica about a write. An error is ignored, because the write stands either way.
local function announce(channel, session)
  redis.pcall('PUBLISH', channel, id .. session)
end

-- Mends one entry of the set `expiries`. A session that the store has lost is no longer counted. A session that an
-- earlier release stored has a Redis expiry, which is moved into its field `expires`.
local function repair(session_id, expires)
  local key = session_key(session_id)
  local redis_ttl = redis.call('PTTL', key)
  if redis_ttl == NO_SUCH_KEY then
    redis.call('ZREM', expiries, session_id)
  elseif redis_ttl >= 0 then
    redis.call('PERSIST', key)
    redis.call('HSET', key, 'expires', expires)
  end
end

local actions = {}

-- Answers with the session, or nil if there is none, and the store's time.
function actions.load()
  return { live_field('session'), now }
end

-- Answers whether this user can see how full the store is.
function actions.reports_memory()
  return info_field(memory_info(), 'maxmemory') ~= nil
end

-- Fails if a change would be refused for lack of memory.
function actions.check_memory()
  if could_evict_sessions() then
    return out_of_memory()
  end
end

-- Deletes sessions that had expired at `delete_until`, and repairs the part of `expiries` that starts at `cursor`.
-- Answers with the next cursor, the count of live sessions, the store's time, and `latest_revision`.
function actions.sweep(cursor, delete_until)
  local next_cursor, ids_and_scores = unpack(redis.call('ZSCAN', expiries, cursor, 'COUNT', MAX_SWEEP_SESSIONS))
  -- An error is ignored, so that the sweep still counts the sessions when the store refuses writes.
  pcall(function()
    delete_expired(delete_until, MAX_SWEEP_SESSIONS)
    for index = 1, #ids_and_scores, 2 do
      repair(ids_and_scores[index], ids_and_scores[index + 1])
    end
  end)
  return { next_cursor, count_live(expiries), now, latest_revision() }
end

-- Answers with 'done' and the count of live sessions, or with a refusal and the time until the next session expires.
function actions.insert(capacity, creator, revision, session, ttl, renew_from)
  capacity = tonumber(capacity)
  local live = count_live(expiries)
  -- The creator's set may still list sessions that the store has lost.
  local held = math.min(count_live(creator_key(creator)), live)
  if held >= fair_share(capacity, live - held) then
    return { 'full', time_to_next_expiry() }
  end
  if not make_room_for_new_session() then
    return { 'no_memory', time_to_next_expiry() }
  end

  put(creator, revision, session, ttl, renew_from)
  redis.call('HSET', session_key(id), 'creator', creator)
  -- Expired sessions are kept only while there is room for them.
  if redis.call('ZCARD', expiries) > capacity then
    delete_expired(now, 1)
  end
  return { 'done', live + 1 }
end

-- Answers with the outcome of `check_revision`, and the count of live sessions.
function actions.commit(expected, channel, revision, session, ttl, renew_from)
  local outcome = check_revision(expected)
  if outcome == 'done' then
    if could_evict_sessions() then
      return out_of_memory()
    end
    local creator = redis.call('HGET', session_key(id), 'creator')
    put(creator, revision, session, ttl, renew_from)
    -- A session that an earlier release stored has a Redis expiry, unless a sweep has already repaired it.
    redis.call('PERSIST', session_key(id))
    announce(channel, session)
  end
  return { outcome, count_live(expiries) }
end

-- Answers as `commit` does.
function actions.delete(expected, channel)
  local outcome = check_revision(expected)
  if outcome == 'done' then
    remove(id)
    announce(channel, '')
  end
  return { outcome, count_live(expiries) }
end

return actions[action](unpack(ARGV, 3))
