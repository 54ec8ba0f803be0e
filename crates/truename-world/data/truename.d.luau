-- The truename script API, for editors. With luau-lsp, list this file under
-- "luau-lsp.types.definitionFiles". `truename check` takes its names as those that are known.

export type Placement = "part" | "under" | "behind"

declare extern type Thing with
	id: string
	name: string
	the: string
	The: string
	description: any
	listing: any
	text: any
	pronoun: string?
	plural: string?
	aliases: { string }?
	adjectives: { string }?
	location: Thing?
	room: Thing?
	contents: { Thing }
	exits: { [string]: Thing }
	exists: boolean
	played: boolean
	staff: boolean
	lit: boolean
	visited: boolean
	placement: Placement?

	container: boolean
	supporter: boolean
	enterable: boolean
	openable: boolean
	open: boolean
	locked: boolean
	transparent: boolean
	wearable: boolean
	worn: boolean
	edible: boolean
	drinkable: boolean
	fixed: boolean
	scenery: boolean
	unobvious: boolean
	person: boolean
	switchable: boolean
	on: boolean
	light: boolean
	hidden: boolean
	distant: boolean
	dark: boolean

	-- Any other field is a property.
	[string]: any

	function is(self, kind: string): boolean
	function has(self, thing: Thing | string): boolean
	function sees(self, thing: Thing | string): boolean
	function holds(self, condition: string): boolean
	function perceived(self): { Thing }
	function move(self, place: (Thing | string)?, placement: Placement?): ()
	function destroy(self): ()
	function set_exit(self, direction: string, room: (Thing | string)?): ()
	function tell(self, text: string): ()
	function obey(self, line: string): boolean
	function add_set(self, name: string): ()
	function remove_set(self, name: string): ()
	function has_set(self, name: string): boolean
	function lend(self, name: string, when: ("held" | "worn" | "nearby" | "inside")?): ()
end

export type Call = {
	actor: Thing,
	key: string,
	verb: string,
	text: string,
	adverbs: { string },
	direct: any,
	indirect: any,
	lender: Thing?,
	implied: boolean?,
	-- split
	dobj: string,
	prep: string?,
	iobj: string,
	-- mux
	switches: { [string]: boolean },
	args: string,
	lhs: string,
	rhs: string?,
	lhs_list: { string },
	rhs_list: { string },
	-- a command's own parser
	parsed: any,
}

export type Handler = (call: Call, thing: Thing) -> ...any
export type Words = string | { string }
export type Target = Thing | string | { Thing | string }
export type Merge = "union" | "intersect" | "replace" | "remove"

export type Scope =
	"nearby" | "reachable" | "held" | "around" | "person" | "lender" | "inside"
	| "direction" | "number" | "text" | "line"

export type Slot = Scope | {
	scope: Scope?,
	entry: (string | boolean)?,
	known: boolean?,
	fits: string?,
	prefer: Words?,
	first: { [string]: string }?,
	optional: boolean?,
	single: boolean?,
}

export type Command = {
	key: string,
	aliases: Words?,
	help: string?,
	category: string?,
	extends: string?,
	lock: string?,
	staff: boolean?,
	exact: boolean?,
	secret: (boolean | Words)?,
	passive: boolean?,
	infers: boolean?,
	precedence: number?,
	timeless: boolean?,
	glued: boolean?,
	syntax: ("sentence" | "split" | "mux" | "text")?,
	direct: Slot?,
	indirect: Slot?,
	prepositions: Words?,
	particles: Words?,
	switches: Words?,
	separators: Words?,
	parse: ((text: string) -> ...any)?,
	run: Handler?,
}

export type Set = {
	name: string,
	commands: { Command | string }?,
	priority: number?,
	merge: Merge?,
	exceptions: { [string]: Merge }?,
	duplicates: boolean?,
	no_exits: boolean?,
	no_objs: boolean?,
	rules: { [string]: string }?,
	adverbs: Words?,
	lent_by: Target?,
	when: ("held" | "worn" | "nearby" | "inside")?,
	condition: string?,
}

export type Option = {
	text: string,
	keys: Words?,
	condition: string?,
	reply: string?,
	run: Handler?,
	next: string?,
	close: boolean?,
}

export type Menu = {
	name: string,
	prompt: (string | Handler)?,
	options: { Option },
	leave: (string | boolean)?,
}

