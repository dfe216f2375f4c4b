//! Decides who wins a sum of combinatorial games.
