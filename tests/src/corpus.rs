//! Programs whose output is known.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub struct Case {
    pub name: String,
    pub source: String,
    pub input: Vec<u8>,
    pub expected: String,
}

impl Case {
    /// White space at the end of the output does not count.
    #[track_caller]
    pub fn assert_printed(&self, output: &str, how: &str) {
        assert_eq!(output.trim_end(), self.expected.trim_end(), "{}, {how}", self.name);
    }
}

/// The root of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the crate is in the workspace")
}

/// `tests/programs/NAME.mbt`, given `NAME.in` if there is one, prints `NAME.out`.
pub fn own_programs() -> Vec<Case> {
    cases_in(&root().join("tests/programs"), "out")
}

/// The short programs of the public suites, if those are beside the checkout.
pub fn suite_programs() -> Vec<Case> {
    let suites = root().join("../shared/suites");

    if !suites.exists() {
        // Written directly, because the test runner hides what `eprintln!` prints.
        writeln!(
            io::stderr(),
            "no public suites at {}: using our own programs only",
            suites.display()
        )
        .expect("standard error is open");
        return Vec::new();
    }

    let folders = entries(&suites).into_iter().map(|suite| suite.join("run"));
    folders.filter(|folder| folder.exists()).flat_map(|folder| cases_in(&folder, "ans")).collect()
}

/// Each `moonbit` block of a Markdown page that is followed by a block of its output.
pub fn documented_programs(page: &str) -> Vec<Case> {
    let text = fs::read_to_string(root().join(page)).expect("the page exists");
    let blocks: Vec<_> =
        text.split("```").skip(1).step_by(2).filter_map(|it| it.split_once('\n')).collect();

    let case = |(index, pair): (usize, &[(&str, &str)])| match *pair {
        [("moonbit", source), ("output", expected)] => Some(Case {
            name: format!("{page}, block {}", index + 1),
            source: source.to_owned(),
            input: Vec::new(),
            expected: expected.to_owned(),
        }),
        _ => None,
    };
    blocks.windows(2).enumerate().filter_map(case).collect()
}

fn cases_in(folder: &Path, answer: &str) -> Vec<Case> {
    let programs =
        entries(folder).into_iter().filter(|path| path.extension().is_some_and(|it| it == "mbt"));

    let case = |path: PathBuf| Case {
        name: path.display().to_string(),
        source: fs::read_to_string(&path).expect("the program is text"),
        input: fs::read(path.with_extension("in")).unwrap_or_default(),
        expected: fs::read_to_string(path.with_extension(answer)).expect("the answer is text"),
    };
    programs.map(case).collect()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).expect("the folder exists");
    let mut paths: Vec<_> = entries.map(|entry| entry.expect("it can be read").path()).collect();

    paths.sort();
    paths
}
