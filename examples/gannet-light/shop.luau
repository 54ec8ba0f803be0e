-- The lantern must be paid for.

local function is_paid()
	return #classic.match_all("copper coin", thing("till").contents) >= 3
end

before("take", "lantern", function(_, lantern)
	if lantern.location.id == "counter" and not is_paid() then
		refuse("Not without paying. The price is written on the honesty box.")
	end
end)

before("take", "coin", function(_, coin)
	if coin.location.id == "till" and is_paid() then
		refuse("It is called an honesty box for a reason.")
	end
end)

before("insert", "till", function(call)
	if call.indirect.id == "till" and call.direct.name ~= "a copper coin" then
		refuse("The box wants only coppers.")
	end
end)

before("buy", "chandlery", function()
	refuse("There is nobody to buy from. Read the honesty box.")
end)
