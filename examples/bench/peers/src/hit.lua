local min = math.min

-- A fighter is a table or the game's own userdata: the rules read the same.
function deal(source, target, amount, physical)
  if physical and target.armoured then amount = amount * 100 / (target.armor + 100) end
  if target.vulnerable then amount = amount * 1.5 end
  if target.shielded then
    local shield = target.shield
    local absorbed = min(amount, shield)
    target.shield = shield - absorbed
    amount = amount - absorbed
  end
  local health = target.health
  local landed = min(amount, health)
  target.health = health - landed
  if source.lifesteal then source.health = min(source.health + landed * 0.1, source.max_health) end
end

function deal_all(fighters, sources, targets, amounts, physicals)
  for hit = 1, #sources do
    deal(fighters[sources[hit]], fighters[targets[hit]], amounts[hit], physicals[hit])
  end
end
