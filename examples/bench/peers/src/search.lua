-- `search`, wholly in LuaJIT: the inputs and total of search.rs, and the rules of search.ledger as functions
-- registered on effects.

local floor, min = math.floor, math.min
local bxor, rshift = bit.bxor, bit.rshift

local POSITIONS, MONSTERS, NODES = 8, 3, 4000

-- The engine. A fighter's `stacks` is an array by effect, so that a position is numbers and cards, and cheap to copy.

local listeners = { dealing = {}, taking = {}, taken = {}, bracing = {}, turn_ended = {} }
local effect_count = 0

local function effect(hooks)
  effect_count = effect_count + 1
  for hook, rule in pairs(hooks) do table.insert(listeners[hook], { id = effect_count, rule = rule }) end
  return effect_count
end

-- Writes a hook out as one function, with no loop, once every effect is defined. A rule may return a new amount.
local function compile(hook)
  local head, body = { "local listeners = ..." }, { "return function(holder, amount, other) local stacks = holder.stacks" }
  for index, listener in ipairs(listeners[hook]) do
    table.insert(head, ("local rule%d = listeners[%d].rule"):format(index, index))
    local call = "if stacks[%d] > 0 then amount = rule%d(holder, stacks[%d], amount, other) or amount end"
    table.insert(body, call:format(listener.id, index, listener.id))
  end
  return assert(loadstring(table.concat(head, "\n") .. "\n" .. table.concat(body, "\n") .. " return amount end"))(listeners[hook])
end

local dealing, taking, taken, bracing, turn_ended

local function apply(id, holder, stacks)
  holder.stacks[id] = holder.stacks[id] + stacks
end

local function hurt(subject, amount)
  if subject.health > 0 then
    local blocked = min(amount, subject.block)
    subject.block = subject.block - blocked
    subject.health = subject.health - min(amount - blocked, subject.health)
  end
end

local function attack(dealer, subject, amount)
  amount = floor(taking(subject, dealing(dealer, amount, subject), dealer))
  hurt(subject, amount)
  taken(subject, amount, dealer)
end

local function brace(holder, amount)
  holder.block = holder.block + bracing(holder, amount)
end

local function push(pile, card)
  pile.size = pile.size + 1
  pile[pile.size] = card
end

local function draw(fight, cards)
  local from, hand = fight.draw, fight.hand
  for _ = 1, min(cards, from.size, 10 - hand.size) do
    push(hand, from[from.size])
    from.size = from.size - 1
  end
end

local function play(fight, at, target)
  local hand, hero = fight.hand, fight.hero
  local card = hand[at]
  if at > hand.size or hero.health == 0 or fight.energy < card.price or (card.aimed and target.health == 0) then
    return false
  end
  fight.energy = fight.energy - card.price
  card.steps(fight, hero, target)
  for index = at, hand.size - 1 do hand[index] = hand[index + 1] end
  hand.size = hand.size - 1
  push(fight.discard, card)
  return true
end

local function end_turn(fight)
  local hand, hero = fight.hand, fight.hero
  for index = 1, hand.size do push(fight.discard, hand[index]) end
  hand.size = 0
  turn_ended(hero)
  for index = 1, #fight.monsters do
    local monster = fight.monsters[index]
    if monster.health > 0 then
      monster.block = 0
      if hero.health > 0 then attack(monster, hero, monster.bite) end
      turn_ended(monster)
    end
  end
  hero.block, fight.energy = 0, 3
  draw(fight, 5)
end

local function copy_fighter(to, from)
  to.health, to.block, to.bite = from.health, from.block, from.bite
  local stacks, held = to.stacks, from.stacks
  for id = 1, effect_count do stacks[id] = held[id] end
end

local function copy_pile(to, from)
  to.size = from.size
  for index = 1, from.size do to[index] = from[index] end
end

local function copy(to, from)
  to.energy = from.energy
  copy_fighter(to.hero, from.hero)
  for index = 1, #from.monsters do copy_fighter(to.monsters[index], from.monsters[index]) end
  copy_pile(to.draw, from.draw)
  copy_pile(to.hand, from.hand)
  copy_pile(to.discard, from.discard)
