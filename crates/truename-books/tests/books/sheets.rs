//! Spreadsheets: CSV, TSV and Excel's workbooks.

use truename_books::{Files, LinkStyle};

use crate::support::{assert_says, json, on_disk, outline, page, report};
use crate::word::zipped;

const KINDS: &str = "kinds = { feat = {}, spell = {} }";

fn sheet(name: &str, text: &str) -> Files {
    Files::from_iter([("rulebook.toml", KINDS), (name, text)])
}

/// A CSV or TSV file, as its Markdown shows it.
fn shown(name: &str, text: &str) -> String {
    html(&sheet(name, text), name)
}

fn html(files: &Files, name: &str) -> String {
    let markdown = page(files, &format!("{name}.md"), LinkStyle::Markdown, false);
    let mut html = String::new();
    let parser = pulldown_cmark::Parser::new_ext(
        &markdown,
        pulldown_cmark::Options::all() - pulldown_cmark::Options::ENABLE_SMART_PUNCTUATION,
    );
    pulldown_cmark::html::push_html(&mut html, parser);
    html
}

/// A workbook, from the attributes and the contents of each sheet.
fn workbook(sheets: &[(&str, &str)]) -> Files {
    let styles = r###"<styleSheet>
        <numFmts><numFmt numFmtId="164" formatCode="\+0;\-0"/><numFmt numFmtId="165" formatCode=";;;"/>
        <numFmt numFmtId="166" formatCode="#,##0&quot; gp&quot;"/><numFmt numFmtId="167" formatCode="\+General;\-General"/></numFmts>
        <fonts><font/><font><strike/></font></fonts>
        <cellXfs><xf/><xf numFmtId="9"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/>
        <xf numFmtId="166"/><xf numFmtId="12"/><xf fontId="1"/><xf numFmtId="167"/><xf numFmtId="2"/></cellXfs></styleSheet>"###;
    let strings = r#"<sst><si><r><t>10</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>3</t></r><rPh><t>x</t></rPh></si></sst>"#;
    let mut relations = r#"<Relationship Id="s" Type="x/styles" Target="styles.xml"/>
        <Relationship Id="t" Type="x/sharedStrings" Target="strings.xml"/>"#
        .to_owned();
    let mut list = String::new();
    let mut parts = vec![
        ("xl/styles.xml".to_owned(), styles.to_owned()),
        ("xl/strings.xml".to_owned(), strings.to_owned()),
    ];
    for (at, (attributes, contents)) in sheets.iter().enumerate() {
        list += &format!(r#"<sheet {attributes} r:id="{at}"/>"#);
        relations += &format!(r#"<Relationship Id="{at}" Type="x/worksheet" Target="{at}.xml"/>"#);
        parts.push((format!("xl/{at}.xml"), format!("<worksheet>{contents}</worksheet>")));
    }
    parts.push((
        "xl/workbook.xml".to_owned(),
        format!("<workbook><sheets>{list}</sheets></workbook>"),
    ));
    parts.push((
        "xl/_rels/workbook.xml.rels".to_owned(),
        format!("<Relationships>{relations}</Relationships>"),
    ));
    let parts: Vec<_> = parts.iter().map(|(name, text)| (name.as_str(), text.as_bytes())).collect();
    Files::read(on_disk(&[("rulebook.toml", KINDS.as_bytes()), ("a.xlsx", &zipped(&parts))]).path())
}

/// A workbook's row. A cell that does not begin with a tag is text.
fn row(cells: &[&str]) -> String {
    let cell = |text: &&str| match text.starts_with('<') {
        true => text.to_string(),
        false => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    format!("<row>{}</row>", cells.iter().map(cell).collect::<String>())
}

fn data(rows: &[String]) -> String {
    format!("<sheetData>{}</sheetData>", rows.concat())
}

#[test]
fn a_sheet_reads_the_same_however_it_was_saved() {
    let clean = json(&sheet(
        "feats.csv",
        "name,prerequisites\nSea Legs,\nStrong Oar,\"Sea Legs, Brawn 3\"\n",
    ));
    assert_says(&clean, &[r#"{"text":"Sea Legs","target":"feat.sea-legs:local!book"}"#]);
    for (name, text) in [
        (
            "Feats.CSV",
            "\u{feff}NAME;Prerequisite(s)\r\nSea Legs;None\r\nStrong Oar;Sea Legs, Brawn 3\r\n",
        ),
        (
            "feats.tsv",
            "Prereqs\t Name \t\t\n-\tSea Legs\t\t\n\t\t\t\nSea Legs, Brawn 3\tStrong Oar",
        ),
        (
            "feats.csv",
            "sep=;\nAll the feats, by name;;\n;;\n\nFeat;Requires;\nSea Legs\n;;\nFeat;Requires;\nStrong Oar;\"Sea Legs\nBrawn 3\"",
        ),
        (
            "export.csv",
            "Feat Name,Type,Prerequisites\rSea Legs,General,\rStrong Oar,Combat,\"Prerequisites: Sea Legs, Brawn 3.\"\r",
        ),
        (
            "export.csv",
            "Title,Type,Prerequisites\nSea Legs,Feat,n/a\nStrong Oar,feats,\"Sea Legs,\u{a0}Brawn 3\"",
        ),
    ] {
        assert_eq!(json(&sheet(name, text)), clean, "{text}");
    }
}

#[test]
fn columns_can_be_named_in_the_settings() {
    let settings = "[files.'*.csv']\nkind = 'gift'\ncolumns = { Nom = 'name', Alias = 'text', Autres = 'aka' }";
    let files = Files::from_iter([
        ("rulebook.toml", settings),
        ("a.csv", "Nom,Autres\nPied Marin,Sea Legs; Bon Pied\nTrial,,"),
    ]);
    assert_eq!(outline(&files), "gift.pied-marin gift.trial");
}

#[test]
fn no_cell_can_begin_an_entry_or_hide_the_next() {
    let text = "name,text\n\"A {b} \"\"c\"\" [d]\",\"# Not {.feat}\n- # Nor {.feat}\n```\n<!--\n<script>\"\nB,\"x\n---\n===\"\nC,x";
    assert_eq!(outline(&sheet("feats.csv", text)), "feat.a-b-c-d feat.b feat.c");
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (name, text, parts) in [
        ("feats.csv", "a,b\n1,2", ["[no-header]", "ignore = true", "feats.csv:1"]),
        ("stuff.csv", "name\nA", ["[no-kind]", "kind = \"feat\"", "stuff.csv:1"]),
        ("stuff.csv", "name,kind\nA,feat\nB,", ["[no-kind]", "row has no kind", "stuff.csv:3"]),
        ("feats.csv", "name,text\n\nA,\"oops\nB,x", ["[quote]", "never closed", "feats.csv:3"]),
        ("feats.csv", "name,text\nA,x\nB,x, y", ["[cells]", "more cells", "feats.csv:3"]),
        ("feats.csv", "name,text\nA,\"x\ny\"\n,x", ["[no-name]", "no name", "feats.csv:4"]),
        (
            "feats.csv",
            "name,kind\nA,feat\n\nB,faet",
            ["warning", "did you mean `feat`?", "feats.csv:4"],
        ),
        ("feats.csv", "name\nA\nB\nA", ["warning", "the first is at feats.csv:2", "feats.csv:4"]),
    ] {
        assert_says(&report(&sheet(name, text)), &parts);
    }
}

#[test]
fn a_sheet_over_a_limit_is_not_read() {
    let tall = format!("name\n{}", "A\n".repeat(250_000));
    assert_says(&report(&sheet("feats.csv", &tall)), &["[too-big]", "feats.csv", "250000 rows"]);
    let wide = format!("name\n{}{}", "A\n".repeat(50), "1,".repeat(1_000_000));
    assert_says(&report(&sheet("feats.csv", &wide)), &["[too-big]", "feats.csv", "1000000 cells"]);

    // Each of these rows gets a copy of every merged cell.
    let one = "<c><v>1</v></c>";
    let mut rows = vec![row(&[one; 677])];
    rows.resize(2_000, row(&[r#"<c r="AAA1"><v>1</v></c>"#]));
    let letters = || 'A'..='Z';
    let columns = letters().flat_map(|first| letters().map(move |last| format!("{first}{last}")));
    let merges: String =
        columns.map(|own| format!(r#"<mergeCell ref="{own}1:{own}2000"/>"#)).collect();
    let files = workbook(&[("", &format!("{}<mergeCells>{merges}</mergeCells>", data(&rows)))]);
    assert_says(&report(&files), &["[too-big]", "a.xlsx", "1000000 cells"]);
}

#[test]
fn a_legacy_encoding_must_be_named() {
    let read = |settings: &str| {
        let folder =
            on_disk(&[("rulebook.toml", settings.as_bytes()), ("feats.csv", b"name\n\xc9lan")]);
        Files::read(folder.path())
    };
    assert_says(&report(&read("")), &["line 2", "feats.csv", "`encoding` setting"]);
    for settings in ["encoding = 'windows-1252'", "files.'*.csv'.encoding = 'latin1'"] {
        assert_eq!(outline(&read(settings)), "feat.élan");
    }
}

#[test]
fn a_linked_copy_beside_a_sheet_is_not_read_again() {
    let folder = on_disk(&[("feats.csv", b"name\nA"), ("feats.csv.md", b"## A {.feat}")]);
    assert_eq!(outline(&Files::read(folder.path())), "feat.a");
}

#[test]
fn a_cell_is_shown_as_it_was_typed() {
    for typed in [
        "<Wits> > 3",
        "[Note]: none",
        "a*b*c",
        "2 * 3 * 4",
        "> 9 knots",
        "- 1",
        "1. row",
        "_a_ `b`",
        "[a](b)",
        "$1 or $2",
        "---",
    ] {
        let escaped = typed.replace('<', "&lt;").replace('>', "&gt;");
        let html = shown("feats.csv", &format!("name,text,notes\nA,{typed},{typed}"));
        assert_says(
            &html,
            &[&format!("<p>{escaped}</p>"), &format!("Notes:</strong> {escaped}</p>")],
        );
    }
}

#[test]
fn stars_round_whole_words_are_emphasis_in_the_name_and_the_text_alone() {
    assert_eq!(
        json(&sheet("feats.csv", "name\n**Sea Legs**")),
        json(&sheet("feats.csv", "name\nSea Legs"))
    );
    assert_says(
        &shown("feats.csv", "name,text,notes\nA,Row (*very fast*) or **sink**.,*not here*"),
        &["(<em>very fast</em>) or <strong>sink</strong>.", "*not here*"],
    );
}

#[test]
fn html_in_a_cell_is_read_as_html() {
    let text = "Name,Requires,Text\n<b>Sea Legs</b>,&mdash;,<p>One</p><p><i>two</i></p>\nRigger,<u>Sea Legs</u>,";
    let files = sheet("feats.csv", text);
    assert_eq!(outline(&files), "feat.sea-legs feat.rigger");
    assert_says(&json(&files), &[r#"{"text":"Sea Legs","target":"feat.sea-legs:local!book"}"#]);
    assert_says(&shown("feats.csv", text), &["<p>One</p>\n<p><em>two</em></p>"]);
}

#[test]
fn a_parent_may_be_given_by_its_id() {
    let with = |parent| {
        json(&sheet("feats.csv", &format!("ID,name,parent\n7,Sailor,\n8,Rigger,{parent}")))
    };
    assert_eq!(with("7"), with("Sailor"));
}

#[test]
fn a_quote_in_tsv_is_text_unless_a_spreadsheet_put_it_there() {
    let text = "name\ttext\nA\t\"Ahoy\" they cry\nB\t\"Open\nC\tA plank of 9\"\nD\t\"Aye\"\nE\t\"One\n\"\"two\"\"\"";
    assert_eq!(outline(&sheet("feats.tsv", text)), "feat.a feat.b feat.c feat.d feat.e");
    assert_says(
        &shown("feats.tsv", text),
        &["\"Ahoy\" they", "\"Open", "9\"", "\"Aye\"", "<p>One</p>\n<p>\"two\"</p>"],
    );
}

#[test]
fn an_untidy_row_loses_nothing_and_spoils_no_other() {
    let text = "name,text\nA,\"open\nB,x,stray\n,orphan\nC,\"y, z\"";
    assert_eq!(outline(&sheet("feats.csv", text)), "feat.a feat.b feat.c");
    assert_says(&shown("feats.csv", text), &["open", "stray", "<td>orphan</td>", "y, z"]);
}

#[test]
fn a_sheet_with_no_names_is_a_table() {
    assert_says(
        &shown("winds.csv", "d6;wind\n1;calm, at last"),
        &["<th>d6</th>", "<td>calm, at last</td>"],
    );
}

#[test]
fn rows_of_no_kind_are_plain_entries() {
    assert_eq!(outline(&sheet("stuff.csv", "name\nOar")), "entry.oar");
}

#[test]
fn a_last_row_of_totals_is_no_entry() {
    assert_eq!(outline(&sheet("feats.csv", "name,cost\nA,1\nB,2\nTOTAL:,3")), "feat.a feat.b");
    assert_eq!(outline(&sheet("spells.csv", "name,text\nSum,You add things up.")), "spell.sum");
}

#[test]
fn a_workbook_gives_only_what_can_be_seen() {
    let feats = r#"<cols><col min="2" max="2" hidden="1"/></cols>"#.to_owned()
        + &data(&[
            row(&["Name", "SECRET", "Text", "Notes"]),
            row(&["Sea Legs", "SECRET", "Steady.", "SECRET"]),
            row(&["SECRET"]).replace("<row>", r#"<row hidden="true">"#),
            row(&["Rigger", "SECRET", r#"<c s="4" t="str"><v>SECRET</v></c>"#]),
        ])
        + r#"<mergeCells><mergeCell ref="C2:D2"/></mergeCells>"#;
    let named = |name| data(&[row(&["Name"]), row(&[name])]);
    let files = workbook(&[
        (r#"name="Feats""#, &feats),
        (r#"name="SECRET feats" state="veryHidden""#, &named("SECRET")),
        (r#"name="Spells""#, &named("Fair Wind")),
    ]);
    assert_eq!(outline(&files), "feat.sea-legs feat.rigger spell.fair-wind");
    assert!(!html(&files, "a.xlsx").contains("SECRET"));
}

#[test]
fn a_merged_cell_holds_for_each_entry_that_it_reaches() {
    let rows = data(&[
        row(&["Name", "Requires", "Cost"]),
        row(&["Rigger", "Sea Legs", "1"]),
        row(&["Lookout", "SECRET", "2"]),
        row(&["Sea Legs", "", "3"]),
        row(&["", "", "4"]),
    ]);
    let merges = r#"<mergeCells><mergeCell ref="B2:B3"/><mergeCell ref="A4:A5"/></mergeCells>"#;
    let files = workbook(&[(r#"name="Feats""#, &(rows + merges))]);
    let unmerged = "name,requires\nRigger,Sea Legs\nLookout,Sea Legs\nSea Legs,";
    assert_eq!(json(&files), json(&sheet("feats.csv", unmerged)));
    assert_says(&report(&files), &["[no-name]", "sheet 1, row 5"]);
}

#[test]
fn a_workbooks_numbers_read_as_the_sheet_shows_them() {
    for (attributes, stored, expected) in [
        ("", "0.30000000000000004", "0.3"),
        ("", "123456789012", "123456789012"),
        ("", "-1.5E-3", "-0.0015"),
        (r#"s="1""#, "0.07", "7%"),
        (r#"s="2""#, "45000", "2023-03-15"),
        (r#"s="3""#, "2", "+2"),
        (r#"s="3""#, "-2", "-2"),
        (r#"s="5""#, "12500", "12,500 gp"),
        (r#"s="6""#, "1.5", "1 1/2"),
        (r#"s="7""#, "4", "<del>4</del>"),
        (r#"s="8""#, "2.5", "+2.5"),
        (r#"s="8""#, "-2", "-2"),
        (r#"s="9""#, "1.005", "1.01"),
        (r#"t="b""#, "1", "TRUE"),
        (r#"t="s""#, "0", "10<sup>3</sup>"),
    ] {
        let cell = format!("<c {attributes}><v>{stored}</v></c>");
        let rows = data(&[row(&["Name", "Cost"]), row(&["Oar", &cell])]);
        let files = workbook(&[(r#"name="Feats""#, &rows)]);
        assert_says(&html(&files, "a.xlsx"), &[&format!("Cost:</strong> {expected}</p>")]);
    }
}

#[test]
fn an_unreadable_workbook_is_named_with_the_cause() {
    for (name, bytes, id) in [
        ("feats.xlsx", &b"name\nA"[..], "[damaged]"),
        ("feats.xls", b"\xd0\xcf\x11\xe0", "[old-excel]"),
    ] {
        let folder = on_disk(&[(name, bytes)]);
        assert_says(&report(&Files::read(folder.path())), &[name, id, "`.xlsx`"]);
    }
}
