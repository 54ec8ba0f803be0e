use truename_books::Files;

use crate::support::{assert_says, json, on_disk, outline, report};

const KINDS: &str = "kinds = { feat = {}, spell = {} }";

fn sheet(name: &str, text: &str) -> Files {
    Files::from_iter([("rulebook.toml", KINDS), (name, text)])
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
        ("feats.csv", "a,b\n1,2", ["no row", "ignore = true"]),
        ("stuff.csv", "name\nA", ["what kind", "kind = \"feat\""]),
        ("feats.csv", "name,text\n\nA,\"oops\nB,x", ["never closed", "feats.csv:3"]),
        ("feats.csv", "name,text\nA,x\nB,x, y", ["more cells", "feats.csv:3"]),
        ("feats.csv", "name,text\nA,\"x\ny\"\n,x", ["no name", "feats.csv:4"]),
        ("feats.csv", "name,kind\nA,feat\n\nB,faet", ["did you mean `feat`?", "feats.csv:4"]),
        ("feats.csv", "name\nA\nB\nA", ["the first is at feats.csv:2", "feats.csv:4"]),
    ] {
        assert_says(&report(&sheet(name, text)), &parts);
    }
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
