//! A tuning in another engine's terms, there and back.
