//! Other words for the same thing. Each row is one group, and its members are separated by commas.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// Words that nobody would tell apart: spellings, short forms, and British and American names.
const SAME: &str = "\
grey, gray | armour, armor | colour, color | coloured, colored | harbour, harbor | parlour, parlor
sabre, saber | sceptre, scepter | mitre, miter | spectre, specter | theatre, theater
centre, center | metre, meter | litre, liter | fibre, fiber | axe, ax | plough, plow | mould, mold
tyre, tire | cheque, check | draught, draft | gaol, jail | kerb, curb | moustache, mustache
pyjamas, pajamas | doughnut, donut | disc, disk | jewellery, jewelry | jewelled, jeweled
woollen, woolen, woolly, wool | aluminium, aluminum | sulphur, sulfur | whisky, whiskey
yoghurt, yogurt | omelette, omelet | racket, racquet | catalogue, catalog | programme, program
licence, license | artefact, artifact | encyclopaedia, encyclopedia | mediaeval, medieval
travelling, traveling | phial, vial | chilli, chili | cosy, cozy | aeroplane, airplane, plane
torch, flashlight | tap, faucet | rucksack, backpack, knapsack | jumper, sweater, pullover
trousers, pants | trainers, sneakers | lift, elevator | lorry, truck | petrol, gasoline
spanner, wrench | nappy, diaper | pram, stroller | biscuit, cookie | sweets, candy
aubergine, eggplant | courgette, zucchini | pavement, sidewalk | postbox, mailbox, letterbox
handbag, purse | wardrobe, closet | curtains, drapes | cooker, stove
dustbin, trash can, garbage can, rubbish bin, trash bin, garbage bin, waste bin, trashcan
serviette, napkin | windscreen, windshield | waistcoat, vest | parcel, package | trolley, cart
sofa, couch, settee | fridge, refrigerator | tv, television, telly | phone, telephone
cellphone, cell phone, mobile phone, smartphone | photo, photograph | bike, bicycle
lab, laboratory | helm, helmet | specs, spectacles, glasses, eyeglasses | wellies, wellingtons
car, automobile | motorbike, motorcycle | cellar, basement | attic, loft | toilet, lavatory, loo
rubbish, trash, garbage | nightstand, night stand, bedside table | bookcase, bookshelf
skillet, frying pan | coffee maker, coffee machine | remote control, remote controller
life jacket, life vest | engine, motor | corridor, hallway | corpse, dead body | fireplace, hearth
big, large | small, little | wood, wooden | gold, golden | rusty, rusted | old, aged";

/// Words for things that are alike, and that a game may well tell apart.
const ALIKE: &str = "\
cup, mug, glass, tumbler, goblet, chalice, beaker | bottle, flask, vial, jar | jug, pitcher, ewer
pan, skillet, saucepan | pan, pot, saucepan | tub, bath, bathtub | pot, cauldron
plate, dish, platter | bowl, dish, basin | sink, basin | can, tin
bin, garbage can, trash can, dustbin, wastebasket, trash, garbage | bucket, pail
box, crate, carton, case | chest, trunk, coffer, box | barrel, cask, keg
cabinet, cupboard, locker | bag, sack, pack, backpack, rucksack, satchel, pouch
purse, wallet, pouch | suitcase, luggage, bag | table, desk, counter, worktop, countertop, bench
side table, end table, nightstand | dresser, bureau | shelf, bookshelf, bookcase, rack, ledge
chair, seat, stool, armchair, bench | bed, bunk, cot | fridge, freezer | stove, oven, hob, burner
rug, carpet, mat | pillow, cushion | blanket, quilt, duvet | cloth, rag, towel, washcloth
lamp, lantern, light | door, gate, hatch, doorway | stairs, steps, staircase, stairway
knife, dagger, blade | sword, blade, sabre | axe, hatchet | hammer, mallet | spade, shovel
gun, pistol, revolver, rifle | stick, branch, twig | staff, rod, wand, cane, pole
club, cudgel, bat | rope, cord, string, twine | wire, cable, cord | stone, rock, pebble, boulder
gem, jewel, gemstone | coat, jacket, overcoat, raincoat, parka | cloak, cape, robe | hat, cap
shoes, boots, sandals | gloves, mittens, gauntlets | shirt, blouse, tunic | dress, gown
necklace, pendant, amulet, locket | book, novel, tome, volume | diary, journal, notebook
note, letter, message, paper | sign, notice, plaque | newspaper, paper, magazine
leaflet, pamphlet, brochure | map, chart | folder, file | pen, pencil
picture, painting, portrait, photograph, drawing | statue, statuette, figurine, sculpture, trophy
clock, watch | computer, laptop | screen, monitor | button, switch, knob | lever, handle
coin, money, cash | bread, loaf | keys, key chain, key ring | plant, flower | bush, shrub, hedge
boat, ship, canoe, dinghy | stream, river, brook, creek | pond, pool, lake | hole, pit
cave, cavern | path, trail, track, road | hall, hallway, passage, corridor | body, corpse
man, guy, gentleman | woman, lady | child, kid, boy, girl | dog, hound, puppy | cat, kitten
rabbit, bunny | horse, pony | big, large, huge, giant, enormous | small, little, tiny
old, ancient, antique | dirty, muddy, filthy | red, crimson, scarlet | purple, violet
broken, cracked, damaged | shiny, gleaming, polished";

