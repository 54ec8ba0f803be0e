-- The Saltwick Rules in play: who teaches what, and what it is good for.

local sea_legs = rulebook.find("Sea Legs")
local steady, glimmer = rulebook.find("steady spell"), rulebook.find("glimmer spell")

before("learn", "spell", function(call)
	if not call.actor:sees("marrin") then
		refuse("A spell needs a teacher. Marrin knows a couple.")
	elseif call.direct ~= steady and call.direct ~= glimmer then
		refuse('"Steady and Glimmer are all I know," says Marrin.')
	end
end)

before("learn", sea_legs, function(call)
	if call.actor.room.id ~= "bay" then
		refuse("Nobody gets those on dry land.")
	end
end)

-- A rod lends a "cast" too, so this one stands beside it, and the words decide between them.
set {
	name = "spells",
	condition = "Steady or Glimmer",
	priority = -10,
	duplicates = true,
	commands = {
		{
			key = "cast",
			help = "Cast a spell that you know.",
			direct = { entry = "spell" },
			run = function(call)
				if not rulebook.has(call.actor, call.direct) then
					return refuse(`You have not learnt {call.direct}.`)
				elseif call.direct == steady and call.actor:has_set("dizzy") then
					call.actor:remove_set("dizzy")
					stop_timer("sober")
					return announce("{Actor} {mutter|mutters} a charm, and {stand|stands} up straight.")
				elseif call.direct == glimmer and not call.actor.lit then
					local pebble = make { name = "a shining pebble", place = call.actor, light = true }
					start_timer("fade", { seconds = 300, subject = pebble })
					return announce("{Actor} {breathe|breathes} on a pebble, and it begins to shine.")
				end
				refuse(`There is no call for {call.direct} just now.`)
			end,
		},
	},
}

timer("fade", function(_, pebble)
	if pebble.room then
		pebble.room:tell("The pebble dims, and is lost among all the others.")
	end
	pebble:destroy()
end)

set {
	name = "weather-wise",
	condition = "Angling 3 ranks or Sea Legs",
	commands = {
		{
			key = "forecast",
			help = "Read the weather.",
			run = function()
				say("The gulls are keeping low. There will be fog on the Teeth within the hour.")
			end,
		},
	},
}
