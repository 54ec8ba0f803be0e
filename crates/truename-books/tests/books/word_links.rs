//! Links written back into Word files.

use std::io::{Cursor, Read};

use proptest::prelude::*;
use truename_books::Files;
use truename_books::internal::{PageWording, WordCopy, WordOptions};
use zip::ZipArchive;

use crate::support::{assert_says, json, load, on_disk, seeded};
use crate::word::{document, paragraph, zipped};

const PLAIN: &str = r#"<w:rStyle w:val="DefaultParagraphFont"/>"#;

fn run(text: &str) -> String {
    format!(r#"<w:r><w:t xml:space="preserve">{text}</w:t></w:r>"#)
}

/// A file with two feats, the second of which has a paragraph of these runs.
fn book(runs: &str) -> Vec<u8> {
    document(&format!("{}{}<w:p>{runs}</w:p>", paragraph("F", "Sea Legs"), paragraph("F", "Trial")))
}

fn files(bytes: &[u8]) -> (tempfile::TempDir, Files) {
    let folder = on_disk(&[("book.docx", bytes)]);
    let files = Files::read(folder.path());
    (folder, files)
}

fn link_with(bytes: &[u8], wording: Option<&str>) -> WordCopy {
    let (_folder, files) = files(bytes);
    let wording: Option<PageWording> = wording.map(|wording| wording.parse().unwrap());
    let options = WordOptions { first_only: false, page_references: wording.as_ref() };
    load(&files).link().word_copies(&options).unwrap().remove(0)
}

fn parts(bytes: &[u8]) -> Vec<(String, String)> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).unwrap();
    let parts = (0..archive.len()).map(|place| {
        let (mut part, mut bytes) = (archive.by_index(place).unwrap(), Vec::new());
        part.read_to_end(&mut bytes).unwrap();
        (part.name().unwrap().into_owned(), String::from_utf8_lossy(&bytes).into_owned())
    });
    parts.collect()
}

fn body(copy: &WordCopy) -> String {
    parts(&copy.page.bytes).remove(0).1
}

/// The linked XML of some runs, in short. A second run must change nothing.
fn linked(runs: &str) -> String {
    let copy = link_with(&book(runs), None);
    assert_eq!(link_with(&copy.page.bytes, None).page.bytes, copy.page.bytes);
    let body = body(&copy).replace(PLAIN, "<plain/>").replace(" xml:space=\"preserve\"", "");
    let own = body.split_once("Trial</w:t></w:r></w:p><w:p>").unwrap().1;
    own.trim_end_matches("</w:p></w:body></w:document>").replace("w:", "")
}

fn without_tags(xml: &str) -> String {
    xml.split('<').filter_map(|rest| Some(rest.split_once('>')?.1)).collect()
}

#[test]
fn a_run_is_cut_and_each_part_keeps_its_format() {
    assert_eq!(
        linked("<w:r><w:rPr><w:u/></w:rPr><w:t>R&amp;R needs Sea&#32;Legs.</w:t></w:r>"),
        "<r><rPr><u/></rPr><t>R&amp;R needs </t></r>\
         <hyperlink anchor=\"_tn_sea_legs\"><r><rPr><plain/><u/></rPr><t>Sea&#32;Legs</t></r></hyperlink>\
         <r><rPr><u/></rPr><t>.</t></r>"
    );
}

#[test]
fn one_link_covers_a_name_that_word_has_split() {
    let marks = r#"<w:proofErr/><w:commentRangeStart w:id="1"/>"#;
    assert_eq!(
        linked(&format!("{}<w:r><w:rPr/><w:t>Se</w:t></w:r>{marks}{}", run("Use "), run("a Legs"))),
        "<r><t>Use </t></r><hyperlink anchor=\"_tn_sea_legs\"><r><rPr><plain/></rPr><t>Se</t></r>\
         <proofErr/><commentRangeStart id=\"1\"/><r><t>a Legs</t></r></hyperlink>"
    );
}

#[test]
fn breaks_tabs_and_soft_hyphens_do_not_shift_a_link() {
    let runs = "<w:r><w:tab/><w:t>Fi\u{ad}rst</w:t><w:br/><w:t>use</w:t><w:tab/>\
                <w:t>Sea</w:t><w:noBreakHyphen/><w:t>Legs</w:t><w:br/><w:t>now</w:t></w:r>";
    assert_says(
        &linked(runs),
        &["<tab/></r><hyperlink", "<t>Sea</t><noBreakHyphen/><t>Legs</t></r></hyperlink><r><br/>"],
    );
}

