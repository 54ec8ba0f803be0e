-- The clock lends "wind" to anyone who can see it, and runs down again.

set {
	name = "clock",
	lent_by = "clock",
	when = "nearby",
	commands = {
		{
			key = "wind",
			help = "Wind the clock.",
			direct = { scope = "lender", optional = true },
			indirect = { scope = "held", optional = true },
			prepositions = "with",
			particles = "up",
			run = function(call)
				local crank = thing("crank")
				if not call.actor:has(crank) or (call.indirect or crank) ~= crank then
					return refuse("Only a crank will turn that peg.")
				end
				call.lender.wound = true
				start_timer("run down", { turns = 15, subject = call.lender })
				announce("{Actor} {wind|winds} the clock until it will take no more. Overhead, the lens begins to turn.")
			end,
		},
	},
}

timer("run down", function(_, clock)
	clock.wound = false
	clock.room:tell("The clock slows, and stops.")
end)
