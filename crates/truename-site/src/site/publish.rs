//! Putting a site in a folder, without touching any file that we did not write.
//!
//! A list in the folder gives each of our files with its fingerprint. A file is ours only while it
//! matches, so one that someone has edited or replaced is theirs.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::{fmt, fs};

use rayon::prelude::*;

use crate::addresses::fingerprint;
use truename_books::Page;
use truename_books::internal::SITE_MARK;

/// Our files' names and fingerprints. While a run is under way, a name may have two.
type List = BTreeSet<(String, u32)>;

/// What [`publish`](crate::Site::publish) did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Published {
    /// How many files the site has.
    pub files: usize,
    /// How many of an earlier run's were removed.
    pub removed: usize,
    /// An earlier run's files that the site no longer has, which were kept since someone has edited them.
    pub left_behind: Vec<PathBuf>,
}

/// Why a site was not written.
#[derive(Debug)]
#[non_exhaustive]
pub enum SiteError {
    /// Someone else's file is where a page would go. Nothing was written.
    InTheWay(PathBuf),
    /// A file could not be read or written. Another run will finish the work.
    Io(PathBuf, io::Error),
}

impl fmt::Display for SiteError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::InTheWay(path) => write!(
                out,
                "{} is in the site's way, and truename did not write it or it has been edited since; move it, or choose another folder",
                path.display()
            ),
            Self::Io(path, error) => write!(out, "{}: {error}", path.display()),
        }
    }
}

impl std::error::Error for SiteError {}

fn at(path: &Path) -> impl Fn(io::Error) -> SiteError {
    move |error| SiteError::Io(path.to_owned(), error)
}

pub fn publish(
    pages: &[Page],
    folder: &Path,
    step: &(dyn Fn() + Sync),
) -> Result<Published, SiteError> {
    let old = read_list(folder)?;
    let new: List =
        pages.par_iter().map(|page| (page.name.clone(), fingerprint(&page.bytes))).collect();
    let is_ours = |name: &str, bytes: &[u8]| {
        // A run that was stopped may have left a file empty.
        let mut listed = old.range((name.to_owned(), 0)..=(name.to_owned(), u32::MAX));
        listed.any(|(_, own)| bytes.is_empty() || *own == fingerprint(bytes))
    };
    let checked = pages.par_iter().map(|page| {
        let path = folder.join(&page.name);
        match contents(&path)? {
            Some(bytes) if bytes == page.bytes => Ok(None),
            Some(bytes) if !is_ours(&page.name, &bytes) => Err(SiteError::InTheWay(path)),
            _ => Ok(Some((path, page))),
        }
    });
    let changes: Vec<_> = checked.collect::<Vec<_>>().into_iter().collect::<Result<_, _>>()?;
    let folders: BTreeSet<&Path> =
        changes.iter().flatten().filter_map(|(path, _)| path.parent()).collect();
    folders.into_iter().try_for_each(|path| fs::create_dir_all(path).map_err(at(path)))?;
    write_list(folder, old.union(&new))?;
    changes.par_iter().inspect(|_| step()).flatten().try_for_each(|(path, page)| {
        fs::write(path, &page.bytes).map_err(|error| {
            // Half a page would look like someone else's file to the next run.
            fs::remove_file(path).ok();
            at(path)(error)
        })
    })?;
    let (kept, mut removed): (BTreeSet<&str>, _) =
        (pages.iter().map(|page| page.name.as_str()).collect(), 0);
    let mut edited = List::new();
    for item @ (name, _) in old.iter().filter(|(name, _)| !kept.contains(name.as_str())) {
        let path = folder.join(name);
        match contents(&path).ok().flatten() {
            Some(bytes) if is_ours(name, &bytes) => {
                fs::remove_file(&path).map_err(at(&path))?;
                removed += 1;
            }
            // It stays in the list, so that each build mentions it until it is gone.
            Some(_) => drop(edited.insert(item.clone())),
            None => {}
        }
    }
    write_list(folder, new.union(&edited))?;
    let mut left_behind: Vec<PathBuf> = edited.iter().map(|(name, _)| folder.join(name)).collect();
    left_behind.dedup();
    Ok(Published { files: pages.len(), removed, left_behind })
}

/// A plain file's bytes, if anything is there. We never write a link or a folder in its place.
fn contents(path: &Path) -> Result<Option<Vec<u8>>, SiteError> {
    match path.symlink_metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Ok(file) if !file.is_file() => Err(SiteError::InTheWay(path.to_owned())),
        _ => fs::read(path).map(Some).map_err(at(path)),
    }
}

fn read_list(folder: &Path) -> Result<List, SiteError> {
    let bytes = contents(&folder.join(SITE_MARK))?.unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let items = text.lines().filter_map(|line| {
        let (mark, name) = line.split_once(' ')?;
        let is_within =
            Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        is_within.then_some((name.to_owned(), u32::from_str_radix(mark, 16).ok()?))
    });
    Ok(items.collect())
}

fn write_list<'a>(
    folder: &Path,
    items: impl Iterator<Item = &'a (String, u32)>,
) -> Result<(), SiteError> {
    let path = folder.join(SITE_MARK);
    let mut text =
        "# The files that truename wrote here, and so may replace or remove.\n".to_owned();
    text.extend(items.map(|(name, mark)| format!("{mark:08x} {name}\n")));
    let mut file = tempfile::Builder::new()
        .make_in(folder, |path| fs::File::create_new(path))
        .map_err(at(&path))?;
    file.write_all(text.as_bytes()).map_err(at(&path))?;
    file.persist(&path).map(drop).map_err(|error| at(&path)(error.error))
}
