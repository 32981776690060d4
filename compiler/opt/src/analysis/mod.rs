//! What several passes need to know about memory and loops.
