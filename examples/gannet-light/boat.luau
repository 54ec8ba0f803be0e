-- Rowing between the slipway and the bay.

set {
	name = "boat",
	lent_by = "boat",
	when = "inside",
	commands = {
		{
			key = "row",
			particles = { "out", "back", "ashore" },
			help = "Row out into the bay, or back.",
			run = function(call)
				local boat = call.lender
				local is_leaving = boat.room.id == "slipway"
				announce(if is_leaving then "{Actor} {pull|pulls} away from the slip." else "{Actor} {row|rows} back to the slip.")
				boat:move(if is_leaving then "bay" else "slipway")
				tell_others("{Actor} {row|rows} into view, and {ship|ships} the oars.")
				perform("look")
				if is_leaving then
					start_timer("buoy", { seconds = 20, subject = boat })
				end
			end,
		},
	},
}

before({ "exit", "go", "swim" }, "bay", function()
	refuse('It is a long, cold way to swim. Better to "row" back.')
end)

timer("buoy", function(_, boat)
	if boat.room.id == "bay" then
		boat.room:tell("The bell buoy rolls, and tolls once.")
	end
end)
