-- `brawl` with no journal, wholly in LuaJIT: the inputs and totals of brawl.rs, and the rules of brawl.ledger as
-- functions registered on effects.

local floor, min = math.floor, math.min
local bxor, rshift, band = bit.bxor, bit.rshift, bit.band

local FIGHTERS, ATTACKS = 200, 20000

-- The engine. It knows no effect or ability by name.

local listeners = { dealing = {}, taking = {}, dealt = {}, taken = {}, killed = {}, died = {}, woken = {} }
local clock, fighters, falls, fall_count, effect_count = 0, {}, {}, 0, 0
local dealing, taking, dealt, taken, killed, died, woken

local function whole(amount)
  return floor(amount + 5e-7)
end

-- Writes a hook out as one function, once every effect is defined. Short loops are what LuaJIT compiles worst.
local function compile(hook)
  local head, body = { "local listeners = ..." }, { "return function(holder, event) local effects = holder.effects" }
  for index, effect in ipairs(listeners[hook]) do
    table.insert(head, ("local rule%d = listeners[%d].%s"):format(index, index, hook))
    table.insert(body, ("if effects[%d] then rule%d(holder, event, effects[%d]) end"):format(effect.id, index, effect.id))
  end
  return assert(loadstring(table.concat(head, "\n") .. "\n" .. table.concat(body, "\n") .. " end"))(listeners[hook])
end

local function apply(effect, holder, credit)
  local instance = holder.effects[effect.id]
  if not instance then
    instance = { stacks = 0, credit = credit, ends = 0, beat = clock + effect.every }
    holder.effects[effect.id] = instance
  end
  instance.credit, instance.ends = credit, clock + effect.lasts
  holder.due = min(holder.due, instance.beat, instance.ends)
  local added = min(1, effect.limit - instance.stacks)
  instance.stacks = instance.stacks + added
  if effect.stacked then effect.stacked(holder, added) end
end

local function remove(effect, holder)
  local instance = holder.effects[effect.id]
  if instance then
    holder.effects[effect.id] = false
    if effect.stacked then effect.stacked(holder, -instance.stacks) end
  end
end

-- One table for each depth, so that a hit makes no garbage.
local hits, depth = {}, 0
for index = 1, 64 do
  hits[index] = {
    dealer = false, subject = false, attack = false, critical = false, physical = 0, fire = 0, poison = 0, amount = 0,
  }
end

local function deal(dealer, subject, physical, fire, poison, attack)
  if subject.fallen or depth == 64 then return end
  depth = depth + 1
  local hit = hits[depth]
  hit.dealer, hit.subject, hit.attack, hit.critical = dealer, subject, attack, false
  hit.physical, hit.fire, hit.poison = physical, fire, poison
  dealing(dealer, hit)
  taking(subject, hit)
  local landed = min(whole(hit.physical + hit.fire + hit.poison), subject.health)
  hit.amount, subject.health = landed, subject.health - landed
  if subject.health == 0 then
    fall_count = fall_count + 1
    subject.fallen, subject.killer, falls[fall_count] = true, dealer, subject
  end
  dealt(dealer, hit)
  taken(subject, hit)
  depth = depth - 1
end

local function heal(subject, amount)
  if not subject.fallen then
    subject.health = min(subject.health + whole(amount), subject.max_health)
  end
end

local function settle()
  if fall_count == 0 then return end
  local index = 0
  while index < fall_count do
    index = index + 1
    killed(falls[index].killer, falls[index])
    died(falls[index], falls[index].killer)
  end
  fall_count = 0
end

local function act(caster, ability, target)
  local ready = caster.ready[ability]
  if not ready then return false, "NotGranted" end
  if caster.fallen then return false, "Blocked" end
  if clock < ready then return false, "OnCooldown" end
  if caster.mana < ability.cost then return false, "CantPay" end
  if target.fallen or target.team == caster.team then return false, "BadTarget" end
  caster.mana, caster.ready[ability] = caster.mana - ability.cost, clock + ability.cooldown
  ability.steps(caster, target)
  settle()
  return true
end

local function effect(self)
  effect_count = effect_count + 1
  self.woken = (self.lasts or self.every) and function(holder, _, instance)
    if instance.beat == clock then
      instance.beat = clock + self.every
      self.beats(holder, instance)
      settle()
    end
    if instance.ends == clock then remove(self, holder) else holder.due = min(holder.due, instance.beat, instance.ends) end
  end
  self.id, self.limit, self.lasts, self.every = effect_count, self.limit or 1, self.lasts or math.huge, self.every or math.huge
  for hook, list in pairs(listeners) do
    if self[hook] then table.insert(list, self) end
  end
  return self
end

local function tick()
  clock = clock + 1
  for index = 1, #fighters do
    local fighter = fighters[index]
    fighter.mana = min(fighter.mana + 200, fighter.max_mana)
    if fighter.due <= clock then
      fighter.due = math.huge
      woken(fighter)
    end
  end
