-- Sensors, groups and rays. tests/proofs/features.py explains the output.
local layers = require("collision_layers")

local function constants(key)
  local values = {}
  for name in os.getenv(key):gmatch("%S+") do values[#values + 1] = layers[name] end
  return values
end

function love.load()
  local slots, queries, world, firsts = constants("SLOTS"), constants("QUERIES"), love.physics.newWorld(0, 0), {}

  local function add(slot, group, x, y, label)
    local body = love.physics.newBody(world, x, y, "dynamic")
    local fixture = love.physics.newFixture(body, love.physics.newCircleShape(20))
    fixture:setUserData(label)
    layers.apply(fixture, slot, group)
    return body
  end

  for a = 1, #slots do
    add(slots[a], 1, a * 200, -200)
    for b = a, #slots do
      for g, groups in ipairs({ { 0, 0 }, { 1, 1 }, { 1, 2 } }) do
        local label, x, y = table.concat({ a - 1, b - 1, g - 1 }, " "), a * 200, (b * 3 + g) * 200
        firsts[label] = { add(slots[a], groups[1], x, y, label), x }
        add(slots[b], groups[2], x + 30, y, label)
      end
    end
  end
  world:setCallbacks(function(fixture) print("fact told " .. fixture:getUserData()) end)
  world:update(1 / 60)
  for label, first in pairs(firsts) do
    if math.abs(first[1]:getX() - first[2]) > 0.01 then print("fact pushed " .. label) end
  end
  for q, query in ipairs(queries) do
    for a = 1, #slots do
      world:rayCast(a * 200, -250, a * 200, -150, function(fixture)
        if layers.queryHits(query, fixture) then print("fact hit " .. (q - 1) .. " " .. (a - 1)) end
        if layers.queryHits(query, fixture, 1) then print("fact grouped " .. (q - 1) .. " " .. (a - 1)) end
        return -1
      end)
    end
  end
  print("done")
  love.event.quit()
end
