//! Reading Word files.

use std::io::{Cursor, Write};
use std::path::Path;

use truename_books::{Files, LinkStyle};
use zip::write::SimpleFileOptions;

use crate::support::{assert_says, json, links_in, load, on_disk, outline, page, report};

/// Ids that say nothing, as in a document from a Word in another language.
const STYLES: &str = r#"<w:styles>
<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>
<w:style w:styleId="F"><w:name w:val="Feat Name"/><w:basedOn w:val="berschrift1"/></w:style>
<w:style w:styleId="S1"><w:name w:val="Skill"/><w:basedOn w:val="F"/></w:style>
<w:style w:styleId="S2"><w:name w:val="spellTitle"/><w:basedOn w:val="F"/></w:style>
<w:style w:styleId="S3"><w:name w:val="Calling"/><w:basedOn w:val="F"/></w:style>
<w:style w:styleId="S4"><w:name w:val="Class Feature"/><w:pPr><w:outlineLvl w:val="1"/></w:pPr></w:style>
<w:style w:styleId="P"><w:name w:val="Feat Prerequisites"/><w:basedOn w:val="P"/></w:style>
<w:style w:styleId="T"><w:name w:val="toc 1"/></w:style>
<w:style w:styleId="R"><w:name w:val="refFeat"/></w:style>
<w:style w:styleId="E"><w:name w:val="Emphasis"/><w:rPr><w:i/></w:rPr></w:style>
<w:style w:styleId="F2"><w:name w:val="Feat (boxed)"/><w:basedOn w:val="F"/></w:style>
<w:style w:styleId="FT"><w:name w:val="Feat Text"/><w:basedOn w:val="F"/><w:pPr><w:outlineLvl w:val="9"/></w:pPr></w:style>
<w:style w:styleId="H"><w:name w:val="Referee"/><w:rPr><w:vanish/></w:rPr></w:style>
<w:style w:styleId="H2"><w:name w:val="Aside"/><w:basedOn w:val="H"/></w:style>
<w:style w:styleId="HF"><w:name w:val="Secret"/><w:basedOn w:val="F"/><w:rPr><w:vanish/></w:rPr></w:style>
<w:style w:styleId="HC"><w:name w:val="Answers"/><w:tblStylePr w:type="lastCol"><w:rPr><w:vanish/></w:rPr></w:tblStylePr></w:style>
<w:style w:styleId="N"><w:name w:val="Step"/><w:pPr><w:numPr><w:numId w:val="5"/></w:numPr></w:pPr></w:style>
</w:styles>"#;

const NUMBERING: &str = r#"<w:numbering>
<w:abstractNum w:abstractNumId="1">
  <w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>
  <w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="lowerLetter"/><w:lvlText w:val="%2)"/></w:lvl>
  <w:lvl w:ilvl="2"><w:start w:val="4"/><w:numFmt w:val="upperRoman"/><w:lvlText w:val="%1.%3"/></w:lvl>
</w:abstractNum>
<w:abstractNum w:abstractNumId="2">
  <w:lvl w:ilvl="0"><w:start w:val="3"/><w:numFmt w:val="decimal"/><w:lvlText w:val="Step %1:"/></w:lvl>
</w:abstractNum>
<w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>
<w:num w:numId="2"><w:abstractNumId w:val="1"/></w:num>
<w:num w:numId="3"><w:abstractNumId w:val="1"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="17"/></w:lvlOverride></w:num>
<w:num w:numId="5"><w:abstractNumId w:val="2"/></w:num>
</w:numbering>"#;

pub fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

const NOTES: &str = r#"<w:footnotes>
<w:footnote w:id="1"><w:p><w:r><w:t>Seen.</w:t></w:r></w:p></w:footnote>
<w:footnote w:id="2"><w:p><w:r><w:t>SECRET</w:t></w:r></w:p></w:footnote>
</w:footnotes>"#;

pub fn document(body: &str) -> Vec<u8> {
    document_with(STYLES, body)
}

