use std::io::{Cursor, Write};
use std::path::Path;

use truename_books::{Files, LinkStyle};
use zip::write::SimpleFileOptions;

use crate::support::{assert_says, json, load, on_disk, outline, page, report};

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
</w:styles>"#;

fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn document(body: &str) -> Vec<u8> {
    let relations = r#"<Relationships><Relationship Id="a" Type="x/styles" Target="styles2.xml"/>
        <Relationship Id="b" Type="x/hyperlink" Target="https://example.org/a (b)"/></Relationships>"#;
    zipped(&[
        (
            "word/document.xml",
            format!("<w:document><w:body>{body}</w:body></w:document>").as_bytes(),
        ),
        ("word/styles2.xml", STYLES.as_bytes()),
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
                "**Prerequisites:** [Rowing](#rowing) 3 ranks or [[Sea Legs](#sea-legs)]{.feat}, born at sea",
                "*[calm water](#calm-water)*. See [the tides](https://example.org/tides).[^",
                "]: They turn twice a day.",
                "- One bullet.\n    1. One number.",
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
        (run("<w:b/>", "Cost:") + &run("", "5"), "**Cost**:5"),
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
    assert_eq!(
        crate::support::links_in(&read("a.docx", &document(&body))),
        "that feat=feat.sea-legs"
    );
}

#[test]
fn an_unreadable_file_is_named_with_the_cause() {
    assert_says(&report(&fixture("locked.docx")), &["locked.docx", "password"]);
    assert_says(&report(&fixture("old.doc")), &["old.doc", "save it as `.docx`"]);
    let whole = document(&paragraph("F", "A"));
    // The size that the archive's directory states for its first part.
    let stated = whole.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap() + 24;
    let claiming =
        |size: u32| [&whole[..stated], &size.to_le_bytes(), &whole[stated + 4..]].concat();
    for (bytes, cause) in [
        (Vec::new(), "damaged"),
        (whole[..whole.len() / 2].to_vec(), "damaged"),
        (zipped(&[("other.txt", b"x")]), "holds no document"),
        (zipped(&[("word/document.xml", b"<w:document><w:body><w:p>")]), "cut short"),
        (document("<w:p></w:r>"), "damaged"),
        (document(&"<w:sdt>".repeat(100_000)), "64 deep"),
        (claiming(300 << 20), "256 MiB"),
        (claiming(10), "damaged"),
    ] {
        assert_says(&report(&read("book.docx", &bytes)), &["book.docx", cause]);
    }
}
