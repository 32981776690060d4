pass-clean-up = Removes the blocks, jumps and phis that serve no purpose.

clean-up-unreachable = No path leads to `{ $block }`.
clean-up-phi = The phi `{ $phi }` has nothing to choose: it is always `{ $input }`.
clean-up-join = `{ $first }` always goes on to `{ $second }`, and nothing else does, so they become one block.
clean-up-branch = Every way out leads to `{ $block }` with the same values, so there is nothing to test.
clean-up-skip = `{ $block }` only jumps to `{ $target }`, so the edges into it go straight there.
