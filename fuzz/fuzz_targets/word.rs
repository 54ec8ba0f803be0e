//! A Word file: its body, styles, numbering and footnotes, with a form feed between each and the next.
#![no_main]

use libfuzzer_sys::fuzz_target;
use truename_fuzz::books::link_office_file;

const RELATIONS: &str = r#"<Relationships>
<Relationship Id="a" Type="x/styles" Target="styles.xml"/>
<Relationship Id="b" Type="x/numbering" Target="numbering.xml"/>
<Relationship Id="c" Type="x/footnotes" Target="footnotes.xml"/></Relationships>"#;

fuzz_target!(|text: &str| {
    let names =
        ["word/document.xml", "word/styles.xml", "word/numbering.xml", "word/footnotes.xml"];
    let fixed = [("word/_rels/document.xml.rels", RELATIONS)];
    link_office_file("a.docx", names.into_iter().zip(text.split('\u{c}')).chain(fixed));
});
