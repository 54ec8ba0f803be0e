-- Talking to Marrin.

menu {
	name = "Marrin",
	prompt = 'Marrin looks you up and down. "You\'ll have to do. What do you want to know?"',
	leave = "Say goodbye.",
	options = {
		{
			text = "Ask what the light needs.",
			keys = "light",
			reply = '"Three things. Wind the clock, fill the lamp, move the cat. Then light her up."',
			run = function()
				thing("marrin").briefed = true
			end,
		},
		{
			text = "Ask for the key to the tower.",
			keys = "key",
			reply = '"Ah." She studies the fire. "It went over the side, out in the bay. You might hook it, with a sea rod."',
		},
		{
			text = "Ask where the oil is kept.",
			keys = "oil",
			condition = "marrin.briefed",
			reply = '"Under your feet. Take a lantern; the chandler sells them."',
		},
		{
			text = "Ask how to wind the clock.",
			keys = { "clock", "crank" },
			condition = "marrin.briefed",
			reply = '"With the crank. That thieving parrot has it, up in the net loft."',
		},
	},
}

before("talk", "marrin", function(call)
	if not call.indirect then
		open_menu("Marrin")
		instead()
	end
end)

topic("marrin", { "light", "lamp", "tower", "key", "oil", "clock", "crank" }, function()
	open_menu("Marrin")
end)
