-- The first thing still to be done.

local steps = {
	{ "not marrin.briefed", "Talk to Marrin, at the inn up the lane." },
	{ "door.locked and not tower_key.carried", "Take the sea rod from the net loft, row out from the slipway, and trawl." },
	{ "not beacon.filled and not oil.carried and not lantern.carried", "The chandlery's lantern costs three coppers. There is a third on the quay." },
	{ "not beacon.filled and not oil.carried", "The oil is in the inn's cellar. Light the lantern first." },
	{ "not clock.wound and not crank.carried", 'The parrot has the crank. Try "parrot, drop the crank".' },
	{ "not cat.fed", "Cast the fly rod at the millpond, and give the cat what you catch." },
	{ "not clock.wound", "Wind the clock, halfway up the tower." },
	{ "not beacon.filled", "Fill the great lamp." },
}

command {
	key = "hint",
	help = "Get a nudge.",
	timeless = true,
	run = function(call)
		if world.packet_home then
			return say("The light is lit. It will all need doing again shortly.")
		end
		for _, tool in { "sea_rod", "fly_rod", "tower_key", "lantern", "oil", "crank" } do
			local holder = thing(tool).location
			if holder and holder.played and holder ~= call.actor then
				say(`{holder} has {thing(tool).the}.`)
			end
		end
		for _, step in steps do
			if call.actor:holds(step[1]) then
				return say(step[2])
			end
		end
		say("Light the great lamp.")
	end,
}
