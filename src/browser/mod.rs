//! The game in a web page. It takes the place of `platform` and `cli` there.
