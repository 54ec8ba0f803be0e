//! Word files, as they read with every tracked change accepted.

mod body;
mod package;
mod spans;
mod styles;
mod xml;

use truename::names::Diagnostic;

use self::package::Package;
use super::compose::Composed;
use super::file::File;
use super::files::Context;

pub fn convert(file: &File, bytes: &[u8], context: &Context) -> Result<Composed, Diagnostic> {
    let converted = Package::open(bytes).and_then(|package| body::convert(package, context));
    converted.map_err(|fault| {
        let (id, message, help) = fault.explain();
        file.error(id, message).help(help)
    })
}
