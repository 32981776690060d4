//! Control-flow graphs as Graphviz DOT, for any layer that can print a [`Listing`].
//!
//! The DOT holds no colours. In the SVG that Graphviz makes, a page finds things by these names:
//!
//! | What | Id | Classes |
//! |---|---|---|
//! | A block | `g0_b3` | `block`, and `loop-header` if a back edge leads to it, or else `in-loop` if it is in one |
//! | An edge | `g0_edge5` | `jump`, `true`, `false` or `case`, and `back` |
//! | A line that shows node 12 | `a_g0_node12`; its further lines end in `_1`, `_2` | |
//!
//! `g0` is the first graph, and Graphviz adds the `a_`.

use std::fmt::{self, Display, Write};

use crate::{DECLARATION, HashMap, HashSet, Listing, NodeId, Span};

pub struct Graph {
    pub name: String,
    pub listing: Listing,
    pub blocks: Vec<GraphBlock>,
    pub edges: Vec<GraphEdge>,
}

pub struct GraphBlock {
    /// The number in its label.
    pub number: u32,
    /// Whole lines of the listing.
    pub text: Span,
    pub is_in_loop: bool,
}

#[derive(Clone)]
pub struct GraphEdge {
    pub from: u32,
    pub to: u32,
    pub kind: EdgeKind,
    /// Whether it closes a loop.
    pub is_back: bool,
}

#[derive(Clone)]
pub enum EdgeKind {
    Jump,
    True,
    False,
    /// One way out of a switch, with its label.
    Case(String),
}

/// One picture of all the graphs. If there are several, each has a frame with its name.
pub fn dot(graphs: &[Graph]) -> String {
    fmt::from_fn(|out| write_graphs(graphs, out)).to_string()
}

fn write_graphs(graphs: &[Graph], out: &mut fmt::Formatter) -> fmt::Result {
    writeln!(out, "digraph flow {{")?;
    writeln!(out, "  graph [fontname=Courier, bgcolor=transparent, nodesep=0.3, ranksep=0.3]")?;
    writeln!(out, "  node [fontname=Courier, fontsize=12, shape=box, margin=0.06, height=0]")?;
    writeln!(out, "  edge [fontname=Courier, fontsize=11, arrowsize=0.7]")?;

    for (index, graph) in graphs.iter().enumerate() {
        if graphs.len() > 1 {
            writeln!(out, "  subgraph cluster{index} {{\n  label=<{} >", Escaped(&graph.name))?;
        }

        write_blocks(graph, index, out)?;
        for (number, edge) in graph.edges.iter().enumerate() {
            write_edge(edge, index, number, out)?;
        }

        if graphs.len() > 1 {
            writeln!(out, "  }}")?;
        }
    }

    writeln!(out, "}}")
}

fn write_blocks(graph: &Graph, index: usize, out: &mut fmt::Formatter) -> fmt::Result {
    let headers: HashSet<u32> =
        graph.edges.iter().filter(|edge| edge.is_back).map(|edge| edge.to).collect();
    let shown = nodes_by_line(&graph.listing);

    for &GraphBlock { number, text, is_in_loop } in &graph.blocks {
        let look = match (headers.contains(&number), is_in_loop) {
            (true, _) => "class=\"block loop-header\", style=rounded, peripheries=2",
            (false, true) => "class=\"block in-loop\", style=rounded",
            (false, false) => "class=block",
        };
        writeln!(out, "  g{index}_b{number} [id=g{index}_b{number}, {look}, label=<")?;
        writeln!(out, "    <table border=\"0\" cellspacing=\"0\" cellpadding=\"1\">")?;

        for (start, line) in lines(&graph.listing.text, text) {
            write!(out, "    <tr><td align=\"left\"")?;

            // Graphviz keeps a cell's id only if the cell is a link or has a tooltip.
            match shown.get(&start) {
                Some((node, 0)) => write!(out, " id=\"g{index}_node{node}\" title=\" \"")?,
                Some((node, row)) => write!(out, " id=\"g{index}_node{node}_{row}\" title=\" \"")?,
                None => {}
            }
            writeln!(out, ">{}</td></tr>", Escaped(line))?;
        }

        writeln!(out, "    </table>>]")?;
    }

    Ok(())
}

fn write_edge(edge: &GraphEdge, index: usize, id: usize, out: &mut fmt::Formatter) -> fmt::Result {
    let (class, label) = match &edge.kind {
        EdgeKind::Jump => ("jump", None),
        EdgeKind::True => ("true", Some("true")),
        EdgeKind::False => ("false", Some("false")),
        EdgeKind::Case(label) => ("case", Some(label.as_str())),
    };
    let back = if edge.is_back { " back" } else { "" };

    write!(out, "  g{index}_b{} -> g{index}_b{} ", edge.from, edge.to)?;
    write!(out, "[id=g{index}_edge{id}, class=\"{class}{back}\"")?;

    if let Some(label) = label {
        write!(out, ", label=< {} >", Escaped(label))?;
    }
    if let EdgeKind::False = edge.kind {
        write!(out, ", style=dashed")?;
    }
    if edge.is_back {
        write!(out, ", penwidth=2, arrowhead=empty")?;
    }
    writeln!(out, "]")
}

/// For each line's offset, the innermost node whose text covers it, and which of its lines it is.
fn nodes_by_line(listing: &Listing) -> HashMap<usize, (NodeId, usize)> {
    let mut shown = HashMap::default();
    let mut rows: HashMap<NodeId, usize> = HashMap::default();

    for mark in listing.marks.iter().filter(|mark| mark.node != DECLARATION) {
        let before = listing.text[..mark.span.start as usize].trim_end_matches(' ');
        if !before.is_empty() && !before.ends_with('\n') {
            continue;
        }

        for (start, _) in lines(&listing.text, Span { start: before.len() as u32, ..mark.span }) {
            let row = rows.entry(mark.node).or_default();

            shown.insert(start, (mark.node, *row));
            *row += 1;
        }
    }

    shown
}

/// The lines of part of a text that are not empty, each with its offset.
fn lines(text: &str, part: Span) -> impl Iterator<Item = (usize, &str)> {
    let mut end = part.start as usize;
    let lines = text[part.range()].split('\n').map(move |line| {
        end += line.len() + 1;
        (end - line.len() - 1, line)
    });

    lines.filter(|(_, line)| !line.is_empty())
}

/// Prints text so that it stays text in an HTML-like label.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => out.write_str("&amp;"),
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            '"' => out.write_str("&quot;"),
            // Graphviz expands `\N` and its like, and misreads a label that ends in a bracket.
            '\\' => out.write_str("\\\\"),
            ']' => out.write_str("&#93;"),
            // XML has no way to write these.
            '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => out.write_char('\u{fffd}'),
            _ => out.write_char(character),
        })
    }
}
