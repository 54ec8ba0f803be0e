-- Runs before any script. It returns the function that ends loading, and gives the tables to freeze.
local check_fatal, is_slow_to_sort, give_up = ...

local loading = true
local made = {}

-- Every table constructor in a script is passed through this.
local function track(value)
	if loading then
		made[#made + 1] = value
	end
	return value
end
__made = track

for library, names in { [table] = { "create", "clone", "pack" }, [string] = { "split" } } do
	for _, name in names do
		local make = library[name]
		library[name] = function(...)
			return track(make(...))
		end
	end
end

function __loading()
	return loading
end

function __escaping(name)
	if not loading then
		error(`"{name}" was set up as the world loaded, so it is read-only now`, 2)
	end
end

-- This iterator remembers where it has got to.
local raw_gmatch = string.gmatch
function string.gmatch(...)
	local next_match = raw_gmatch(...)
	if not loading then
		return next_match
	end
	return function()
		if not loading then
			error("this iterator was set up as the world loaded, so it is read-only now", 2)
		end
		return next_match()
	end
end

-- These are the library's functions that can run for long and that nothing can interrupt.
local raw_sort, raw_move = table.sort, table.move
function table.sort(list, compare)
	if is_slow_to_sort(list, compare) then
		return raw_sort(list, function(one, other)
			return if compare then compare(one, other) else one < other
		end)
	end
	return raw_sort(list, compare)
end

function table.move(list, first, last, ...)
	if (tonumber(last) or 0) - (tonumber(first) or 0) > 1e7 then
		give_up()
	end
	return raw_move(list, first, last, ...)
end

for _, name in { "find", "split" } do
	local search = string[name]
	string[name] = function(text, sought, ...)
		-- At worst, all that is sought is compared at each place in the text.
		if type(text) == "string" and type(sought) == "string" and (#text - #sought) * #sought > 2e9 then
			give_up()
		end
		return search(text, sought, ...)
	end
end

-- Running out of steps, memory or depth must not be catchable.
local function rethrow(ok, ...)
	if not ok then
		check_fatal((...))
	end
	return ok, ...
end

local raw_pcall = pcall
function pcall(body, ...)
	return rethrow(raw_pcall(body, ...))
end

local function handle(handler, ok, ...)
	if ok then
		return true, ...
	end
	return false, handler((...))
end

function xpcall(body, handler, ...)
	return handle(handler, rethrow(raw_pcall(body, ...)))
end

for _, name in { "loadstring", "getfenv", "setfenv", "newproxy", "collectgarbage", "gcinfo" } do
	_G[name] = nil
end
math.randomseed = nil

for _, library in { table, string, math, utf8, bit32, classic } do
	table.freeze(library)
end

return function()
	loading = false
	return made
end
