-- Rum turns every direction round, for a few turns.

local opposite = { north = "south", south = "north", east = "west", west = "east", up = "down", down = "up" }

set {
	name = "dizzy",
	commands = {
		{
			key = "go",
			run = function(call)
				say("The world swings round.")
				covered(opposite[call.direct])
			end,
		},
		{
			key = "inventory",
			run = function()
				covered()
				say("There seem to be two of everything.")
			end,
		},
	},
}

before("drink", "flask", function(call)
	call.actor:add_set("dizzy")
	start_timer("sober", { turns = 5 })
	tell_others("{Actor} {take|takes} a pull at the flask.")
	instead("You take a pull at the flask. The floor tilts, and stays tilted.")
end)

timer("sober", function(call)
	call.actor:remove_set("dizzy")
	say("Your head clears.")
end)
