//! Searching the real simulation for a route through a level.
