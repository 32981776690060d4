//! Reads a file of TIR text. Origins point into that text, so it is a source like any other.

use strata_base::{Diagnostic, HashSet, Name, SourceMap, message};

use super::cursor::{Cursor, Parse, error};
use super::lexer::{Kind, Token, tokenize, unquote};
use super::parse_function::parse_function;
use crate::{Data, DataType, Datum, Module, verify_module};

/// How many unused numbers, such as those below a lone `v900`, one file may make the parser keep.
const SPARE_NUMBERS: usize = 250_000;

pub struct Parsed {
    /// The items that could be read. It is fit to compile only if there are no diagnostics.
    pub module: Module,
    pub source_map: SourceMap,
    pub diagnostics: Vec<Diagnostic>,
}

/// Parses a module and, if every line could be read, verifies it.
pub fn parse(text: &str) -> Parsed {
    let tokens = tokenize(text);
    let mut parser = ModuleParser {
        module: Module::default(),
        source_map: SourceMap::default(),
        diagnostics: Vec::new(),
        names: HashSet::default(),
        spare_numbers: SPARE_NUMBERS + 4 * tokens.len(),
    };

    let mut rest = tokens.as_slice();
    while !rest.is_empty() {
        let length = (1..rest.len()).find(|&at| starts_item(&rest[at..])).unwrap_or(rest.len());

        if let Err(diagnostic) = parser.item(&rest[..length]) {
            parser.diagnostics.push(*diagnostic);
        }
        rest = &rest[length..];
    }

    let ModuleParser { module, source_map, mut diagnostics, .. } = parser;
    if diagnostics.is_empty() {
        diagnostics.extend(verify_module(&module).iter().map(|found| found.locate(&source_map)));
    }
    diagnostics.sort_by_key(|diagnostic| diagnostic.at.start);

    Parsed { module, source_map, diagnostics }
}

fn starts_item(tokens: &[Token]) -> bool {
    // A value or a block may be called `data`.
    let is_definition = tokens.get(1).is_some_and(|second| second.text == ":");

    tokens[0].starts_line && matches!(tokens[0].text, "fn" | "data" | "global") && !is_definition
}

struct ModuleParser {
    module: Module,
    source_map: SourceMap,
    diagnostics: Vec<Diagnostic>,
    names: HashSet<Name>,
    spare_numbers: usize,
}

impl ModuleParser {
    fn item(&mut self, tokens: &[Token]) -> Parse<()> {
        let mut lines = Cursor::lines(tokens);
        let header = &mut lines[0];

        if !starts_item(tokens) {
            return header.unexpected(message!("tir-an-item"));
        }
        let keyword = header.word(|| message!("tir-an-item"))?;
        let name = header.symbol()?;

        if !self.names.insert(name.clone()) {
            return error(header.previous_span(), message!("tir-defined-twice", name = name));
        }
        self.source_map.add_item(name.clone(), tokens.iter().map(|token| token.span).collect());

        let after_item = if keyword == "fn" {
            let Some(end) = lines.iter().position(|line| line.peek(0) == "}") else {
                return error(lines[0].span(), message!("tir-unclosed-function"));
            };

            match parse_function(name, &mut lines[..=end], &mut self.spare_numbers) {
                Ok(function) => self.module.functions.push(function),
                Err(diagnostics) => self.diagnostics.extend(diagnostics),
            }
            end + 1
        } else {
            self.module.data.push(data(name, keyword == "global", header)?);
            1
        };

        lines.get(after_item).map_or(Ok(()), |stray| stray.unexpected(message!("tir-an-item")))
    }
}

fn data(name: Name, writable: bool, line: &mut Cursor) -> Parse<Data> {
    let ty = if line.eat("layout") {
        Some(DataType::Layout(line.name()?))
    } else if line.eat("buffer") {
        Some(DataType::Buffer(line.ty()?))
    } else {
        None
    };

    line.expect("=")?;
    let contents = line.list("", datums)?.concat();

    Ok(Data { item: name.clone(), name, writable, ty, contents, origin: line.origin() })
}

fn datums(line: &mut Cursor) -> Parse<Vec<Datum>> {
    let string = |token: Token| (token.kind == Kind::Quoted).then(|| unquote(token.text))?;

    if let Some(scalar) = line.scalar() {
        Ok(vec![Datum::Scalar(scalar)])
    } else if let Some(text) = line.accept(string) {
        Ok(text.chars().map(|character| Datum::Scalar((character as i32).into())).collect())
    } else if line.eat("zeros") {
        Ok(vec![Datum::Zeros(line.number()?)])
    } else if line.eat("@") {
        Ok(vec![Datum::Address(line.name()?)])
    } else {
        line.unexpected(message!("tir-a-datum"))
    }
}
