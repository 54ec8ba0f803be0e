//! An Excel file: its sheet, strings and styles, with a form feed between each and the next.
#![no_main]

use libfuzzer_sys::fuzz_target;
use truename_fuzz::books::link_office_file;

const WORKBOOK: &str = r#"<workbook><sheets><sheet name="Feats" r:id="a"/></sheets></workbook>"#;
const RELATIONS: &str = r#"<Relationships>
<Relationship Id="a" Type="x/worksheet" Target="sheet.xml"/>
<Relationship Id="b" Type="x/sharedStrings" Target="strings.xml"/>
<Relationship Id="c" Type="x/styles" Target="styles.xml"/></Relationships>"#;

fuzz_target!(|text: &str| {
    let names = ["xl/sheet.xml", "xl/strings.xml", "xl/styles.xml"];
    let fixed = [("xl/workbook.xml", WORKBOOK), ("xl/_rels/workbook.xml.rels", RELATIONS)];
    link_office_file("a.xlsx", names.into_iter().zip(text.split('\u{c}')).chain(fixed));
});
