//! Reads each element's rows into columns of numbers.

use std::iter;

use ply_rs_bw::{
    parser::Parser,
    ply::{
        ElementDef, Encoding, Property, PropertyAccess, PropertyAccessResult, PropertyType,
        ScalarType,
    },
};

use super::header::Header;
use crate::{error::FormatError, text};

/// One element: `vertex`, `face` and so on.
pub(super) struct Table {
    pub name: String,
    pub row_count: usize,
    columns: Vec<Column>,
}

/// One property's value in every row.
pub(super) struct Column {
    name: String,
    pub kind: PropertyType,
    /// An unused column stays empty.
    is_used: bool,
    /// Row after row. A double holds each of PLY's types exactly.
    pub numbers: Vec<f64>,
    /// Of a list: where each row ends in `numbers`.
    ends: Vec<usize>,
}

impl Table {
    /// The column with one number to a row and this name.
    pub(super) fn scalar(&self, name: &str) -> Option<&Column> {
        (self.columns.iter()).find(|column| column.name == name && !column.is_list())
    }

    /// The rows of the list with one of these names.
    pub(super) fn list(&self, names: &[&str]) -> Option<impl Iterator<Item = &[f64]> + use<'_>> {
        let is_it = |column: &&Column| names.contains(&&*column.name) && column.is_list();
        let column = self.columns.iter().find(is_it)?;
        let starts = iter::once(&0).chain(&column.ends);
        Some((starts.zip(&column.ends)).map(|(&start, &end)| &column.numbers[start..end]))
    }
}

impl Column {
    fn is_list(&self) -> bool {
        matches!(self.kind, PropertyType::List(..))
    }

    fn push<T: Copy + Into<f64>>(&mut self, row: &[T]) {
        if self.is_used {
            self.numbers.extend(row.iter().map(|&number| number.into()));
            if self.is_list() {
                self.ends.push(self.numbers.len());
            }
        }
    }

    fn push_property(&mut self, property: &Property) {
        match property {
            Property::Char(number) => self.push(&[*number]),
            Property::UChar(number) => self.push(&[*number]),
            Property::Short(number) => self.push(&[*number]),
            Property::UShort(number) => self.push(&[*number]),
            Property::Int(number) => self.push(&[*number]),
            Property::UInt(number) => self.push(&[*number]),
            Property::Float(number) => self.push(&[*number]),
            Property::Double(number) => self.push(&[*number]),
            Property::ListChar(list) => self.push(list),
            Property::ListUChar(list) => self.push(list),
            Property::ListShort(list) => self.push(list),
            Property::ListUShort(list) => self.push(list),
            Property::ListInt(list) => self.push(list),
            Property::ListUInt(list) => self.push(list),
            Property::ListFloat(list) => self.push(list),
            Property::ListDouble(list) => self.push(list),
        }
    }
}

/// Keeps the properties whose names are `is_used`.
pub(super) fn read_all(
    header: &Header,
    mut body: &[u8],
    is_used: fn(&str) -> bool,
) -> Result<Vec<Table>, FormatError> {
    let text = match header.encoding {
        Encoding::Ascii => String::from_utf8_lossy(body),
        _ => "".into(),
    };
    let mut lines = text::lines(&text)
        .filter(|(_, text)| !text.is_empty() && !text.starts_with("comment"))
        .map(|(line, text)| (header.line_count + line, text));
    let (parser, body_bytes) = (Parser::<Row>::new(), body.len());

    let mut tables = Vec::new();
    for element in (header.elements.iter()).filter(|element| !element.properties.is_empty()) {
        check_promise(element, header.encoding, body_bytes)?;
        let mut table = empty_table(element, is_used);
        for row in 0..element.count {
            let ElementDef { name, count, .. } = element;
            let cut_off = || FormatError::CutOff(format!("{name} {row} of {count}"));
            let parsed = match header.encoding {
                Encoding::Ascii => {
                    let (line, text) = lines.next().ok_or_else(cut_off)?;
                    push_text(&mut table, text)
                        .map_err(|fault| FormatError::Line { line, fault })?;
                    continue;
                }
                Encoding::BinaryBigEndian => parser.read_big_endian_element(&mut body, element),
                _ => parser.read_little_endian_element(&mut body, element),
            };
            let Row(properties) = parsed.map_err(|error| match error.kind() {
                std::io::ErrorKind::UnexpectedEof => cut_off(),
                _ => FormatError::InvalidPly(format!("{name} {row} has a list of no valid length")),
            })?;
            for (column, property) in table.columns.iter_mut().zip(&properties) {
                column.push_property(property);
            }
        }
        tables.push(table);
    }
    match lines.next() {
        Some((line, _)) => Err(FormatError::Line {
            line,
            fault: "there are more rows than the header counts",
        }),
        None => Ok(tables),
    }
}

/// Refuses a count that the file is too short for, before a row is read.
fn check_promise(
    element: &ElementDef,
    encoding: Encoding,
    bytes: usize,
) -> Result<(), FormatError> {
    let least_bytes = |kind: &PropertyType| match kind {
        _ if encoding == Encoding::Ascii => 1,
        PropertyType::Scalar(first) | PropertyType::List(first, _) => match first {
            ScalarType::Char | ScalarType::UChar => 1,
            ScalarType::Short | ScalarType::UShort => 2,
            ScalarType::Int | ScalarType::UInt | ScalarType::Float => 4,
            ScalarType::Double => 8,
        },
    };
    let properties = element.properties.values();
    let row_bytes: usize = (properties.map(|property| least_bytes(&property.data_type))).sum();
    if element.count > (bytes / row_bytes).min(u32::MAX as usize) {
        let promise = format!("{} {} rows", element.count, element.name);
        return Err(FormatError::BrokenPromise { promise, bytes });
    }
    Ok(())
}

fn empty_table(element: &ElementDef, is_used: fn(&str) -> bool) -> Table {
    let columns = element.properties.values().map(|property| Column {
        name: property.name.clone(),
        kind: property.data_type.clone(),
        is_used: is_used(&property.name),
        numbers: Vec::new(),
        ends: Vec::new(),
    });
    Table {
        name: element.name.clone(),
        row_count: element.count,
        columns: columns.collect(),
    }
}

/// Not left to the parser, which refuses `.5`, `1.` and `nan`, and rounds a long `float` too soon.
fn push_text(table: &mut Table, row: &str) -> Result<(), &'static str> {
    let numbers: Result<Vec<f64>, _> = row.split_whitespace().map(str::parse).collect();
    let numbers = numbers.map_err(|_| "a number is malformed")?;
    let too_few = "a row has fewer numbers than the header says";
    let mut rest = numbers.as_slice();
    for column in &mut table.columns {
        let mut length = 1;
        if column.is_list() {
            length = *rest.split_off_first().ok_or(too_few)? as usize;
        }
        column.push(rest.split_off(..length).ok_or(too_few)?);
    }
    match rest {
        [] => Ok(()),
        _ => Err("a row has more numbers than the header says"),
    }
}

/// A binary row's values, in the header's order.
struct Row(Vec<Property>);

impl PropertyAccess for Row {
    fn new() -> Self {
        Self(Vec::with_capacity(12))
    }

    fn set_property(&mut self, _name: &str, property: Property) -> PropertyAccessResult {
        self.0.push(property);
        PropertyAccessResult::Set
    }
}
