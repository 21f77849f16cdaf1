//! `diagnose`, and the commands that take a capture.