export type Repeats = {
	seconds: number?,
	turns: number?,
	on: Target?,
}

export type Scene = {
	starts: string?,
	ends: string?,
	repeats: boolean?,
	on_start: Handler?,
	each_turn: Handler?,
	on_end: Handler?,
}

declare world: Thing
declare function thing(id: string): Thing

-- Declarations, for the top of a script
declare function command(command: Command): ()
declare function set(set: Set): ()
declare function rule(pattern: string, command: string): ()
declare function menu(menu: Menu): ()
declare function topic(who: Target, phrases: Words, answer: string | Handler): ()
declare function message(id: string, template: string): ()
declare function placeholder(name: string, text: Handler): ()
declare function scene(name: string, scene: Scene): ()
declare timer: ((name: string, handler: Handler) -> ()) & ((name: string, repeats: Repeats, handler: Handler) -> ())
declare function on_start(handler: Handler): ()
declare function on_load(handler: Handler): ()
declare function on_connect(handler: Handler): ()
declare function on_disconnect(handler: Handler): ()
declare early: ((verbs: Words, target: Target, handler: Handler) -> ()) & ((verbs: Words, handler: Handler) -> ())
declare before: ((verbs: Words, target: Target, handler: Handler) -> ()) & ((verbs: Words, handler: Handler) -> ())
declare after: ((verbs: Words, target: Target, handler: Handler) -> ()) & ((verbs: Words, handler: Handler) -> ())
declare on_enter: ((room: Target, handler: Handler) -> ()) & ((handler: Handler) -> ())
declare each_turn: ((room: Target, handler: Handler) -> ()) & ((handler: Handler) -> ())

-- Actions, for handlers
declare function say(text: string, values: { [string]: any }?): ()
declare function refuse(text: string?, values: { [string]: any }?): ()
declare function instead(text: string?, values: { [string]: any }?): ()
declare function announce(template: string, values: { [string]: any }?): ()
declare function tell_others(template: string, values: { [string]: any }?): ()
declare function players(): { Thing }
declare function list(things: { Thing }): string
declare function covered(direct: any?, indirect: any?): boolean
declare function perform(command: string, direct: any?, indirect: any?): boolean
declare function arrive(place: Thing | string): ()
declare function follow(follower: Thing | string, leader: (Thing | string)?): ()
declare function walk_to(walker: Thing | string, rooms: Target?): ()
declare function play_as(character: Thing | string): boolean
declare function make(fields: { name: string, kind: Words?, place: (Thing | string)?, room: boolean?, [string]: any }): Thing
declare function spawn(original: Thing | string, place: (Thing | string)?): Thing
declare function copies(original: Thing | string): { Thing }
declare function reset(thing: Thing | string): ()
declare function clock(): number
declare function start_timer(name: string, options: { turns: number?, seconds: number?, subject: (Thing | string)? }?): ()
declare function stop_timer(name: string, subject: (Thing | string)?): ()
declare function open_menu(name: string): ()
declare function close_menu(): ()
declare function finish(text: string?): ()

declare rulebook: {
	find: (name: string) -> Thing,
	meets: (who: Thing, line: Thing | string) -> (boolean, string?),
	has: (who: Thing, entry: Thing | string) -> boolean,
	number: (who: Thing, name: Thing | string) -> number,
	grant: (who: Thing, entry: Thing | string, number: number?) -> (),
	revoke: (who: Thing, entry: Thing | string) -> (),
}

declare classic: {
	pmatch: (input: string, player: Thing, candidates: { Thing }) -> Thing?,
	bmatch: (input: string, player: Thing, candidates: { Thing }) -> Thing?,
	omatch: (input: string, player: Thing) -> Thing?,
	match: (input: string, candidates: { Thing }, ordinal: number?) -> Thing?,
	match_all: (input: string, candidates: { Thing }) -> { Thing },
	name_match: (thing: Thing, token: string) -> boolean,
	adj_match: (adjectives: { string }, thing: Thing) -> boolean,
	parse_ordinal: (word: string) -> number?,
	strip_articles: (text: string) -> string,
	smatch: (target: string, query: string, minlen: number?) -> boolean,
	prep_match: (word: string) -> string?,
	split_on_prep: (text: string) -> (string, string?, string),
}