#[test]
fn a_tracked_insertion_holds_all_of_its_own_link() {
    let deleted = r#"<w:del w:id="1"><w:r><w:delText>Sea Legs</w:delText></w:r></w:del>"#;
    let xml =
        linked(&format!(r#"{}{deleted}<w:ins w:id="2">{}</w:ins>"#, run("Use Sea "), run("Legs")));
    let (before, inserted) = xml.split_once("<ins id=\"2\">").unwrap();
    assert_says(before, &["<t>Sea</t></r></hyperlink>", &deleted.replace("w:", "")]);
    assert_says(inserted, &["HYPERLINK \\l &quot;_tn_sea_legs&quot;", "\"end\"/></r></ins>"]);
}

#[test]
fn a_text_box_is_linked_within_the_run_that_holds_it() {
    let text_box =
        format!("<w:pict><w:txbxContent><w:p>{}</w:p></w:txbxContent></w:pict>", run("Sea Legs"));
    let xml = linked(&format!("<w:r><w:t>Use Sea Legs</w:t>{text_box}</w:r>"));
    assert_says(
        &xml,
        &["</hyperlink><r><pict><txbxContent><p><hyperlink", "</hyperlink></p></txbxContent>"],
    );
}

#[test]
fn a_footnote_is_linked_in_its_own_part() {
    let feats = paragraph("F", "Seen") + &paragraph("F", "Trial");
    let original = document(&(feats + r#"<w:p><w:r><w:footnoteReference w:id="1"/></w:r></w:p>"#));
    let notes = parts(&link_with(&original, None).page.bytes).remove(3).1;
    assert_says(&notes, &["<w:footnote w:id=\"1\"><w:p><w:hyperlink w:anchor=\"_tn_seen\">"]);
}

#[test]
fn no_id_is_used_twice() {
    let format = r#"<w:rPr><w:rPrChange w:id="1" w:author="A"><w:rPr/></w:rPrChange></w:rPr>"#;
    let mark = r#"<w:bookmarkStart w:id="2" w:name="_TN_Sea_Legs"/><w:bookmarkEnd w:id="2"/>"#;
    let xml = body(&link_with(
        &book(&format!("{mark}<w:r>{format}<w:t>Use Sea Legs now</w:t></w:r>")),
        None,
    ));
    let ids = xml.split("Change w:id=\"").skip(1).chain(xml.split("Start w:id=\"").skip(1));
    let mut ids: Vec<&str> = ids.map(|rest| rest.split_once('"').unwrap().0).collect();
    ids.sort_unstable();
    assert_eq!(ids, ["1", "2", "3", "4", "5"]);
    assert_says(&xml, &["w:name=\"_tn_sea_legs_2\""]);
}

#[test]
fn no_id_or_name_is_taken_from_a_header_a_footer_or_a_comment() {
    let relations = r#"<Relationships><Relationship Id="a" Type="x/header" Target="h1.xml"/>
        <Relationship Id="b" Type="x/header" Target="h2.xml"/>
        <Relationship Id="c" Type="x/footer" Target="f.xml"/>
        <Relationship Id="d" Type="x/comments" Target="c.xml"/></Relationships>"#;
    let text = paragraph("Heading1", "Sea Legs {.feat}")
        + &paragraph("Heading1", "Trial {.feat}")
        + &paragraph("", "Use Sea Legs.");
    let original = zipped(&[
        (
            "word/document.xml",
            format!("<w:document><w:body>{text}</w:body></w:document>").as_bytes(),
        ),
        ("word/_rels/document.xml.rels", relations.as_bytes()),
        ("word/h1.xml", br#"<w:hdr><w:bookmarkStart w:id="1" w:name="_tn_sea_legs"/></w:hdr>"#),
        ("word/h2.xml", br#"<w:hdr><w:p><w:ins w:id="2"/></w:p></w:hdr>"#),
        ("word/f.xml", br#"<w:ftr><w:p><w:del w:id="3"/></w:p></w:ftr>"#),
        ("word/c.xml", br#"<w:comments><w:comment w:id="4"/></w:comments>"#),
    ]);
    assert_says(&body(&link_with(&original, None)), &[r#"w:id="5" w:name="_tn_sea_legs_2""#]);
}

#[test]
fn a_page_reference_gets_a_new_name_after_word_has_changed_the_ids() {
    // The heading's bookmark will have the id 1, and the next that is free is 2.
    let earlier =
        r#"<w:p><w:bookmarkStart w:id="0" w:name="_tn2_sea_legs"/><w:bookmarkEnd w:id="0"/></w:p>"#;
    let text = paragraph("F", "Sea Legs")
        + earlier
        + &paragraph("", "Steady.")
        + &paragraph("F", "Trial")
        + &paragraph("", "Use Sea Legs.");
    let copy = link_with(&document(&text), Some("(#)"));
    assert_eq!((copy.page_references, body(&copy).matches("_tn2_sea_legs").count()), (1, 1));
}

#[test]
fn what_cannot_hold_a_link_is_left_and_counted() {
    let mark = |sort| format!(r#"<w:r><w:fldChar w:fldCharType="{sort}"/></w:r>"#);
    let (words, instruction) = (run("Use Sea Legs"), "<w:r><w:instrText>TITLE</w:instrText></w:r>");
    for runs in [
        [&mark("begin"), instruction, &mark("separate"), &words, &mark("end")].concat(),
        format!(r#"<w:fldSimple w:instr="TITLE">{words}</w:fldSimple>"#),
        format!("<w:sdt><w:sdtPr><w:text/></w:sdtPr><w:sdtContent>{words}</w:sdtContent></w:sdt>"),
        "<w:r><w:t> Use Sea Legs now </w:t></w:r>".to_owned(),
        "<w:r><w:t><![CDATA[Use Sea Legs]]></w:t></w:r>".to_owned(),
    ] {
        let copy = link_with(&book(&runs), None);
        assert_eq!((copy.links, copy.unlinkable), (0, 1), "{runs}");
        assert_says(&body(&copy), &[&format!("<w:p>{runs}</w:p>")]);
    }
}

#[test]
fn the_other_parts_are_kept_and_the_styles_gain_only_words_own() {
    let original = book(&run("Use Sea Legs"));
    let (before, after) = (parts(&original), parts(&link_with(&original, None).page.bytes));
    assert_eq!(before[2..], after[2..]);
    let (kept, added) = after[1].1.split_at(after[1].1.rfind("<w:style ").unwrap());
    assert!(before[1].1.starts_with(kept) && added.contains("Default Paragraph Font"));

    let original = include_bytes!("word/pandoc.docx");
    let (before, after) = (parts(original), parts(&link_with(original, None).page.bytes));
    let changed = before.iter().zip(&after).filter(|(old, new)| old != new);
    assert_eq!(Vec::from_iter(changed.map(|(old, _)| &old.0)), ["word/document.xml"]);
}

#[test]
fn a_page_is_cited_once_in_a_section_and_is_no_part_of_the_text() {
    let feats = paragraph("F", "Sea Legs") + &paragraph("F", "Trial");
    let text = paragraph("P", "Sea Legs") + &paragraph("", "Use Sea Legs.");
    let later = paragraph("F", "Other") + &paragraph("", "Use Sea Legs’s bonus, or Sea Legs.");
    let original = document(&(feats + &text + &later));
    let copy = link_with(&original, Some("<p. #>"));
    let cited = "Sea Legs &lt;p.  PAGEREF _tn_sea_legs \\h ?&gt;";
    let shown = format!("Sea LegsTrial{cited}Use Sea Legs.OtherUse Sea Legs’s bonus, or {cited}.");
    assert_eq!(without_tags(&body(&copy)), shown);
    assert_eq!(json(&files(&copy.page.bytes).1), json(&files(&original).1));
    assert_eq!(link_with(&copy.page.bytes, Some("(page #)")).page.bytes, copy.page.bytes);

    let in_two_runs = link_with(&link_with(&original, None).page.bytes, Some("<p. #>"));
    assert_eq!((in_two_runs.links, without_tags(&body(&in_two_runs))), (0, shown));
}

#[test]
fn a_wording_needs_one_place_for_the_number() {
    for wording in ["page", "# and #", "#\u{7}", "on the page whose number is #"] {
        assert!(wording.parse::<PageWording>().is_err(), "{wording}");
    }
}

#[test]
fn links_lead_from_one_file_to_another() {
    let citing = document(&(paragraph("F", "Trial") + &paragraph("", "Use Sea Legs or Dodge.")));
    let folder = on_disk(&[
        ("core rules.docx", &document(&paragraph("F", "Sea Legs"))),
        ("extra/more.docx", &citing),
        ("notes.md", b"## Dodge {.feat}"),
    ]);
    let files = Files::read(folder.path());
    let copies = load(&files).link().word_copies(&WordOptions::default()).unwrap();
    assert_says(&body(&copies[0]), &["w:name=\"_tn_sea_legs\""]);
    assert_says(
        &body(&copies[1]),
        &["HYPERLINK &quot;../core%20rules.docx&quot; \\l &quot;_tn_sea"],
    );
    assert_eq!((copies[1].links, copies[1].targetless), (1, 1));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn however_a_text_is_split_it_reads_the_same(cuts in prop::collection::vec(0..12usize, 40)) {
        let text = "Use Sea Legs, Sea Legs or é Sea Legs now";
        let letters = text.chars().zip(cuts).map(|(letter, cut)| match cut {
            0 => format!("{letter}</w:t></w:r><w:r><w:t xml:space='preserve'>"),
            1 => format!("{letter}</w:t><w:lastRenderedPageBreak/><w:t xml:space='preserve'>"),
            2 => format!("</w:t></w:r><w:ins>{}</w:ins><w:r><w:t xml:space='preserve'>", run(&letter.to_string())),
            3 => format!("&#{};", u32::from(letter)),
            _ => letter.to_string(),
        });
        let original = book(&run(&letters.collect::<String>()));
        let copy = link_with(&original, Some("(#)"));
        prop_assert_eq!((copy.links, copy.page_references), (3, 1));
        let (_folder, files) = files(&copy.page.bytes);
        let again = load(&files);
        prop_assert_eq!(again.text(again.entries().nth(1).unwrap()), [text]);
        prop_assert_eq!(link_with(&copy.page.bytes, Some("(#)")).page.bytes, copy.page.bytes);
    }
}
