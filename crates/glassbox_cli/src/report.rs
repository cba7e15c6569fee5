//! What the command says on standard output: tables for people, and JSON.

use std::io::{self, Write};

use anyhow::{Context, Result};
use serde_json::Value;

/// A reader that stops early, as `head` does, is no error.
pub fn print(text: &str) -> Result<()> {
    match io::stdout().lock().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

pub fn print_json(value: &Value) -> Result<()> {
    print(&format!("{value:#}\n"))
}

/// By way of its shortest decimal, so that 0.1 is not widened to 0.10000000149011612.
pub fn number(value: f32) -> Value {
    value.to_string().parse::<f64>().ok().into()
}

pub fn numbers(values: impl IntoIterator<Item = f32>) -> Value {
    values.into_iter().map(number).collect()
}

/// Four places, unless they would hide the value or drown it in digits.
pub fn decimal(value: f32) -> String {
    if value == 0.0 || (1e-3..1e7).contains(&value.abs()) {
        format!("{value:.4}")
    } else {
        format!("{value:.2e}")
    }
}

/// A line of a table: a label, numbers set flush right, and a note.
pub struct Row<const NUMBERS: usize> {
    pub label: String,
    pub numbers: [String; NUMBERS],
    pub note: String,
}

impl<const NUMBERS: usize> Row<NUMBERS> {
    pub fn heading(label: &str, columns: [&str; NUMBERS], note: &str) -> Self {
        Self {
            label: label.into(),
            numbers: columns.map(String::from),
            note: note.into(),
        }
    }

    /// Columns past the end of `values` stay empty.
    pub fn decimals(label: &str, values: &[f32], note: &str) -> Self {
        let cell = |column: usize| values.get(column).copied().map(decimal).unwrap_or_default();
        Self {
            label: label.into(),
            numbers: std::array::from_fn(cell),
            note: note.into(),
        }
    }
}

/// Makes each column as wide as its widest cell.
pub fn table<const NUMBERS: usize>(rows: &[Row<NUMBERS>]) -> String {
    let label_width = (rows.iter().map(|row| row.label.chars().count()).max()).unwrap_or(0);
    let widths: [usize; NUMBERS] = std::array::from_fn(|column| {
        (rows.iter().map(|row| row.numbers[column].len()).max()).unwrap_or(0)
    });
    let mut text = String::new();
    for row in rows {
        let mut cells = vec![format!("{:label_width$}", row.label)];
        let numbers = row.numbers.iter().zip(widths);
        cells.extend(numbers.map(|(number, width)| format!("{number:>width$}")));
        cells.push(row.note.clone());
        text.push_str(cells.join("   ").trim_end());
        text.push('\n');
    }
    text
}