end

-- The content. Rules run in the order defined.

local Might, Weak, Exposed
Might = effect { dealing = function(_, stacks, amount) return amount + stacks end }
local Ring = effect { dealing = function(_, _, amount) return amount + 1 end }
Weak = effect {
  dealing = function(_, _, amount) return amount * 0.75 end,
  turn_ended = function(holder) apply(Weak, holder, -1) end,
}
Exposed = effect {
  taking = function(_, _, amount) return amount * 1.5 end,
  turn_ended = function(holder) apply(Exposed, holder, -1) end,
}
local Plated = effect { turn_ended = function(holder, stacks) holder.block = holder.block + stacks end }
local Fervour = effect { turn_ended = function(holder) apply(Might, holder, 2) end }
local Coat = effect { bracing = function(_, _, amount) return amount + 2 end }
local Scales = effect { taken = function(_, _, _, dealer) hurt(dealer, 3) end }

dealing, taking, taken = compile "dealing", compile "taking", compile "taken"
bracing, turn_ended = compile "bracing", compile "turn_ended"

local CARDS = {
  { name = "Jab", price = 1, aimed = true, steps = function(_, hero, target) attack(hero, target, 6) end },
  { name = "Brace", price = 1, aimed = false, steps = function(_, hero) brace(hero, 5) end },
  { name = "Crush", price = 2, aimed = true, steps = function(_, hero, target)
    attack(hero, target, 8)
    apply(Exposed, target, 2)
  end },
  { name = "Lunge", price = 1, aimed = true, steps = function(fight, hero, target)
    attack(hero, target, 9)
    draw(fight, 1)
  end },
  { name = "Wave", price = 2, aimed = true, steps = function(fight, hero, target)
    attack(hero, target, 5)
    brace(hero, 5)
    apply(Weak, target, 2)
    draw(fight, 1)
  end },
}

-- The game.

local function input(key)
  local mixed = bxor(key, 0x2545f4914f6cdd1dULL) * 0x9e3779b97f4a7c15ULL
  return tonumber(rshift(bxor(mixed, rshift(mixed, 32)) * 0xd6e8feb86659fd93ULL, 16))
end

local function fighter(health, bite, held)
  local stacks = {}
  for id = 1, effect_count do stacks[id] = held[id] or 0 end
  return { health = health, block = 0, bite = bite, stacks = stacks }
end

local function position(number)
  local hero = fighter(70, 0, { [Might] = 2, [Plated] = 3, [Ring] = 1, [Coat] = 1, [Scales] = 1 })
  local fight = { hero = hero, monsters = {}, energy = 3, draw = { size = 0 }, hand = { size = 0 }, discard = { size = 0 } }
  for index, held in ipairs { { [Fervour] = 1 }, { [Exposed] = 1 }, {} } do
    fight.monsters[index] = fighter(10 + input(7000 + number * 10 + index - 1) % 35, 3 + 2 * index, held)
  end
  local function card(index) return CARDS[input(number * 100 + index) % #CARDS + 1] end
  for index = 0, 4 do push(fight.hand, card(index)) end
  for index = 24, 5, -1 do push(fight.draw, card(index)) end
  for index = 25, 29 do push(fight.discard, card(index)) end
  return fight
end

local function score(fight)
  local total = 3 * fight.hero.health + fight.hand.size
  for index = 1, #fight.monsters do
    local monster = fight.monsters[index]
    local stacks = monster.stacks
    total = total - (monster.health + 2 * stacks[Might] - 3 * stacks[Weak] - stacks[Exposed])
  end
  return total
end

local positions, trial, searched, scores = {}, position(0), 0, 0
for number = 0, POSITIONS - 1 do positions[number] = position(number) end

local function run()
  local sum = 0
  for node = searched, searched + NODES - 1 do
    local drawn = input(node)
    copy(trial, positions[floor(node / 16) % POSITIONS])
    assert(play(trial, drawn % 5 + 1, trial.monsters[floor(drawn / 256) % MONSTERS + 1]))
    end_turn(trial)
    sum = sum + score(trial)
  end
  searched, scores = searched + NODES, scores + sum
end

return run, function() return scores end