end

-- The content. Mana counts thousandths, and times ticks.

local function scale(hit, factor)
  hit.physical, hit.fire, hit.poison = hit.physical * factor, hit.fire * factor, hit.poison * factor
end

local Precise = effect {
  dealing = function(holder, hit, self)
    if not hit.attack then return end
    self.swings = (self.swings or 0) + 1
    if self.swings >= 4 then
      self.swings, hit.critical = 0, true
      scale(hit, holder.crit_multi)
    end
  end,
}

local Defended = effect {
  taking = function(holder, hit)
    hit.physical = hit.physical * 100 / (100 + holder.armor)
    hit.fire = hit.fire * (1 - min(holder.resist, 0.75))
    if holder.shield > 0 then
      local total = hit.physical + hit.fire + hit.poison
      local absorbed = min(whole(total), holder.shield)
      holder.shield = holder.shield - absorbed
      if absorbed > 0 then scale(hit, 1 - absorbed / total) end
    end
  end,
}

local Poisoned = effect {
  lasts = 60, limit = 5, every = 15,
  beats = function(holder, self) deal(self.credit, holder, 0, 0, 2 * self.stacks, false) end,
}

local Venomous = effect {
  dealt = function(holder, hit)
    if hit.attack then apply(Poisoned, hit.subject, holder) end
  end,
}

local Lifesteal = effect {
  dealt = function(holder, hit)
    if hit.attack then heal(holder, hit.amount * holder.leech) end
  end,
}

local Thorns = effect {
  taken = function(holder, hit)
    if hit.attack then deal(holder, hit.dealer, holder.spikes, 0, 0, false) end
  end,
}

local Frenzy = effect {
  lasts = 90, limit = 3,
  stacked = function(holder, stacks) holder.weapon_percent = holder.weapon_percent + 10 * stacks end,
}

local Bloodthirsty = effect {
  killed = function(holder)
    apply(Frenzy, holder, holder)
    holder.mana = min(holder.mana + 10000, holder.max_mana)
  end,
}

local Mortal = effect {
  died = function(holder)
    remove(Poisoned, holder)
    holder.fallen, holder.health, holder.shield = false, holder.max_health, holder.max_shield
  end,
}

local Strike = {
  cost = 2000, cooldown = 9,
  steps = function(caster, target)
    deal(caster, target, caster.weapon * caster.weapon_percent * 0.01, caster.flame, 0, true)
  end,
}

dealing, taking, dealt, taken = compile "dealing", compile "taking", compile "dealt", compile "taken"
killed, died, woken = compile "killed", compile "died", compile "woken"

-- The game.

for index = 0, FIGHTERS - 1 do
  local max_health, max_shield = 700 + index % 7 * 60, index % 5 * 60
  local fighter = {
    health = max_health, shield = max_shield, mana = 100000,
    max_health = max_health, max_shield = max_shield, max_mana = 100000,
    weapon = 45 + index % 23, weapon_percent = 100, flame = 10 + index % 17, crit_multi = 1.5,
    armor = index * 37 % 120, resist = index * 13 % 70 / 100, leech = (5 + index % 11) / 100, spikes = 6 + index % 9,
    team = index % 2, fallen = false, killer = false, due = math.huge, ready = { [Strike] = 0 }, effects = {},
  }
  for id = 1, effect_count do fighter.effects[id] = false end
  for _, held in ipairs { Precise, Defended, Venomous, Lifesteal, Bloodthirsty, Mortal } do apply(held, fighter, fighter) end
  if index % 4 < 2 then apply(Thorns, fighter, fighter) end
  fighters[index + 1] = fighter
end

local function input(key)
  local mixed = bxor(key, 0x2545f4914f6cdd1dULL) * 0x9e3779b97f4a7c15ULL
  return rshift(bxor(mixed, rshift(mixed, 32)) * 0xd6e8feb86659fd93ULL, 16)
end

-- A tick's targets are worked out in a loop of their own, where the 64-bit numbers make no garbage.
local targets = {}
local function frame()
  for attacker = clock % 10, FIGHTERS - 1, 10 do
    local pair = rshift(band(input(clock * 65536 + attacker), 0xffffffffULL) * (FIGHTERS / 2), 32)
    targets[attacker + 1] = tonumber(pair) * 2 + 2 - attacker % 2
  end
  for attacker = clock % 10 + 1, FIGHTERS, 10 do
    assert(act(fighters[attacker], Strike, fighters[targets[attacker]]))
  end
  tick()
end

local function run()
  for _ = 1, ATTACKS * 10 / FIGHTERS do frame() end
end

local function total(pool)
  local sum = 0
  for _, fighter in ipairs(fighters) do sum = sum + fighter[pool] end
  return sum
end

return run, total
