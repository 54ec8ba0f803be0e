-- The goal: fill the lamp, move the cat, and light it while the lens is turning.

local beacon, cat, oil = thing("beacon"), thing("cat"), thing("oil")

local function fill(call)
	if beacon.filled then
		return refuse("It is full already.")
	elseif not call.actor:has(oil) then
		return refuse("You have no oil to fill it with.")
	end
	beacon.filled = true
	oil:move(nil)
	announce("{Actor} {empty|empties} the can into the great lamp.")
	instead()
end

before({ "fill", "empty", "insert", "use" }, "gallery", function(call)
	local first, second = call.direct, call.indirect
	if (first == beacon and (second or oil) == oil) or (first == oil and (second or beacon) == beacon) then
		fill(call)
	end
end)

before("give", "cat", function(call)
	if call.indirect == cat and call.direct:is("fish") and not cat.fed then
		call.direct:destroy()
		cat.fed = true
		tell_others("{Actor} {lure|lures} the cat off the burner with a trout.")
		instead("One eye opens. The cat pours himself off the burner, and takes the trout with him.")
	end
end)

before({ "light", "switch on", "burn" }, "beacon", function(call)
	if call.direct ~= beacon then
		return
	elseif world.packet_home then
		return refuse("It is lit already.")
	elseif not cat.fed then
		return refuse("Not with the cat on it.")
	elseif not beacon.filled then
		return refuse("The burner is dry.")
	elseif not thing("clock").wound then
		return refuse("A light that does not turn is just a window. The clock must be going first.")
	end
	instead(
		"The flame climbs, the prisms catch it, and a beam as solid as a spar swings out across the water.\n\n"
			.. "Far out, a sail that was standing straight for the Teeth hesitates, and comes about. "
			.. "By the time you are down the stair, the whole of Saltwick is on the quay, "
			.. "and Marrin is telling them how she did it.\n"
	)
	finish("{b}*** The packet is home. ***{/b}\n")
	if world:holds("served") then
		world.packet_home = true
		world:tell(`{call.actor} has lit Gannet Light, and the packet is safely in.`)
		start_timer("next evening", { seconds = 90, subject = world })
	end
end)
