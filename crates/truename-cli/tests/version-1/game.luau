set { name = "dusty", commands = { { key = "sneeze", run = function() say("Atishoo.") end } } }
set { name = "crank", commands = { { key = "crank", run = function() say("It turns.") end } } }

timer("settle", function(call, subject) say(`Dust settles on {subject.the}.`) end)
timer("dusk", function() world:tell("Night falls.") end)

-- Writes one of each sort of state.
command { key = "grind", run = function(call)
	local cellar = make { name = "Cellar", room = true }
	thing("yard"):set_exit("down", cellar)
	local sack = make { name = "a sack", place = cellar, weight = 2.5, label = "Zoë's ✓" }
	world.ledger = { sack = sack, sold = false, days = { 1, -2, 3 } }
	thing("scoop").name = "a floury scoop"
	thing("bin"):lend("crank", "nearby")
	call.actor:add_set("dusty")
	start_timer("settle", { turns = 4, subject = sack })
	start_timer("dusk", { seconds = 86400 })
	say("Ground.")
end }

command { key = "ledger", run = function()
	local ledger = world.ledger
	local sack = ledger.sack
	say(`{sack.The} in {sack.room.name}: {sack.weight}, {sack.label}, {ledger.sold}, {table.concat(ledger.days, " ")}.`)
end }

command { key = "roll", run = function() say(`{math.random(1000000)}`) end }
