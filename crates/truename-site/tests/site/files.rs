//! Which of the files beside a book reach its site.

use truename_books::Files;

use crate::pages::{build, site};
use crate::support::{assert_says, load, on_disk};

fn warnings(files: &Files) -> String {
    build(files).warnings().iter().map(|one| files.render(one, false)).collect()
}

#[test]
fn a_link_publishes_only_a_handout_of_the_books_own() {
    let links = "[a](sheet.pdf) [b](page.html) [c](../outside.pdf) [d](gm/plot.pdf) [e](.old/a.pdf)
        [f](rulebook.toml) [g](draft.md) [h](#gone) [i](javascript:x()) ![j](false.svg)";
    let folder = on_disk(&[
        ("book/rulebook.toml", b"# xyzzy\n[files.gm]\nignore = true"),
        ("book/a.md", format!("# Dodge {{.feat}}\n{links}").as_bytes()),
        ("book/sheet.pdf", b"handout"),
        ("book/unlinked.pdf", b"xyzzy"),
        ("book/page.html", b"xyzzy"),
        ("book/false.svg", b"<html>xyzzy</html>"),
        ("book/gm/plot.pdf", b"xyzzy"),
        ("book/gm/LICENSE", b"xyzzy"),
        ("book/license-keys.txt", b"xyzzy"),
        ("book/legal-2024-03-01.txt", b"xyzzy"),
        ("book/props/legal.txt", b"xyzzy"),
        ("book/ogle1.txt", b"xyzzy"),
        ("book/.old/a.pdf", b"xyzzy"),
        ("book/draft.md", b"---\ndraft: true\n---\nxyzzy"),
        ("outside.pdf", b"xyzzy"),
    ]);
    let files = Files::read(&folder.path().join("book"));
    let site = site(&files);
    assert!(site.values().any(|bytes| bytes == "handout"));
    assert!(site.values().all(|bytes| !bytes.contains("xyzzy") && !bytes.contains("x()")));
    assert_eq!(build(&files).warnings().len(), 9);
    let causes = [
        "[dead-link]",
        "[no-picture]",
        "`page.html` is no chapter",
        "`draft.md` is a draft",
        "`#gone` names a heading",
    ];
    assert_says(&warnings(&files), &causes);
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_publishes_nothing_from_elsewhere() {
    let folder = on_disk(&[
        ("book/a.md", b"# Dodge {.feat}\n[a](a.txt) [b](b.txt) [c](c.txt)"),
        ("book/rulebook.toml", b"files.gm.ignore = true"),
        ("book/gm/plot.txt", b"xyzzy"),
        ("book/.env", b"xyzzy"),
        ("outside", b"xyzzy"),
    ]);
    let book = folder.path().join("book");
    for (name, target) in [
        ("LICENSE", "../outside"),
        ("a.txt", "../outside"),
        ("b.txt", ".env"),
        ("c.txt", "gm/plot.txt"),
    ] {
        std::os::unix::fs::symlink(target, book.join(name)).unwrap();
    }
    assert!(site(&Files::read(&book)).values().all(|bytes| !bytes.contains("xyzzy")));
}

#[test]
fn a_licence_in_any_encoding_or_in_markdown_is_named_on_each_page() {
    let folder = on_disk(&[
        ("a.md", b"# Dodge {.feat}"),
        ("OGL-1.0a.txt", b"\xa9 2000"),
        ("legal.md", b"# Legal\nOurs."),
    ]);
    let site = site(&Files::read(folder.path()));
    assert_says(&site["entries/feat_dodge_local_book.html"], &[">OGL-1.0a.txt</a>", ">Legal</a>"]);
    assert!(site.values().any(|page| page.contains("© 2000")));
}

#[test]
fn a_book_of_one_file_has_the_pictures_below_it() {
    let folder = on_disk(&[
        ("book/a.md", b"# Dodge {.feat}\n![](./art/map.png) ![](../up.png)"),
        ("book/art/map.png", b"map"),
        ("up.png", b"xyzzy"),
    ]);
    let site = site(&Files::read(&folder.path().join("book/a.md")));
    assert!(site.values().any(|bytes| bytes == "map") && site.values().all(|own| own != "xyzzy"));
}

#[test]
fn the_sites_folder_is_never_read_as_part_of_the_book() {
    let folder = on_disk(&[("a.md", b"# Dodge {.feat}"), ("site/README.md", b"How to deploy.")]);
    let (root, out) = (folder.path(), folder.path().join("site"));
    let first = load(&Files::read_for_site(root, &out));
    assert_eq!(
        (first.chapters().len(), first.advice().iter().any(|one| one.id == "site-folder")),
        (1, false)
    );

    std::fs::write(out.join("feats.md"), "# Run {.feat}").unwrap();
    let files = Files::read_for_site(root, &out);
    assert!(load(&files).advice().iter().any(|one| one.id == "site-folder"));
    build(&files).publish(&out, None).unwrap();
    assert_eq!(load(&Files::read(root)).chapters().len(), 1);
}

#[test]
fn a_style_sheet_hides_text_in_a_fence_too() {
    let text = "<style>.gm{display:none}</style>\n\n# Dodge {.feat}\n```ad-note\nSeen <span class=\"gm\">xyzzy</span>\n```";
    let folder = on_disk(&[("a.md", text.as_bytes())]);
    let pages = site(&Files::read(folder.path()));
    assert!(pages.values().any(|page| page.contains("Seen")));
    assert!(pages.values().all(|page| !page.contains("xyzzy")));
}

#[test]
fn a_footnote_that_nothing_refers_to_is_in_no_preview() {
    let folder =
        on_disk(&[("a.md", b"# Dodge {.feat}\nYou step aside.\n\n[^old]: It was once xyzzy.")]);
    assert!(site(&Files::read(folder.path())).values().all(|page| !page.contains("xyzzy")));
}
