//! The facts that an index's columns are made of.

use truename_books::Files;

use crate::pages::site;

/// The index of spells, as a line for each row.
fn index(files: &[(&str, &str)]) -> String {
    let site = site(&files.iter().copied().collect::<Files>());
    let (_, table) = site["indexes/kind_spell.html"].split_once("<thead>").unwrap();
    let table = table.replace("</tr>", "\n").replace("</th>", "|").replace("</td>", "|");
    let texts = table.split('<').map(|part| part.split_once('>').map_or(part, |(_, text)| text));
    texts.collect::<String>().trim().to_owned()
}

#[test]
fn a_line_under_the_heading_gives_levels_types_and_classes() {
    let text = "# Bard {.class}\n# Gust {.spell}\n*Level 3 Evocation (Bard)*\n# Lull {.spell}\n\
        *2nd-level illusion*\n# Puff {.spell}\nEvocation Cantrip \\[Air\\]";
    let rows: Vec<String> = index(&[("a.md", text)]).lines().map(str::to_owned).collect();
    let starts = [
        "Name|Level|Class|Type|Traits|",
        "Gust|3|Bard|Evocation||",
        "Lull|2||Illusion||",
        "Puff|0||Evocation|Air|",
    ];
    assert!(
        rows.len() == 4 && rows.iter().zip(starts).all(|(row, start)| row.starts_with(start)),
        "{rows:?}"
    );
}

#[test]
fn of_front_matter_only_what_books_sort_by_is_published() {
    let note = "---\nlevel: 3\ngm: xyzzy\ntags: [trait/fire, trait/air, plot/xyzzy, xyzzy]\n---\nIt blows a gale.";
    let files = [("Spells/Gust.md", note)];
    assert_eq!(index(&files), "Name|Level|Trait|In brief|\nGust|3|fire, air|It blows a gale.|");
    assert!(site(&Files::from_iter(files)).values().all(|page| !page.contains("xyzzy")));
}

#[test]
fn a_spreadsheets_columns_are_its_indexs() {
    let sheet =
        "name,range,level,text\nGust,30 ft.,1,It blows a gale.\nLull,touch,2,It calms the sea.";
    let expected = "Name|Level|Range|In brief|\nGust|1|30 ft.|It blows a gale.|\nLull|2|touch|It calms the sea.|";
    assert_eq!(index(&[("spells.csv", sheet)]), expected);
}

#[test]
fn a_feats_benefit_is_what_it_does() {
    let text = "# Gust {.spell}\nYou are a child of the wind.\n\n**Benefit:** You fly a long way.";
    assert_eq!(index(&[("a.md", text)]), "Name|In brief|\nGust|You fly a long way.|");
}
