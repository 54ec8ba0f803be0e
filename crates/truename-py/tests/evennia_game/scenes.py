"""Scenes to be played in a plain game and an adapted one. Each returns its lines and its verbs."""

from evennia import CmdSet, create_object, default_cmds
from evennia.contrib.base_systems.building_menu import GenericBuildingCmd
from evennia.contrib.game_systems import clothing, containers
from evennia.contrib.game_systems.barter import barter
from evennia.contrib.game_systems.crafting import crafting
from evennia.contrib.grid import extended_room
from evennia.contrib.rpg import rpsystem

STOCK = ("get", "drop", "look")


def make(where, *keys, **options):
    return [create_object(key=key, location=where, home=where, **options) for key in keys]


def add(player, *commands):
    cmdset = CmdSet(player, key="scene")
    cmdset.priority = 1
    for command in commands:
        cmdset.add(command)
    player.cmdset.add(cmdset)


def lines(text):
    return [line.strip() for line in text.split("|")]


def stock(player, other):
    room = player.location
    make(room, "brass key", "key", "small stone", "guard's sword", "Everything Bagel", "item")
    make(room, "coin", "coin", "coin", "Dr. Bear", "salt and pepper", "all-seeing eye", "the end")
    make(room, "stone", "guard", locks="get:false()")
    return lines("""get key-1 | drop key | get stone | get guard | get 9 coin | drop 2 coin
        | get everything | get all | get it | drop it | get Dr. Bear | get salt and pepper
        | give Dr. Bear to Bob | give salt = Bob | get | drop | give | look me | look here | i
        | say it. north | pose waves and looks | get the end | look/x key | nick k = key | GET KEY
        | get   key | drop coin-1 | look Bob | get Bob | get me | north | look | south"""), STOCK


def roleplay(player, other):
    player.cmdset.add(rpsystem.RPSystemCmdSet)
    player.sdesc.add("a short woman")
    other.sdesc.add("a tall man")
    other.aliases.add("Redhand")
    make(player.location, "lamp", "tall lamp", "coin", "coin", typeclass=rpsystem.ContribRPObject)
    return (
        lines("""look tall man | look man | look Bob | look redhand | look him | get lamp
        | emote /me waves at /man. | recog man as Tom | look Tom | give lamp to Tom | get 1-coin
        | forget Tom | mask a hooded figure | look me | unmask | pose sits. | say it. north"""),
        STOCK,
    )


def clothes(player, other):
    player.cmdset.add(clothing.ClothedCharacterCmdSet)
    make(
        player,
        "scarf",
        "shirt",
        "shirt",
        "hat",
        "red hat",
        "coat",
        typeclass=clothing.ContribClothing,
    )
    return lines("""wear scarf loosely | i | wear shirt-2 | remove shirt | remove shirt-2 | wear hat
        | wear red hat = at an angle | cover hat with coat | uncover hat | look me | drop coat
        | wear scarf = tightly | give scarf to Bob | remove coat"""), (*STOCK, "wear", "remove")


def bags(player, other):
    player.cmdset.add(containers.ContainerCmdSet)
    [bag] = make(player.location, "bag", typeclass=containers.ContribContainer)
    make(bag, "coin", "ring")
    make(player, "apple", "apple", "apple", "lamp")
    return lines("""put lamp in bag | look lamp in bag | get coin from bag | put apple-2 in bag
        | put coin | get bag | get ring from bag | look bag | put bag in bag | get lamp from Bob
        | put 2 apples in bag | get apple from bag"""), (*STOCK, "put")


def trade(player, other):
    add(player, barter.CmdTrade)
    add(other, barter.CmdTrade)
    make(player, "coin", "coin", "coin", "gem")
    make(other, "sword")
    player.execute_cmd("trade Bob")
    other.execute_cmd("trade Ann")
    other.execute_cmd("offer sword")
    return lines("""offer gem | status | offer coin, coin, coin | offer coin-1, coin-3 : Fair?
        | evaluate sword | decline | accept | status"""), ("offer", "look")


class Raft(crafting.CraftingRecipe):
    name = "raft"
    tool_tags = ["axe"]
    consumable_tags = ["log", "log", "log"]
    output_prototypes = [{"key": "raft"}]


def craft(player, other):
    crafting._RECIPE_CLASSES["raft"] = Raft
    add(player, crafting.CmdCraft)
    make(player, *["log"] * 7, tags=[("log", "crafting_material")])
    make(player, "axe", tags=[("axe", "crafting_tool")])
    return lines("""craft raft from log, log, log using axe | craft raft | craft boat from axe
        | craft raft from log-1, log-2, log-3 | craft raft from log-1, log-2, log-3 using axe
        | i"""), STOCK


def details(player, other):
    player.cmdset.add(extended_room.ExtendedRoomCmdSet)
    room = create_object(extended_room.ExtendedRoom, key="Armoury")
    for name in ("swords", "sea", "the rack", "all", "it", "sword. north", "at ease"):
        room.add_detail(name, f"It is the detail {name}.")
    make(room, "sword", "sword", "seal")
    player.location = other.location = room
    return (
        lines("""look swords | look sea | look the rack | look all | look seal | look it
        | look sword. north | look at ease | look sword-2 | look at sea | get seal | look sea"""),
        STOCK,
    )


def menu(player, other):
    player.permissions.add("Builder")
    add(player, GenericBuildingCmd, default_cmds.CmdLook)
    make(player.location, "lamp")
    return lines("""edit lamp | k | go north | take it | again | n. get lamp | @ | k | lamp | @ | q
        | look lamp | @desc lamp = It. Look | @name lamp = lantern | @examine it"""), STOCK


def tutorial(player, other):
    """The world is built already. These lines walk from its gate to the cell, and on."""
    player.location = player.search("tut#02", global_search=True, exact=True, use_locks=False)
    return lines("""look | look sign | read sign | look sea | look at sea | look well | look tree
        | climb tree | north | look | look barrel | get weapon | i | leave | look ruin | look fog
        | old bridge | look | help | east | east | look sea | west | west | tutorial
        | @tel tut#08 | look | get all | take splinter | n. look | feel | feel | feel | feel | feel
        | light splinter | look | look walls | look wall | look door | look roots | shift red left
        | shift blue up | pull green root down | press button | i | drop splinter | look
        | @tel tut#10 | look | look obelisk | look walls | slash ghost"""), (
        *STOCK,
        "read",
        "climb",
    )
