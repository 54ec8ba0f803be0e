local counts: { number } = { 1, 2 }
local wand = { name = "a wand", place = "shed" }
on_start(function()
	make(wand)
	start_timer("drip", { turns = 1 })
end)
timer("drip", function() say(`{#counts} drips`) end)
before("take", "box", function(call, it)
	if it:holds("open and not held") then refuse("{Actor} can't.") end
	for _, one in it.contents do one.fuel += 1 end
end)
command { key = "i", direct = { scope = "held", optional = true }, run = function() covered() end }
