//! Which edges a diagram has, and how it is drawn.

use proptest::prelude::*;
use truename::rules::Query;
use truename_site::Diagram;

use crate::support::{assert_says, load, seeded, small};

/// Feats given as `name: prerequisites`, separated by `/`.
fn diagram(feats: &str, focus: &str) -> Diagram {
    let entry = |feat: &str| {
        let (name, needs) = feat.split_once(':').unwrap_or((feat, ""));
        format!("# {name} {{.feat}}\nPrerequisites: {needs}\n")
    };
    let book = load(&small("kinds.feat = {}", &feats.split(" / ").map(entry).collect::<String>()));
    Diagram::of(&book, book.rules().search(&Query::new(focus)).resolution.found().unwrap())
}

/// Its edges by their labels, with `?` for an option.
fn edges(feats: &str, focus: &str) -> String {
    let dot = diagram(feats, focus).dot();
    let label = |node: &str| {
        dot.split(&format!("  {node} [label=\"")).nth(1).unwrap().split('"').next().unwrap()
    };
    let edge = |line: &str| {
        let words: Vec<&str> = line.split_whitespace().collect();
        format!("{}{}{}", label(words[0]), if words.len() > 3 { "?" } else { ">" }, label(words[2]))
    };
    let mut edges: Vec<String> =
        dot.lines().filter(|line| line.contains(" -> ")).map(edge).collect();
    edges.sort();
    edges.join(", ")
}

#[test]
fn implied_edges_are_dropped_on_both_sides() {
    let feats = "Ash: Wits 15 / Birch: Ash, Wits 13 / Cedar: Ash, Birch, Nerve 2 / Dogwood: Ash, Birch, Cedar";
    assert_eq!(edges(feats, "Birch"), "Ash>Birch, Birch>Cedar, Cedar>Dogwood, Wits 15>Ash");
    assert_eq!(
        edges("Ash: Wits 13 / Birch: Ash, Wits 15", "Birch"),
        "Ash>Birch, Wits 13>Ash, Wits 15>Birch"
    );
}

#[test]
fn an_option_implies_nothing_and_is_told_from_a_must() {
    let feats = "Ash / Birch: Ash / Elm / Fir / Cedar: Ash; Birch or Elm and Fir; born at sea";
    let expected = "Ash>Birch, Ash>Cedar, Birch?one of, Elm>all of, Fir>all of, all of?one of, born at sea>Cedar, one of>Cedar";
    assert_eq!(edges(feats, "Cedar"), expected);
    assert_eq!(edges(feats, "Elm"), "Elm?Cedar");
    assert_says(
        &diagram(feats, "Cedar").mermaid(),
        &["{{\"one of\"}}", "-.->", "href \"entries/feat_ash_local_book.html\""],
    );
}

#[test]
fn what_there_is_no_room_for_is_counted() {
    let later: Vec<String> = (0..90).map(|number| format!("Feat {number}: Ash")).collect();
    assert_says(&edges(&format!("Ash / {}", later.join(" / ")), "Ash"), &["Ash>and 20 more"]);
}

#[test]
fn a_name_stays_text_in_every_language() {
    let diagram = diagram(r#"\<script>"a"\\N`b`%&c\</script> / Ash: script a N b c script"#, "Ash");
    let own = self::diagram(r#"\<script>"a"\\N&c\</script>"#, "script a n c script");
    assert_says(&own.svg(), &["&lt;script&gt;&quot;a&quot;"]);
    assert_says(&own.dot(), &[r#"label="&lt;script&gt;\"a\"\\N&amp;c&lt;/script&gt;""#]);
    assert_says(&own.mermaid(), &["(\"#60;script#62;#34;a#34;#92;N#38;c#60;#47;script#62;\")"]);
    assert!(!(diagram.svg() + &diagram.dot() + &diagram.mermaid()).contains("<script"));
}

fn numbers(text: &str) -> Vec<f64> {
    text.split(|letter: char| !letter.is_ascii_digit() && !".-".contains(letter))
        .filter_map(|word| word.parse().ok())
        .collect()
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { cases: 60, ..seeded() })]

    /// Cycles included. A level stretch is the only part of an edge that enters a column.
    #[test]
    fn no_edge_enters_a_box_and_nothing_leaves_the_picture(needs in prop::collection::vec(prop::collection::vec((0..9usize, any::<bool>()), 0..4), 9)) {
        let line = |needs: &Vec<(usize, bool)>| needs.iter().map(|(feat, or)| format!("Feat{feat}{}", if *or { " or " } else { ", " })).collect::<String>();
        let feats: Vec<String> = needs.iter().enumerate().map(|(at, needs)| format!("Feat{at}: {}old", line(needs))).collect();
        let svg = diagram(&feats.join(" / "), "Feat0").svg();
        let size = numbers(svg.split("viewBox=").nth(1).unwrap());
        let boxes: Vec<Vec<f64>> = svg.split("<rect x=").skip(1).map(numbers).collect();
        for own in &boxes {
            prop_assert!(own[0] >= 0.0 && own[1] >= 0.0 && own[0] + own[2] <= size[2] && own[1] + own[3] <= size[3]);
        }
        for path in svg.split("<path d=\"").skip(2) {
            for stretch in path.split('"').next().unwrap().split('C').map(numbers) {
                let [.., from, y, to] = stretch[..] else { unreachable!() };
                let enters = |own: &Vec<f64>| from.max(to) > own[0] + 1.0 && from.min(to) < own[0] + own[2] - 1.0 && y > own[1] && y < own[1] + own[3];
                prop_assert!(!boxes.iter().any(enters) && y > 0.0 && y < size[3], "{}", svg);
            }
        }
    }
}
