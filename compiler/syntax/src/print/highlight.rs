//! Colours for source text, from the same lexer that the compiler uses.

use strata_base::{Span, Style, Styled};

use super::tokens::classify;
use crate::{MAX_SOURCE_BYTES, TokenKind, lexer};

/// The styles of a text, in order. It need not be a valid program.
pub fn highlight(source: &str) -> Vec<Styled> {
    if source.len() > MAX_SOURCE_BYTES {
        return Vec::new();
    }

    let tokens = lexer::lex(source, &mut Vec::new());
    let mut styles = Vec::with_capacity(tokens.len());
    let mut end = 0;

    for (index, token) in tokens.iter().enumerate() {
        styles.extend(comments(source, end, token.span.start));
        end = token.span.end;

        let is_called = tokens.get(index + 1).is_some_and(|next| next.text(source) == "(");
        let style = match token.kind {
            TokenKind::LowerName if is_called => Style::Symbol,
            kind => classify(kind).1,
        };
        styles.push(Styled { span: token.span, style });
    }

    styles.extend(comments(source, end, source.len() as u32));
    styles
}

/// Between two tokens there is nothing but white space and comments.
fn comments(source: &str, start: u32, end: u32) -> Option<Styled> {
    let gap = &source[Span { start, end }.range()];
    let first = start + gap.find("//")? as u32;
    let span = Span { start: first, end: start + gap.trim_end().len() as u32 };

    Some(Styled { span, style: Style::Comment })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_calls_have_styles_of_their_own() {
        let source = "f(x) // 面积\r\n\"//\" // last";
        let styled = highlight(source).into_iter().filter(|it| it.style != Style::Operation);
        let pieces: Vec<_> = styled.map(|it| (&source[it.span.range()], it.style)).collect();

        assert_eq!(
            pieces,
            [
                ("f", Style::Symbol),
                ("x", Style::Value),
                ("// 面积", Style::Comment),
                ("\"//\"", Style::String),
                ("// last", Style::Comment),
            ]
        );
    }
}
