//! The typed, desugared tree, and the checks that produce it.
