pane-dominators = Dominators
    .caption = Where a variable needs a phi, and why
arrangement-dominators = Dominators
    .hint = Choose a block to see what it dominates, or a variable to watch its phis being placed.

dominators-graph = Control flow, before SSA form
dominators-renamed = Control flow, with this variable in SSA form
dominators-tree = Dominator tree
    .label = Dominator tree of { $function }

dominators-introduction =
    .dominates = One block dominates another if every path from the entry to the other goes through it. In the tree, a block dominates everything below it.
    .frontier = A block's dominance frontier, `DF`, is where that ends: the first blocks after it that can also be reached another way. A value from the block may meet another value there, and a phi chooses between them.
    .try = Choose a block, here or in either picture. Or choose a variable to watch its phis being placed.

dominators-block = Block
dominators-variable = Variable
dominators-choose = Choose…
dominators-none = This function has none.
dominators-back = Back
dominators-next = Next
dominators-step = Step
    .count = { $step } of { $steps }

dominators-role-chosen = chosen
dominators-role-dominator = dominator
dominators-role-dominated = dominated
dominators-role-assigns = assigns
dominators-role-frontier = frontier
dominators-role-phi = phi
dominators-role-pruned = no phi
