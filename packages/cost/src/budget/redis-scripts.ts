import { LUA_NOW } from '@agentrig/internal/redis-script';

// A budget is a hash of totals and a sorted set of open holds. `used` is spent plus held, so a hold
// counts against the limit from the start, and expiry only adds it to `spent`. A charge has a hash
// of its own, which is what makes a script safe to run late or twice.
//
// Amounts stay decimal text and are added by HINCRBY: Lua's numbers are exact only up to $9,007.

/** Numbers the UTC day or month that holds a time, by Howard Hinnant's civil calendar method. */
export const LUA_WINDOW = `
local function windowOf(period, ms)
  local days = math.floor(ms / 86400000)
  if period == 'day' then return days end
  if period ~= 'month' then return 0 end
  local sinceMarch0 = days + 719468
  local era, day = math.floor(sinceMarch0 / 146097), sinceMarch0 % 146097
  local leapDays = math.floor(day / 1460) - math.floor(day / 36524) + math.floor(day / 146096)
  local year = math.floor((day - leapDays) / 365)
  local dayOfYear = day - (365 * year + math.floor(year / 4) - math.floor(year / 100))
  return (era * 400 + year) * 12 + 2 + math.floor((5 * dayOfYear + 2) / 153)
end`;

// KEYS: the charge, then each budget's totals and holds.
// ARGV: the charge's id, its amount, the hold's life, its turn's arrival (or nothing) and `keepMs`,
// then each budget's period, threshold and limit.
const PRELUDE = `${LUA_NOW}${LUA_WINDOW}
local charge, id, amount, holdMs = KEYS[1], ARGV[1], ARGV[2], tonumber(ARGV[3])
local arrivedAt, keepMs = ARGV[4], tonumber(ARGV[5])
local HOUR = 3600000
local KEPT_MS = { day = 48 * HOUR, month = 62 * 24 * HOUR }

local function exceeds(a, b) return #a > #b or (#a == #b and a > b) end
local function total(budget, field) return redis.call('HGET', budget.totals, field) or '0' end
local function add(budget, field, pico) redis.call('HINCRBY', budget.totals, field, pico) end
local function subtract(budget, field, pico)
  if pico ~= '0' then add(budget, field, '-' .. pico) end
end
local function reading(index, budget, into)
  for _, item in ipairs({ index - 1, total(budget, 'spent'), total(budget, 'used') }) do
    table.insert(into, item)
  end
  return into
end

local function load(index)
  local budget = { totals = KEYS[2 * index], holds = KEYS[2 * index + 1] }
  budget.period, budget.threshold, budget.limit = unpack(ARGV, 3 * index + 3, 3 * index + 5)
  local window = tonumber(redis.call('HGET', budget.totals, 'window'))
  if not window or window < windowOf(budget.period, now) then
    redis.call('DEL', budget.totals, budget.holds)
  end
  for _, hold in ipairs(redis.call('ZRANGEBYSCORE', budget.holds, '-inf', now)) do
    add(budget, 'spent', string.match(hold, '%d+$'))
  end
  redis.call('ZREMRANGEBYSCORE', budget.holds, '-inf', now)
  return budget
end

-- The epoch tells a hold whether the totals are still the ones that it was added to.
local function keep(budget)
  redis.call('HSETNX', budget.totals, 'window', windowOf(budget.period, now))
  redis.call('HSETNX', budget.totals, 'epoch', id)
  redis.call('HSET', budget.totals, 'limit', budget.limit)
  if not KEPT_MS[budget.period] then return end
  redis.call('PEXPIRE', budget.totals, KEPT_MS[budget.period])
  redis.call('PEXPIRE', budget.holds, KEPT_MS[budget.period])
end

local function leavePlace(budget)
  if arrivedAt == '' or total(budget, 'placeOf') ~= arrivedAt then return end
  redis.call('HDEL', budget.totals, 'placeOf', 'placeAmount', 'placeUntil')
end

local budgets = {}
for index = 1, (#KEYS - 1) / 2 do budgets[index] = load(index) end
`;

/** The threshold is the most that may already be used, and is negative if nothing would do. */
export const RESERVE = `${PRELUDE}
-- A place decides only who goes first, so Lua's numbers are exact enough for it.
local function amountAhead(budget)
  if arrivedAt == '' or tonumber(total(budget, 'placeUntil')) <= now then return end
  if tonumber(total(budget, 'placeOf')) >= tonumber(arrivedAt) then return end
  return tonumber(total(budget, 'placeAmount'))
end

local function takePlace(budget)
  redis.call('HSET', budget.totals, 'placeOf', arrivedAt, 'placeAmount', amount, 'placeUntil', now + keepMs)
end

if redis.call('EXISTS', charge) == 1 then return {} end
for index, budget in ipairs(budgets) do
  local used, ahead = total(budget, 'used'), amountAhead(budget)
  local isFull = budget.threshold:sub(1, 1) == '-' or exceeds(used, budget.threshold)
    or (ahead and tonumber(used) + ahead > tonumber(budget.threshold))
  if isFull and amount ~= '0' then
    if keepMs > 0 and not ahead then takePlace(budget) end
    keep(budget)
    return reading(index, budget, {})
  end
end
for _, budget in ipairs(budgets) do
  leavePlace(budget)
  add(budget, 'used', amount)
  redis.call('ZADD', budget.holds, now + holdMs, id .. ':' .. amount)
  keep(budget)
  redis.call('HSET', charge, 'held', amount, budget.totals, total(budget, 'epoch'))
end
redis.call('PEXPIRE', charge, holdMs + 7 * 24 * HOUR)
return {}`;

/** The threshold is the spending at which to warn. */
export const SETTLE = `${PRELUDE}
local function settle(budget)
  leavePlace(budget)
  local held, epoch = redis.call('HGET', charge, 'held'), redis.call('HGET', charge, budget.totals)
  -- A call belongs to the period that let it through.
  if held and epoch ~= total(budget, 'epoch') then return end
  if held then
    subtract(budget, 'used', held)
    local hasExpired = redis.call('ZREM', budget.holds, id .. ':' .. held) == 0
    if hasExpired then subtract(budget, 'spent', held) end
  end
  if amount == '0' then return end
  add(budget, 'used', amount)
  add(budget, 'spent', amount)
  keep(budget)
  if exceeds(budget.threshold, total(budget, 'spent')) then return end
  redis.call('HSETNX', budget.totals, 'warned:' .. budget.threshold, id)
end

if redis.call('HEXISTS', charge, 'settled') == 0 then
  for _, budget in ipairs(budgets) do settle(budget) end
  redis.call('DEL', charge)
  redis.call('HSET', charge, 'settled', 1)
end
redis.call('PEXPIRE', charge, HOUR)
local warnings = {}
for index, budget in ipairs(budgets) do
  if total(budget, 'warned:' .. budget.threshold) == id then reading(index, budget, warnings) end
end
return warnings`;

export const STATUS = `${PRELUDE}
return reading(1, budgets[1], {})`;
