-- On a server the work is shared, and never done for good. No one player can stall it by leaving
-- with something, and once the light is lit the next evening begins.

local homes = {
	sea_rod = "loft",
	fly_rod = "loft",
	lantern = "counter",
	oil = "cellar",
	crank = "parrot",
	copper3 = "creel",
	tower_key = "bay",
}

local function send_home(id)
	-- The key is at the bottom of the bay, where only a hook can find it.
	thing(id):move(if id == "tower_key" then nil else homes[id])
end

local function is_with_a_player(item)
	local holder = item.location
	return holder ~= nil and (table.find(players(), holder) ~= nil or is_with_a_player(holder))
end

local function is_at_home(id)
	local place = thing(id).location
	return place == nil or place.id == homes[id] or place.id == "till"
end

on_start(function()
	if world:holds("served") then
		world.trout_left = 12
	end
end)

on_load(function()
	if world:holds("served") then
		start_timer("tide", { subject = world })
	end
end)

timer("tide", { seconds = 300 }, function()
	world.trout_left = 12
	for id in homes do
		if not is_at_home(id) and not is_with_a_player(thing(id)) then
			send_home(id)
		end
	end
	local is_anyone_out = false
	for _, player in players() do
		is_anyone_out = is_anyone_out or player.room.id == "bay"
	end
	if not is_anyone_out then
		thing("boat"):move("slipway")
	end
end)

timer("next evening", function()
	for id in homes do
		send_home(id)
	end
	for _, coin in thing("till").contents do
		coin:move("creel")
	end
	world.packet_home = false
	thing("beacon").filled, thing("cat").fed, thing("clock").wound = false, false, false
	thing("lantern").on = false
	-- Nobody is locked in, so the door is only shut.
	thing("door").open = false
	world:tell("A night and a day go by, and everything finds its way back. The light is out again.")
end)
