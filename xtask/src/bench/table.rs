//! Tables of results, printed as Markdown so that they can go into the docs.

use std::fmt::{self, Display};

pub struct Table {
    title: String,
    /// The first row is the headings.
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(title: &str, headings: &[&str]) -> Table {
        Table { title: title.into(), rows: vec![headings.iter().map(|&it| it.into()).collect()] }
    }

    pub fn add_row(&mut self, cells: impl Into<Vec<String>>) {
        self.rows.push(cells.into());
    }

    /// A last row, for a table whose last column holds these ratios.
    pub fn add_geometric_mean(&mut self, ratios: &[f64], format: fn(f64) -> String) {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        let mut cells = vec!["Geometric mean".to_owned()];

        cells.resize(self.rows[0].len() - 1, String::new());
        cells.push(format(mean));
        self.add_row(cells);
    }
}

impl Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let width = |column: usize| self.rows.iter().map(|row| row[column].len()).max();
        let widths: Vec<_> = (0..self.rows[0].len()).filter_map(width).collect();

        let mut rule: Vec<_> = widths.iter().map(|&width| format!("{:->width$}", ':')).collect();
        rule[0] = "-".repeat(widths[0]);

        writeln!(out, "{}\n", self.title)?;

        for row in [&self.rows[0], &rule].into_iter().chain(&self.rows[1..]) {
            write!(out, "| {:<width$} |", row[0], width = widths[0])?;

            for (cell, width) in row.iter().zip(&widths).skip(1) {
                write!(out, " {cell:>width$} |")?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

/// A count with its digits in threes.
pub fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}