fn document_with(styles: &str, body: &str) -> Vec<u8> {
    let relations = r#"<Relationships><Relationship Id="a" Type="x/styles" Target="styles2.xml"/>
        <Relationship Id="n" Type="x/numbering" Target="numbering.xml"/>
        <Relationship Id="f" Type="x/footnotes" Target="/word/notes.xml"/>
        <Relationship Id="png" Type="x/image" Target="../media/map.bin"/>
        <Relationship Id="emf" Type="x/image" Target="map.emf"/>
        <Relationship Id="b" Type="x/hyperlink" Target="https://example.org/a (b)"/></Relationships>"#;
    zipped(&[
        (
            "word/document.xml",
            format!("<w:document><w:body>{body}</w:body></w:document>").as_bytes(),
        ),
        ("word/styles2.xml", styles.as_bytes()),
        ("word/numbering.xml", NUMBERING.as_bytes()),
        ("word/notes.xml", NOTES.as_bytes()),
        ("media/map.bin", b"\x89PNG map"),
        ("word/map.emf", b"\x01 map"),
        ("word/_rels/document.xml.rels", relations.as_bytes()),
    ])
}

fn run(properties: &str, text: &str) -> String {
    format!("<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>")
}

fn styled(style: &str, runs: &str) -> String {
    format!(r#"<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{runs}</w:p>"#)
}

pub fn paragraph(style: &str, text: &str) -> String {
    styled(style, &run("", text))
}

fn item(list: u32, level: u32, text: &str) -> String {
    let place = format!(r#"<w:ilvl w:val="{level}"/><w:numId w:val="{list}"/>"#);
    format!("<w:p><w:pPr><w:numPr>{place}</w:numPr></w:pPr>{}</w:p>", run("", text))
}

fn cell(properties: &str, text: &str) -> String {
    format!("<w:tc><w:tcPr>{properties}</w:tcPr>{}</w:tc>", paragraph("", text))
}

fn table(rows: &[String]) -> String {
    format!("<w:tbl><w:tr>{}</w:tr></w:tbl>", rows.join("</w:tr><w:tr>"))
}

fn picture(properties: &str, id: &str) -> String {
    let inside = format!(r#"<wp:docPr descr="A map"/><a:blip r:embed="{id}"/>"#);
    format!(
        "<w:r><w:rPr>{properties}</w:rPr><w:drawing><wp:inline>{inside}</wp:inline></w:drawing></w:r>"
    )
}

fn read(name: &str, bytes: &[u8]) -> Files {
    let settings = b"kinds = { feat = {}, skill = {}, 'class feature' = {} }";
    Files::read(
        on_disk(&[("rulebook.toml", settings), (name, bytes), ("~$lock.docx", b"x")]).path(),
    )
}

fn markdown(body: &str) -> String {
    page(&read("a.docx", &document(body)), "a.docx.md", LinkStyle::Markdown, false)
        .trim()
        .to_owned()
}

fn fixture(name: &str) -> Files {
    Files::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/books/word").join(name))
}

#[test]
fn a_styled_reference_in_a_complex_line_gives_the_whole_tree() {
    let feats = ["Spell Focus", "Skill Focus", "Alertness", "Arcane Strike", "Weapon Focus"];
    let mut body = feats.map(|name| paragraph("F", name)).concat();
    body += &["Alertness", "Spell Focus"].map(|name| paragraph("S4", name)).concat();
    body += &paragraph("F", "Trial");
    let reference = ["Spe", "ll Focus"].map(|part| run(r#"<w:rStyle w:val="R"/>"#, part)).concat();
    let rest = " (conjuration) or Skill Focus (Spellcraft) and Alertness feat or Arcane Strike feat, Weapon Focus.";
    body += &styled("", &[run("<w:b/>", "Prerequisites: "), reference, run("", rest)].concat());
    let book = load(&read("a.docx", &document(&body)));
    let tree = book.prerequisites(book.entries().last().unwrap()).unwrap();
    assert_eq!(
        tree.to_string(),
        "all of [one of [Spell Focus (conjuration); all of [Skill Focus (Spellcraft); Alertness feat]; Arcane Strike feat]; Weapon Focus]"
    );
    let targets =
        tree.leaves().into_iter().map(|leaf| book.rules().kind_name(leaf.target.found().unwrap()));
    assert_eq!(targets.collect::<Vec<_>>(), ["feat"; 5]);
}

#[test]
fn a_reference_is_never_split() {
    let words = [
        run(r#"<w:rStyle w:val="R"/>"#, "Hook,"),
        run("", " "),
        run(r#"<w:rStyle w:val="R"/>"#, "Line or Sinker"),
    ];
    let files = read("a.docx", &document(&(paragraph("F", "A") + &styled("P", &words.concat()))));
    assert_says(
        &json(&files),
        &[r#""prerequisites":{"text":"Hook, Line or Sinker","target":null}"#],
    );
    assert_says(&report(&files), &["no entry fits", "a.docx, under \"A\""]);
}

#[test]
fn files_from_pandoc_and_libreoffice_agree() {
    assert_eq!(json(&fixture("pandoc.docx")), json(&fixture("libreoffice.docx")));
    for name in ["pandoc.docx", "libreoffice.docx"] {
        assert_eq!(
            outline(&fixture(name)),
            "skill.rowing feat.sea-legs feat.strong-oar spell.calm-water"
        );
        assert_says(
            &page(&fixture(name), &format!("{name}.md"), LinkStyle::Markdown, false),
            &[
                "**Prerequisites:** [Rowing](#rowing) 3 ranks or [Sea Legs](#sea-legs), born at sea",
                "*[calm water](#calm-water)*. See [the tides](https://example.org/tides).[^",
                "]: They turn twice a day.",
                "- One bullet.\n  1. One number.",
                "| Gale | [Sea Legs](#sea-legs) |",
            ],
        );
    }
}

#[test]
fn tracked_changes_are_accepted_and_hidden_text_is_left_out() {
    let gone = "<w:r><w:delText>gone</w:delText></w:r>";
    let body = format!(
        "<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{}<w:del>{gone}</w:del></w:p>\
         <w:p><w:pPr><w:pPrChange><w:pPr><w:pStyle w:val='F'/></w:pPr></w:pPrChange></w:pPr><w:ins>{}</w:ins><w:moveFrom>{}</w:moveFrom>{}{}</w:p>\
         <w:tbl><w:tr><w:tc>{}</w:tc></w:tr><w:tr><w:trPr><w:del/></w:trPr><w:tc>{}</w:tc></w:tr></w:tbl>{}",
        run("", "One "),
        run("", "two"),
        run("", "moved"),
        run("<w:vanish/>", "secret"),
        run("<w:rPrChange><w:rPr><w:i/></w:rPr></w:rPrChange>", " three"),
        paragraph("", "kept | cell"),
        paragraph("", "cut"),
        paragraph("T", "Contents 4"),
    );
    assert_eq!(markdown(&body), "One two three\n\n| kept \\| cell |\n| --- |");
}

#[test]
fn runs_become_the_markdown_that_reads_as_they_look() {
    let field = |mark| format!(r#"<w:r><w:fldChar w:fldCharType="{mark}"/></w:r>"#);
    let instruction = r#"<w:r><w:instrText> HYPERLINK "https://example.org" </w:instrText></w:r>"#;
    let boxed = format!("<w:txbxContent>{}</w:txbxContent>", paragraph("", "Boxed"));
    for (runs, expected) in [
        (run("<w:i/>", "ca") + "<w:proofErr/>" + &run(r#"<w:rStyle w:val="E"/>"#, "lm "), "*calm*"),
        (run(r#"<w:rStyle w:val="E"/><w:i w:val="0"/>"#, "plain"), "plain"),
        (run("<w:b/>", "Cost:") + &run("", "5"), "<b>Cost:</b>5"),
        (run("", "1. *a* &lt;b&gt; &amp; [c]"), "1\\. \\*a\\* \\<b\\> \\& \\[c\\]"),
        ("<w:r><w:t>a</w:t><w:noBreakHyphen/><w:t>b</w:t><w:softHyphen/><w:t>c</w:t><w:br/><w:t>- d</w:t></w:r>".to_owned(), "a-bc\\\n\\- d"),
        (run("", "Go!") + &format!(r#"<w:hyperlink r:id="b">{}</w:hyperlink>"#, run("", "here")), "Go\\![here](https://example.org/a%20%28b%29)"),
        ([field("begin"), instruction.to_owned(), field("separate"), run("", "x"), field("end")].concat(), "[x](https://example.org)"),
        (format!("<w:r><mc:AlternateContent><mc:Choice>{boxed}</mc:Choice><mc:Fallback>{boxed}</mc:Fallback></mc:AlternateContent></w:r>"), "Boxed"),
    ] {
        assert_eq!(markdown(&styled("", &runs)), expected);
    }
}

#[test]
fn a_link_to_a_bookmark_means_its_entry_even_in_a_table() {
    let heading =
        styled("F", &format!(r#"<w:bookmarkStart w:name="_Ref1"/>{}"#, run("", "Sea Legs")));
    let citing = styled(
        "",
        &format!(r#"<w:hyperlink w:anchor="_Ref1">{}</w:hyperlink>"#, run("", "that feat")),
    );
    let body = format!(
        "{heading}<w:tbl><w:tr><w:tc><w:sdt><w:sdtContent>{}{citing}</w:sdtContent></w:sdt></w:tc></w:tr></w:tbl>",
        paragraph("F", "Trial")
    );
    assert_eq!(links_in(&read("a.docx", &document(&body))), "that feat=feat.sea-legs");
}

#[test]
fn an_unreadable_file_is_named_with_the_cause() {
    assert_says(&report(&fixture("locked.docx")), &["locked.docx", "[password]"]);
    assert_says(&report(&fixture("old.doc")), &["old.doc", "[old-word]", "save it as `.docx`"]);
    let whole = document(&paragraph("F", "A"));
    // The size that the archive's directory states for its first part.
    let stated = whole.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap() + 24;
    let claiming =
        |size: u32| [&whole[..stated], &size.to_le_bytes(), &whole[stated + 4..]].concat();
    for (bytes, id, cause) in [
        (Vec::new(), "[damaged]", "is not one"),
        (whole[..whole.len() / 2].to_vec(), "[damaged]", "is not one"),
        (zipped(&[("other.txt", b"x")]), "[damaged]", "holds no document"),
        (zipped(&[("word/document.xml", b"<w:document><w:body><w:p>")]), "[damaged]", "cut short"),
        (document("<w:p></w:r>"), "[damaged]", "XML"),
        (document(&"<w:sdt>".repeat(100_000)), "[too-deep]", "64 deep"),
        (claiming(300 << 20), "[too-big]", "256 MiB"),
        (claiming(10), "[damaged]", "word/document.xml"),
    ] {
        assert_says(&report(&read("book.docx", &bytes)), &["book.docx", id, cause]);
    }
}

#[test]
fn a_drop_cap_is_the_first_letter_of_its_paragraph() {
    let cap =
        format!(r#"<w:p><w:pPr><w:framePr w:dropCap="margin"/></w:pPr>{}</w:p>"#, run("", "S"));
    assert_eq!(markdown(&(cap + &paragraph("", "ails fill."))), "Sails fill.");
}

#[test]
fn an_equation_keeps_its_meaning() {
    let of = |name: &str, text: &str| format!("<m:{name}><m:r><m:t>{text}</m:t></m:r></m:{name}>");
    let term = |text: &str| format!("<m:r><m:t>{text}</m:t></m:r>");
    let fraction = |top, bottom| format!("<m:f>{}{}</m:f>", of("num", top), of("den", bottom));
    let power = format!("<m:sSup>{}{}</m:sSup>", of("e", "3"), of("sup", "n-1"));
    let floor = r#"<m:dPr><m:begChr m:val="⌊"/><m:endChr m:val="⌋"/></m:dPr>"#;
    for (equation, expected) in [
        (fraction("level+1", "4"), "(level+1)/4"),
        (term("2") + &fraction("3", "4"), "2 3/4"),
        (fraction("3", "4") + &term("x"), "(3/4)x"),
        (power, "3^(n-1)"),
        (format!("<m:rad><m:deg/>{}</m:rad>", of("e", "2x")), "√(2x)"),
        (format!("<m:d>{floor}<m:e>{}</m:e></m:d>", fraction("x", "2")), "⌊x/2⌋"),
        (term("5") + "<m:r><w:rPr><w:vanish/></w:rPr><m:t>0</m:t></m:r>", "5"),
    ] {
        assert_eq!(markdown(&styled("", &format!("<m:oMath>{equation}</m:oMath>"))), expected);
    }
}

#[test]
fn every_cell_stays_in_its_column() {
    let rows = [
        cell(r#"<w:gridSpan w:val="2"/>"#, "Ship") + &cell("", "Crew"),
        cell(r#"<w:vMerge w:val="restart"/>"#, "Cog") + &cell("", "small") + &cell("", "8"),
        cell("<w:vMerge/>", "") + &cell("", "large") + &cell("", "20"),
        r#"<w:trPr><w:gridBefore w:val="2"/></w:trPr>"#.to_owned() + &cell("", "28"),
    ];
    assert_eq!(
        markdown(&table(&rows)),
        "| Ship |  | Crew |\n| --- | --- | --- |\n| Cog | small | 8 |\n|  | large | 20 |\n|  |  | 28 |"
    );
}

#[test]
fn a_heading_in_a_table_is_a_heading_unless_it_heads_a_column() {
    let heading = |text| format!("<w:tc>{}</w:tc>", paragraph("berschrift1", text));
    let data = cell("", "Gale") + &cell("", "9");
    assert_eq!(
        markdown(&table(&[heading("Winds"), data.clone()])),
        "# Winds\n\n| Gale | 9 |\n| --- | --- |"
    );
    assert_eq!(
        markdown(&table(&[heading("Wind") + &heading("Force"), data])),
        "| Wind | Force |\n| --- | --- |\n| Gale | 9 |"
    );
}

#[test]
fn nothing_hidden_is_published_however_it_was_hidden() {
    let note = r#"<w:r><w:rPr><w:vanish/></w:rPr><w:footnoteReference w:id="2"/></w:r>"#;
    let hidden_table = r#"<w:tbl><w:tblPr><w:tblStyle w:val="H"/></w:tblPr>"#;
    for hidden in [
        paragraph("H2", "SECRET"),
        styled("HF", &format!(r#"<w:bookmarkStart w:name="SECRET"/>{}"#, run("", "SECRET"))),
        styled("", &run(r#"<w:rStyle w:val="H"/>"#, "SECRET")),
        styled("H", &run(r#"<w:rStyle w:val="H"/>"#, "SECRET")),
        styled("F", &run("<w:webHidden/>", "SECRET")),
        styled("", &picture("<w:vanish/>", "png")),
        styled("", &picture("", "png").replace("descr", r#"hidden="1" descr"#)),
        styled("", note),
        table(&[cell("", "SECRET")]).replace("<w:tbl>", hidden_table),
        table(&["<w:trPr><w:hidden/></w:trPr>".to_owned() + &cell("", "SECRET")]),
    ] {
        let body = paragraph("", "Before") + &hidden + &paragraph("", "After");
        assert_eq!(markdown(&body), "Before\n\nAfter", "{hidden}");
    }
    let answers =
        r#"<w:tbl><w:tblPr><w:tblStyle w:val="HC"/><w:tblLook w:lastColumn="1"/></w:tblPr>"#;
    let riddles = table(&[cell("", "Riddle") + &cell("", "SECRET")]).replace("<w:tbl>", answers);
    assert_eq!(markdown(&riddles), "| Riddle |  |\n| --- | --- |");

    let styles = "<w:styles><w:docDefaults><w:rPrDefault><w:rPr><w:vanish/></w:rPr></w:rPrDefault></w:docDefaults></w:styles>";
    let body = styled("", &(run("", "SECRET") + &run(r#"<w:vanish w:val="0"/>"#, "Shown")));
    let files = read("a.docx", &document_with(styles, &body));
    assert_eq!(page(&files, "a.docx.md", LinkStyle::Markdown, false).trim(), "Shown");
}

#[test]
fn a_hidden_paragraph_mark_joins_text_but_not_headings() {
    let unended = |style, text| {
        paragraph(style, text).replace("</w:pPr>", "<w:rPr><w:vanish/></w:rPr></w:pPr>")
    };
    let body = unended("berschrift1", "Tides") + &unended("", "They ") + &paragraph("", "turn.");
    assert_eq!(markdown(&body), "# Tides\n\nThey turn.");
}

#[test]
fn a_list_shows_the_numbers_that_word_shows() {
    let aside = paragraph("", "Aside");
    let in_cell = |text| format!("<w:tc>{}</w:tc>", item(1, 0, text));
    for (body, expected) in [
        (vec![item(1, 0, "A"), aside, item(2, 0, "B")], "1. A\n\nAside\n\n2. B"),
        (
            vec![item(1, 0, "A"), item(3, 0, "B"), item(3, 0, "C")],
            "1. A\n\n<!-- -->\n\n17. B\n18. C",
        ),
        (
            vec![
                item(1, 0, "A"),
                item(1, 1, "B"),
                item(1, 1, "C"),
                item(1, 0, "D"),
                item(1, 1, "E"),
            ],
            "1. A\n   - a. B\n   - b. C\n2. D\n   - a. E",
        ),
        (vec![item(3, 0, "A"), item(3, 2, "B")], "17. A\n\n    17.IV B"),
        (vec![paragraph("N", "A"), paragraph("N", "B")], "Step 3: A\n\nStep 4: B"),
        (vec![table(&[in_cell("") + &in_cell("Fog")])], "| 1. | 2. Fog |\n| --- | --- |"),
    ] {
        assert_eq!(markdown(&body.concat()), expected);
    }
}

#[test]
fn a_headings_number_is_shown_and_is_no_part_of_its_name() {
    let heading = item(5, 0, "Sea Legs").replace("<w:numPr>", r#"<w:pStyle w:val="F"/><w:numPr>"#);
    let body = heading + &paragraph("F", "Trial") + &paragraph("", "You need Sea Legs.");
    assert_eq!(outline(&read("a.docx", &document(&body))), "feat.sea-legs feat.trial");
    assert_says(&markdown(&body), &["# Step 3: Sea Legs", "[Sea Legs](#step-3-sea-legs)"]);
}

#[test]
fn strikes_scripts_and_signs_are_kept() {
    let sign = |font, code| format!(r#"<w:r><w:sym w:font="{font}" w:char="{code}"/></w:r>"#);
    let ruby = format!(
        "<w:r><w:ruby><w:rt>{}</w:rt><w:rubyBase>{}</w:rubyBase></w:ruby></w:r>",
        run("", "ふね"),
        run("", "船")
    );
    let newer = r#"<w:r><mc:AlternateContent><mc:Choice Requires="w99"><w99:new/></mc:Choice><mc:Fallback><w:t>⚓</w:t></mc:Fallback></mc:AlternateContent></w:r>"#;
    for (middle, expected) in [
        (run("<w:strike/>", "4"), "1~~4~~2"),
        (run("<w:dstrike/><w:b/>", "4"), "1<b><del>4</del></b>2"),
        (run(r#"<w:vertAlign w:val="superscript"/>"#, "4"), "1<sup>4</sup>2"),
        (run(r#"<w:vertAlign w:val="subscript"/>"#, "4"), "1<sub>4</sub>2"),
        (sign("Symbol", "F0B8"), "1÷2"),
        (sign("Wingdings", "F0FC"), "1✓2"),
        (sign("Webdings", "F021"), "1\u{fffd}2"),
        (run(r#"<w:rFonts w:ascii="Symbol"/>"#, "³p"), "1≥π2"),
        (run("", "$ or $"), "1\\$ or \\$2"),
        (ruby, "1船2"),
        (newer.to_owned(), "1⚓2"),
    ] {
        assert_eq!(markdown(&styled("", &(run("", "1") + &middle + &run("", "2")))), expected);
    }
}

#[test]
fn a_name_keeps_its_ordinal_and_loses_other_superscripts() {
    let raised = |text| run(r#"<w:vertAlign w:val="superscript"/>"#, text);
    let name = run("", "3") + &raised("rd") + &run("", " Wa") + &run("", "tch");
    let body = styled("F", &(name.clone() + &raised("UC")))
        + &paragraph("F", "Trial")
        + &styled("", &(run("", "You need ") + &name));
    assert_eq!(links_in(&read("a.docx", &document(&body))), "3rd Watch=feat.3rd-watch");
}

#[test]
fn a_style_based_on_an_entrys_begins_one_unless_it_is_for_text() {
    let body = paragraph("F2", "Sea Legs") + &paragraph("FT", "You never fall.");
    assert_eq!(outline(&read("a.docx", &document(&body))), "feat.sea-legs");
}

#[test]
fn a_prerequisite_style_has_one_label_whether_or_not_it_was_typed() {
    for line in ["Sea Legs", "Prerequisite: Sea Legs"] {
        let body = paragraph("F", "Sea Legs") + &paragraph("F", "Trial") + &paragraph("P", line);
        let expected = r#""prerequisites":{"text":"Sea Legs","target":"feat.sea-legs:local!book"}"#;
        assert_says(&json(&read("a.docx", &document(&body))), &[expected]);
    }
}

#[test]
fn braces_in_a_heading_give_aliases_and_sources() {
    let body = paragraph("berschrift1", "Annex {source=annex}")
        + &paragraph("S4", "Sea Legs {aka=“Steady Feet”}")
        + &paragraph("F", "Trial")
        + &paragraph("P", "Steady Feet");
    let files = read("a.docx", &document(&body));
    assert_says(&json(&files), &[r#""Steady Feet","target":"class-feature.sea-legs:local!annex""#]);
    assert!(!markdown(&body).contains("aka"));
}

#[test]
fn a_link_to_any_bookmark_leads_to_its_heading_or_is_only_words() {
    let mark = |name| format!(r#"<w:bookmarkStart w:name="{name}"/>"#);
    let cite =
        |name| format!(r#"<w:fldSimple w:instr="REF {name} \h">{}</w:fldSimple>"#, run("", name));
    let body = styled("berschrift1", &(mark("one") + &mark("two") + &run("", "High Tide")))
        + &styled("", &(mark("three") + &run("", "Text")))
        + &paragraph("berschrift1", "Low Tide")
        + &styled("", &["one", "two", "three", "four"].map(cite).join(&run("", ", ")));
    assert_says(
        &markdown(&body),
        &["[one](#high-tide), [two](#high-tide), [three](#high-tide), four"],
    );
}

#[test]
fn a_note_follows_the_block_that_cites_it() {
    let cited = styled(
        "",
        &(run("", "Look") + r#"<w:r><w:footnoteReference w:id="1"/></w:r>"# + &run("", "(up)")),
    );
    let body = cited + &paragraph("berschrift1", "Next");
    assert_eq!(markdown(&body), "Look[^f1]\\(up)\n\n[^f1]: Seen.\n\n# Next");
}

#[test]
fn a_picture_is_kept() {
    assert_says(&markdown(&styled("", &picture("", "png"))), &["![A map](", "/image1.png)"]);
}

#[test]
fn what_cannot_be_kept_is_a_warning_with_its_place() {
    for (block, what) in [
        (styled("", &picture("", "emf")), "a picture that is not PNG"),
        (styled("", "<w:r><w:drawing><c:chart/></w:drawing></w:r>"), "a chart"),
        (styled("", "<w:r><w:object/></w:r>"), "an embedded object"),
        (styled("", r#"<w:r><w:sym w:font="Webdings" w:char="F021"/></w:r>"#), "a symbol"),
        ("<w:altChunk/>".to_owned(), "an inserted document"),
    ] {
        let files = read("a.docx", &document(&(paragraph("F", "Sea Legs") + &block)));
        assert_says(&report(&files), &["[left-out]", what, "a.docx, under \"Sea Legs\""]);
    }
}
