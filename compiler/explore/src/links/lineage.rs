//! Following parent ids up and down the layers, to choose among nodes that share a range.

use strata_base::{DECLARATION, HashSet, NodeId};
use strata_driver::Layer;

use super::subject::Subject;
use super::{Light, Linker, Shown};

/// If some exact nodes are the subject's ancestors or descendants, makes the others mere parts.
pub(super) fn sharpen(
    lights: &mut [Option<Light>],
    subject: &Subject,
    shown: &Shown,
    linker: &Linker,
) -> Option<()> {
    let kin = kin(subject, shown, linker)?;
    let page = linker.page(shown)?;
    let nodes = page.nodes(&linker.compilation.map);

    let (related, others): (Vec<_>, Vec<_>) = (0..nodes.len())
        .filter(|&index| lights[index] == Some(Light::Exact))
        .partition(|&index| kin.contains(&nodes[index].id));

    // Code that was inlined in the subject's place has parents in another function.
    let is_namesake = |&index: &usize| nodes[index].traces.iter().any(|it| subject.has(it));

    if !related.is_empty() {
        for index in others.into_iter().filter(is_namesake) {
            lights[index] = Some(Light::Part);
        }
    }
    Some(())
}

/// The ids that the subject has in another layer.
fn kin(subject: &Subject, wanted: &Shown, linker: &Linker) -> Option<HashSet<NodeId>> {
    let (pointed, index) = subject.mark.as_ref()?;
    let node = linker.page(pointed)?.view.marks[*index].node;
    let (from, to) = (tier(pointed.layer)?, tier(wanted.layer)?);

    if node == DECLARATION {
        return None;
    }

    // Each step between two tiers is recorded in the lower one.
    let goes_down = from < to;
    let (steps, lowest): (Vec<_>, _) = match goes_down {
        true => ((from + 1..=to).collect(), wanted),
        false => ((to + 1..=from).rev().collect(), pointed),
    };
    let mut ids = HashSet::from_iter([node]);

    for tier in steps {
        let page =
            linker.page(&Shown { layer: record_of(tier, lowest.layer), ..lowest.clone() })?;
        let links = page.nodes(&linker.compilation.map).iter().flat_map(|node| {
            let traces = node.traces.iter().filter(|trace| subject.has(trace));

            traces.filter_map(|trace| Some((trace.parent?, node.id)))
        });

        ids = links
            .map(|(parent, child)| if goes_down { (parent, child) } else { (child, parent) })
            .filter_map(|(known, next)| ids.contains(&known).then_some(next))
            .collect();
    }
    Some(ids)
}

/// Layers of one tier number their nodes alike, and their parents are in the tier before.
fn tier(layer: Layer) -> Option<usize> {
    match layer {
        Layer::Tokens | Layer::Ast | Layer::Dot => None,
        Layer::Hir => Some(0),
        Layer::Knf | Layer::Closures => Some(1),
        Layer::Tir | Layer::C | Layer::Llvm => Some(2),
        Layer::Mir | Layer::Allocated | Layer::Asm => Some(3),
    }
}

/// The layer that gives the parents of a tier's nodes, on the way to or from `lowest`.
fn record_of(tier: usize, lowest: Layer) -> Layer {
    match (tier, lowest) {
        (1, Layer::Knf) | (3, Layer::Mir) => lowest,
        (1, _) => Layer::Closures,
        (2, _) => Layer::Tir,
        _ => Layer::Allocated,
    }
}
