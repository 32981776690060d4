## A block

dominance-unreachable = No path from the entry reaches `{ $block }`, so it is not in the tree.
dominance-entry = `{ $block }` is the entry. Every path starts here, so it is the root of the tree.
dominance-dominators =
    { $count ->
        [one] Every path to `{ $block }` goes through `{ $parent }`, which is its parent in the tree.
       *[other] Every path to `{ $block }` goes through all of `{ $blocks }`. The nearest, `{ $parent }`, is its parent in the tree.
    }
dominance-dominated =
    { $count ->
        [0] `{ $block }` dominates only itself: any other block can be reached without it.
       *[other] `{ $block }` dominates itself and `{ $blocks }`, its subtree: there is no other way to get there.
    }
dominance-no-frontier = Its frontier is empty: no path from `{ $block }` ever joins one that avoided it.
dominance-frontier = Its frontier is `{ $blocks }`: there a path from `{ $block }` first joins one that avoided it.
dominance-own-frontier = Its frontier is `{ $blocks }`. It is in its own, because a loop leads back to `{ $block }` and joins the way in.

## A variable

dominance-assigned = `{ $name }` is assigned in `{ $blocks }`. It may need a phi wherever one of these values meets another, so we look at the frontier of each block in turn.
dominance-temporary = `{ $name }` holds a result with no name, such as that of an `if`. It is assigned in `{ $blocks }`, so we look at the frontier of each block in turn.
dominance-visit-assignment = `{ $block }` assigns `{ $name }`.
dominance-visit-join = A phi in `{ $block }` would give `{ $name }` a new value, so this block counts too.
dominance-adds = { $why } Its frontier is `{ $blocks }`, where that value meets others. We add `{ $added }`.
dominance-adds-known = { $why } Its frontier is `{ $blocks }`, which we have already.
dominance-adds-empty = { $why } Its frontier is empty, so there is nothing to add.
dominance-iterated =
    { $count ->
        [0] No block is left to look at, and we found no join. `{ $name }` needs no phi.
       *[other] No block is left to look at. The iterated frontier is `{ $blocks }`: only there can `{ $name }` need a phi.
    }
dominance-phi = `{ $block }` gets a phi, because `{ $name }` can be read after it before being assigned again: `{ $code }`.
dominance-pruned = `{ $block }` gets no phi. From here no path reads `{ $name }` before assigning it again, so pruning leaves the phi out.
dominance-renamed =
    { $phis ->
        [0] Each read of `{ $name }` now uses the nearest assignment above it in the tree, and the slot is gone.
       *[other] Each read of `{ $name }` now uses the nearest assignment or phi above it in the tree, and the slot is gone.
    }
