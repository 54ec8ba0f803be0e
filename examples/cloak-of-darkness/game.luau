local function score()
	return `You have scored {world.score} of 2 points.`
end

command {
	key = "score",
	help = "Show your points.",
	timeless = true,
	run = function()
		say(score())
	end,
}

-- There is only one hook, so "hang up the cloak" need not name it.
before("hang", "cloakroom", function(call)
	if call.direct.id == "cloak" then
		call.direct.worn = false -- perform() takes no needed steps.
		perform("put", call.direct, "hook")
		instead()
	end
end)

before({ "drop", "put", "insert" }, "cloak", function(call)
	if call.actor.room.id ~= "cloakroom" then
		refuse("A cloak like this belongs in a cloakroom.")
	end
end)

after("put", "hook", function()
	-- Remembered, so that hanging it twice does not score twice.
	if not world.hung then
		world.hung = true
		world.score += 1
	end
end)

-- Asking each turn covers every way of gaining or losing the cloak.
each_turn(function(call)
	thing("bar").dark = call.actor:has("cloak")
end)

-- Anything done blind, other than trying a way out, disturbs the sawdust.
before("*", "bar", function(call)
	if not call.actor.lit and call.key ~= "go" and call.key ~= "score" then
		thing("message").scuffs += 1
		say("Your foot drags through something soft on the floor.")
	end
end)

before({ "read", "examine" }, "message", function(_, message)
	if message.scuffs < 2 then
		world.score += 1
		instead('The letters are easy to follow: "Box five. Your seat is waiting."')
		finish(`You have won. {score()}`)
	else
		instead("Whatever it said, your own footprints have had the last word.")
		finish(`You have lost. {score()}`)
	end
end)
