local layers = require("collision_layers")

function love.load(names)
  local world = love.physics.newWorld(0, 0)
  world:setCallbacks(function(fixture) print("contact " .. fixture:getUserData()) end)
  for a = 1, #names do
    for b = a, #names do
      for side, name in ipairs({ names[a], names[b] }) do
        local body = love.physics.newBody(world, a * 100 + side * 5, b * 100, "dynamic")
        local fixture = love.physics.newFixture(body, love.physics.newCircleShape(20))
        fixture:setUserData((a - 1) .. " " .. (b - 1))
        layers.apply(fixture, layers[name])
      end
    end
  end
  world:update(1 / 60)
  print("done")
  love.event.quit()
end
