//! Where a node came from. Every node of every layer has an [`Origin`].

use serde::{Deserialize, Serialize};

use crate::{Name, TokenRange};

/// A node's number within one function and one layer. It is never reused.
pub type NodeId = u32;

/// The body that an origin's range is counted in: the function's own, or an inlined one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Frame(u32);

impl Frame {
    pub const OWN: Frame = Frame(0);
}

/// Why the compiler made a node that no source expression asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Invention {
    /// Runs the top-level initialisers and then `main`.
    EntryPoint,
    /// Lets a plain function be called as a closure.
    ClosureAdapter,
    /// Merges the values that reach a block.
    Phi,
    /// Carries a value along an edge, in place of a phi.
    PhiCopy,
    /// Gives code a place on an edge or in front of a loop.
    EdgeBlock,
    /// Puts an argument or result where the calling convention wants it.
    CallingConvention,
    /// Builds a constant in a register.
    Constant,
    Spill,
    Reload,
    /// Moves a value whose register changes part way through its life.
    SplitCopy,
    Prologue,
    Epilogue,
    /// Reports a check that failed.
    TrapStub,
    /// Declares or defines what the whole of a C or LLVM translation relies on.
    Support,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Origin {
    /// The source expression, or for invented code that of the node which caused it.
    pub range: TokenRange,
    pub frame: Frame,
    /// The node in the layer above that this one was made from, or that caused it.
    pub parent: Option<NodeId>,
    pub invention: Option<Invention>,
}

impl Origin {
    /// The origin of a node that was parsed from text.
    pub fn at(range: TokenRange) -> Origin {
        Origin { range, frame: Frame::OWN, parent: None, invention: None }
    }

    /// The origin of a node in the next layer, given this origin's node.
    pub fn lowered_from(self, parent: NodeId) -> Origin {
        Origin { parent: Some(parent), ..self }
    }

    /// The origin of code that this origin's node made necessary.
    pub fn invented(self, invention: Invention) -> Origin {
        Origin { invention: Some(invention), ..self }
    }

    /// Whether the node leads back to source or says why it does not. Verifiers demand it.
    pub fn is_explained(self) -> bool {
        !self.range.is_empty() || self.invention.is_some()
    }
}

/// A call whose callee's body now stands in the caller.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InlinedCall {
    pub callee: Name,
    /// The item that holds the callee's text.
    pub item: Name,
    /// The call that was replaced. Its frame is the next one outwards.
    pub call: Origin,
}

/// What one function's origins are relative to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Provenance {
    /// The item that holds the function's text.
    pub item: Name,
    /// Frame `n` is entry `n - 1`.
    pub inlined: Vec<InlinedCall>,
    /// Further origins of nodes that do the work of several.
    pub merged: Vec<(NodeId, Origin)>,
}

impl Provenance {
    pub fn new(item: Name) -> Provenance {
        Provenance { item, ..Provenance::default() }
    }

    /// The call that a frame was inlined through, or `None` for the function's own body.
    pub fn inlined_call(&self, frame: Frame) -> Option<&InlinedCall> {
        self.inlined.get(frame.0.checked_sub(1)? as usize)
    }

    /// The item that ranges in a frame are counted in.
    pub fn item_of(&self, frame: Frame) -> &Name {
        self.inlined_call(frame).map_or(&self.item, |call| &call.item)
    }

    /// An origin and then each call that it was inlined through, innermost first.
    pub fn call_chain(&self, origin: Origin) -> impl Iterator<Item = Origin> + '_ {
        std::iter::successors(Some(origin), |inner| Some(self.inlined_call(inner.frame)?.call))
    }

    /// Takes in the frames of a callee. The result maps the callee's frames to this function's.
    pub fn inline(
        &mut self,
        callee: &Name,
        theirs: &Provenance,
        call: Origin,
    ) -> impl Fn(Frame) -> Frame + Copy + use<> {
        let first = self.inlined.len() as u32 + 1;
        let translate = move |frame: Frame| Frame(first + frame.0);

        self.inlined.push(InlinedCall { callee: callee.clone(), item: theirs.item.clone(), call });

        for nested in &theirs.inlined {
            let call = Origin { frame: translate(nested.call.frame), ..nested.call };
            self.inlined.push(InlinedCall { call, ..nested.clone() });
        }

        translate
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_leads_through_nested_inlining_to_the_outermost_call() {
        let at = |start| Origin::at(TokenRange::new(start, start + 1));
        let mut middle = Provenance::new("middle".into());
        let mut outer = Provenance::new("outer".into());

        let into_middle = middle.inline(&"leaf".into(), &Provenance::new("leaf".into()), at(5));
        let into_outer = outer.inline(&"middle".into(), &middle, at(9));
        let origin = Origin { frame: into_outer(into_middle(Frame::OWN)), ..at(1) };

        let chain: Vec<_> = outer
            .call_chain(origin)
            .map(|link| (outer.item_of(link.frame).as_str(), link.range.start))
            .collect();
        assert_eq!(chain, [("leaf", 1), ("middle", 5), ("outer", 9)]);
    }
}