/// Each word or pair of words, with the rows that it is in and whether they are [`SAME`].
static ROWS: LazyLock<FxHashMap<&str, Vec<(&str, bool)>>> = LazyLock::new(|| {
    let mut rows: FxHashMap<&str, Vec<_>> = FxHashMap::default();
    for (table, is_same) in [(SAME, true), (ALIKE, false)] {
        for row in table.split(['|', '\n']).map(str::trim) {
            for member in row.split(", ") {
                rows.entry(member).or_default().push((row, is_same));
            }
        }
    }
    rows
});

/// The other words for `words`, each with whether it means just the same. Those come first.
pub(crate) fn synonyms(words: &str) -> impl Iterator<Item = (&'static str, bool)> {
    let rows = ROWS.get(words).into_iter().flatten();
    let members = rows.flat_map(|&(row, is_same)| row.split(", ").map(move |one| (one, is_same)));
    members.filter(move |(member, _)| *member != words)
}

/// What a word may be an inflection of: `longer` of `long`, `plums` of `plum`, `taking` of `take`.
/// Most of the guesses are no words.
pub(crate) fn stems(word: &str, endings: &[&str]) -> Vec<String> {
    let mut stems = Vec::new();
    for stem in endings.iter().filter_map(|ending| word.strip_suffix(ending)) {
        if stem.len() < 2 || !stem.is_ascii() {
            continue;
        }
        let (before, last) = stem.split_at(stem.len() - 1);
        stems.extend([format!("{stem}e"), stem.to_owned()]);
        // `bigger` doubles a letter, and `heavier` changes one.
        if before.ends_with(last) {
            stems.push(before.to_owned());
        } else if last == "i" {
            stems.push(format!("{before}y"));
        }
    }
    stems
}

// The sets of endings that `stems` is given.
pub(crate) const DEGREE_ENDINGS: &[&str] = &["er", "est"];
pub(crate) const VERB_ENDINGS: &[&str] = &["ing", "ed", "es", "s"];
pub(crate) const PLURAL_ENDINGS: &[&str] = &["es", "s"];

/// The verb whose past tense follows no rule.
pub(crate) fn irregular_verb(past: &str) -> Option<&'static str> {
    Some(match past {
        "took" | "taken" => "take",
        "got" => "get",
        "went" => "go",
        "gave" => "give",
        "wore" => "wear",
        "ate" => "eat",
        "drank" => "drink",
        "threw" => "throw",
        "left" => "leave",
        "sat" => "sit",
        _ => return None,
    })
}

/// Adjectives by whose degrees things are told apart: `the longer rope`, `the smallest key`.
pub(crate) fn is_gradable(adjective: &str) -> bool {
    const WORDS: &str = "big large small little tiny long short tall high low wide narrow broad \
        thick thin fat deep heavy light dark bright pale old new young clean dirty sharp dull full";
    WORDS.split(' ').any(|known| known == adjective)
}
