local function saying(key, text)
	return { key = key, run = function() say(text) end }
end
set { name = "peal", lent_by = "bell", commands = { saying("peal", "Ding.") } }
set { name = "toll", lent_by = "bell", commands = { saying("toll", "Dong.") } }
set { name = "polish", commands = { saying("polish", "It gleams.") } }
set { name = "glad", commands = { saying("hum", "Hum hum.") } }
set { name = "sad", commands = { saying("hum", "Ho hum.") } }

timer("gull", function(_, subject) say(`A gull eyes {subject.the}.`) end)
timer("wave", function() say("A wave breaks.") start_timer("wave", { turns = 3 }) end)

on_start(function(call)
	make { name = "a ticket", place = call.actor }
	start_timer("wave", { turns = 3 })
end)

-- Takes things away from what the files give, as well as adding to it.
command { key = "storm", run = function(call)
	thing("quay"):set_exit("east", nil)
	thing("quay"):set_exit("down", make { name = "Cove", room = true })
	thing("bell"):lend("toll", nil)
	thing("bell"):lend("polish", "nearby")
	call.actor:add_set("sad") call.actor:add_set("glad") call.actor:add_set("sad")
	rulebook.revoke(call.actor, "Landlubber")
	rulebook.grant(call.actor, "level", 2)
	local one, other = make { name = "an eel", kind = "eel" }, make { name = "an eel", kind = "eel" }
	one.foe, other.foe, world.fallen = other, one, one
	one:destroy() other:destroy()
	make { name = "a fat eel", kind = "eel", place = "purse" }
	start_timer("gull", { turns = 9, subject = "penny" })
	say(`Storm {math.random(1000000)}.`)
end }

command { key = "omen", run = function()
	say(`{world.fallen.exists} {thing("bun").exists} {math.random(1000000)}`)
end }

timer("creak", { turns = 4 }, function(_, crate) say(`{crate.The} creaks.`) end)
timer("rot", { seconds = 86400, on = "crate" }, function(_, crate) crate.rotten = true end)

command { key = "unload", run = function()
	start_timer("creak", { subject = spawn("crate", "quay") })
	thing("crate"):destroy()
	reset("shed")
end }

command { key = "tally", run = function() say(`{#copies("crate")} {thing("crate").exists} {clock() > 0}`) end }
