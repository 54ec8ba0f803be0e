-- What the world does. Every .luau file in this folder runs when the world loads.

before("blow", "whistle", function()
	instead("Somewhere beyond the nettles, a dog that has been lost for a week lifts its head.")
	finish("You have won.")
end)
