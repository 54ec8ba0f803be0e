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
	elseif world.trout_left == 0 then
		return refuse("The trout have stopped rising, for now.")
	elseif world.trout_left then
		world.trout_left -= 1
	end
	make { name = "a brown trout", kind = "fish", place = call.actor }
	announce("The fly touches the water, and vanishes. {Actor} {land|lands} a brown trout.")
	if rulebook.number(call.actor, "Angling") < 3 then
		rulebook.grant(call.actor, "Angling", 3)
		say('Your Angling rises to 3. (Try "rules angling", to see what that leads to.)')
	end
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

local function trawl(from)
	return function(call)
		local key = thing("tower_key")
		if call.actor.room.id ~= from or key.location then
			return refuse("You bring up nothing but weed.")
		end
		key:move(call.actor)
		announce("The hook scrapes, snags and comes up heavy. {Actor} {pull|pulls} a rusty key from the weed.")
	end
end

rod("sea_rod", "sea rod ashore", "not boat.entered", {
	cast(function(call)
		if rulebook.has(call.actor, "Long Cast") then
			return say('The weight sails out over deep water. From the slipway you could "trawl" the bay.')
		end
		refuse("The weight thumps down a few yards off. This rod wants deep water under it.")
	end),
	{ key = "trawl", lock = "Long Cast", help = "Drag the hook in from far out.", run = trawl("slipway") },
})

rod("sea_rod", "sea rod afloat", "boat.entered", {
	cast(function()
		say('The weight sinks, and knocks on the bottom. From a boat you could "trawl" it along.')
	end),
	action("trawl", "Drag the hook along the bottom.", trawl("bay")),
})
