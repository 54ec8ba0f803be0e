-- Without light, you know your belongings only by touch.

set {
	name = "dark",
	condition = "not lit",
	commands = {
		{
			key = "inventory",
			run = function()
				say("You go through your things by touch.")
				covered()
			end,
		},
		{
			key = "grope",
			aliases = "fumble",
			particles = { "around", "about" },
			help = "Feel your way about.",
			run = function()
				say("Your hands meet damp stone. You will find nothing here without a light.")
			end,
		},
	},
}
