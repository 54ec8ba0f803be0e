-- Each rod lends one set ashore and another afloat.

local function rod(id, name, condition, commands)
	set { name = name, lent_by = id, when = "held", condition = condition, commands = commands }
end

local function action(key, help, run)
	return { key = key, help = help, run = run }
end

local function cast(run)
	return { key = "cast", aliases = "fish", particles = "with", help = "Cast a line. Name the rod if you hold two.", run = run }
end

local function catch_trout(call)
	if call.actor.room.id ~= "millpond" then
		return refuse("The fly settles on nothing that wants it. Trout live in fresh water.")
	end
	make { name = "a brown trout", kind = "fish", place = call.actor }
	announce("The fly touches the water, and vanishes. {Actor} {land|lands} a brown trout.")
end

rod("fly_rod", "fly rod ashore", "not boat.entered", {
	cast(catch_trout),
	action("flick", "Twitch the fly, as if it were alive.", catch_trout),
})

rod("fly_rod", "fly rod afloat", "boat.entered", {
	cast(function()
		refuse("The sea wind hands the fly straight back to you.")
	end),
})

rod("sea_rod", "sea rod ashore", "not boat.entered", {
	cast(function()
		refuse("The weight thumps down a few yards off. This rod wants deep water under it.")
	end),
})

rod("sea_rod", "sea rod afloat", "boat.entered", {
	cast(function()
		say('The weight sinks, and knocks on the bottom. From a boat you could "trawl" it along.')
	end),
	action("trawl", "Drag the hook along the bottom.", function(call)
		local key = thing("tower_key")
		if call.actor.room.id ~= "bay" or key.location then
			return refuse("You bring up nothing but weed.")
		end
		key:move(call.actor)
		announce("The hook scrapes, snags and comes up heavy. {Actor} {pull|pulls} a rusty key from the weed.")
	end),
})
