use truename::internal::Stage;
use truename::rules::Query;
use truename_books::Book;

use crate::support::{find, library, parse};

fn strings(id: &str) -> String {
    let files = library("");
    let book = Book::load(&files).unwrap();
    let strings = book.rules().strings(book.rules().with_id(id).unwrap());
    let mut strings: Vec<_> =
        strings.iter().map(|(text, offset)| format!("{offset} {text}")).collect();
    strings.sort();
    strings.join("|")
}

#[test]
fn search_strings_run_up_the_taxonomy_and_through_the_qualifiers() {
    assert_eq!(
        strings("feat.alertness:prd!crb"),
        "0 alertness feat|1 alertness ability|9 alertness"
    );
    assert_eq!(
        strings("archetype.forgemaster:prd!ue"),
        "0 forgemaster dwarf cleric archetype|1 forgemaster cleric archetype|\
         1 forgemaster dwarf archetype|2 forgemaster archetype|9 forgemaster"
    );
    assert_eq!(
        strings("class-feature.forgemaster.artificer:prd!ue"),
        "0 artificer forgemaster class feature|0 forgemaster artificer class feature|\
         1 artificer class feature|1 artificer forgemaster feature|1 forgemaster artificer feature|\
         2 artificer feature|2 artificer forgemaster ability|2 forgemaster artificer ability|\
         3 artificer ability|9 artificer"
    );
    assert_eq!(
        strings("spell.fireball:prd!crb"),
        "0 fireball spell|0.1 fireballs spell|1 fireball magic|1.1 fireballs magic|9 fireball|9.1 fireballs"
    );
}

#[test]
fn a_third_partys_prerequisites_prefer_its_own_books() {
    let files = library("");
    let book = Book::load(&files).unwrap();
    let tree =
        parse(&book, "Fighter, Alertness, Weapon Focus, Skill Focus, sneak attack class feature");
    let ids: Vec<_> =
        tree.leaves().iter().map(|leaf| book.rules().id(leaf.target.found().unwrap())).collect();
    assert_eq!(
        ids,
        [
            "class.fighter:prd!crb",
            "feat.alertness:egd!test",
            "feat.weapon-focus:prd!crb",
            "feat.skill-focus:egd!breakstuff",
            "class-feature.sneak-attack:stub"
        ]
    );
}

#[test]
fn a_collision_is_ambiguous_until_a_hint_settles_it() {
    assert_eq!(find("bane magic", &[], ""), "ambiguous among 3");
    assert_eq!(find("bane magic", &["spell"], ""), "spell.bane:prd!crb");
    assert_eq!(find("bane magic", &["weapon quality"], ""), "weapon-quality.bane:prd!crb");
    assert_eq!(find("bane", &["weapon-quality"], "prd!ue"), "weapon-quality.bane:prd!ue");
    assert_eq!(find("alertness", &[], ""), "ambiguous among 3");
    assert_eq!(find("alertness feat", &["mythic"], ""), "mythic-feat.alertness:prd!ma");
}

#[test]
fn nothing_is_guessed() {
    assert_eq!(find("summon monster magic", &[], ""), "none");
    assert_eq!(find("dodge feat", &["mythic"], ""), "none");
}

#[test]
fn a_nearer_book_never_promotes_a_worse_match() {
    assert_eq!(find("fireball", &[], "prd!ma"), "spell.fireball:prd!crb");
    assert_eq!(find("alertness feat", &[], "prd!ma"), "feat.alertness:prd!crb");
}

#[test]
fn a_stub_stands_for_its_members_unless_one_is_picked() {
    assert_eq!(find("sneak attack", &["crb"], ""), "class-feature.sneak-attack:stub");
    assert_eq!(find("sneak attack", &["rogue"], ""), "class-feature.rogue.sneak-attack:prd!crb");
    let files = library("");
    let book = Book::load(&files).unwrap();
    let ambush = book.rules().with_id("class-feature.rogue.ambush:prd!crb").unwrap();
    let (_, target) = book.link().links(ambush).next().unwrap();
    assert_eq!(book.rules().id(target), "class-feature.rogue.sneak-attack:prd!crb");
}

#[test]
fn word_order_hyphens_and_quotes_make_no_difference() {
    assert_eq!(find("GREATER dispel\nmagic", &[], ""), "spell.dispel-magic-greater:prd!crb");
    assert_eq!(find("point blank shot", &[], ""), "feat.point-blank-shot:prd!crb");
    assert_eq!(find("ranger’s mark", &[], ""), "feat.rangers-mark:prd!crb");
}

#[test]
fn a_search_records_its_steps() {
    let files = library("");
    let book = Book::load(&files).unwrap();
    let steps = book.rules().search(&Query::new("bane weapon quality")).steps;
    let (first, last) = (&steps[0], steps.last().unwrap());
    assert_eq!((&first.stage, first.left.len()), (&Stage::Lookup("bane weapon quality".into()), 2));
    assert_eq!((&last.stage, last.left.len()), (&Stage::Earliest, 1));
}
