-- Runs before any script. It returns the function that ends loading, and gives the tables to freeze.
local check_fatal = ...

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
