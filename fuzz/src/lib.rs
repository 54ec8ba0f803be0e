//! What several fuzz targets do with their input.

pub mod books;
pub mod worlds;
