//! Joins the English message files into one text, so that adding a file needs no other change.

use std::path::PathBuf;
use std::{env, fs, io};

const FOLDER: &str = "messages/en";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={FOLDER}");

    let mut files =
        fs::read_dir(FOLDER)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    files.sort();

    let texts = files.iter().map(fs::read_to_string).collect::<io::Result<Vec<_>>>()?;
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));

    fs::write(out.join("en.ftl"), texts.join("\n"))
}
