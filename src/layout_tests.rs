//! The rules of `docs/architecture.md`, held against the source.

use std::fs;
use std::path::{Path, PathBuf};

/// The folders of `src/`, in the order of the architecture page's table.
fn folders() -> Vec<String> {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| Folder |"));
    let rows = rows.take_while(|line| line.starts_with('|'));
    rows.filter_map(|line| Some(line.strip_prefix("| `")?.split('`').next()?.to_owned())).collect()
}

/// Each Rust file's path and code, without comments and tests.
fn sources(path: &Path) -> Vec<(PathBuf, String)> {
    if path.file_stem().is_some_and(|stem| stem == "tests") {
        Vec::new()
    } else if path.is_dir() {
        fs::read_dir(path).unwrap().flat_map(|entry| sources(&entry.unwrap().path())).collect()
    } else if path.extension().is_some_and(|ending| ending == "rs") {
        let text = fs::read_to_string(path).unwrap();
        let lines = text.lines().take_while(|&line| line != "mod tests {");
        let code = lines.filter(|line| !line.trim_start().starts_with("//"));
        vec![(path.to_owned(), code.collect::<Vec<_>>().join("\n"))]
    } else {
        Vec::new()
    }
}

/// The first name of each path that follows `prefix`: `a` in `a::b`, `a` and `c` in `{a::b, c}`.
fn names_after(prefix: &str, code: &str) -> Vec<String> {
    let first_name = |text: &str| {
        text.trim_start().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect()
    };
    let mut names = Vec::new();
    for rest in code.split(prefix).skip(1) {
        names.push(first_name(rest));
        let mut depth = 0;
        for (index, sign) in rest.char_indices() {
            depth += i32::from(sign == '{') - i32::from(sign == '}');
            if depth == 1 && matches!(sign, '{' | ',') {
                names.push(first_name(&rest[index + 1..]));
            } else if depth <= 0 {
                break;
            }
        }
    }
    names
}

/// The folders of `src/` that the file at `path` names, by `crate::` or by enough `super::`.
fn folders_used(path: &Path, code: &str) -> Vec<String> {
    let depth = path.components().count() - 1 - usize::from(path.ends_with("mod.rs"));
    [names_after("crate::", code), names_after(&"super::".repeat(depth), code)].concat()
}

fn opens_a_file_or_reads_a_clock(code: &str) -> Option<&'static str> {
    let words: Vec<&str> = code.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let names = ["fs", "env", "Instant", "SystemTime", "OpenOptions", "tempfile", "canonicalize"];
    let calls = ["File::", ".exists()", ".is_file()", ".is_dir()", "metadata()", ".read_dir()"];
    let code = code.replace("LevelFile::", "");
    let named = names.into_iter().find(|name| words.contains(name));
    named.or(calls.into_iter().find(|call| code.contains(call)))
}

#[test]
fn imports_point_one_way_up_the_architecture_table() {
    let folders = folders();
    let on_disk = fs::read_dir("src").unwrap().flatten().filter(|entry| entry.path().is_dir());
    assert_eq!(folders.len(), on_disk.count());
    for (index, folder) in folders.iter().enumerate() {
        for (path, code) in sources(&Path::new("src").join(folder)) {
            let used = folders_used(&path, &code);
            let below = folders[index + 1..].iter().find(|lower| used.contains(lower));
            assert_eq!(below, None, "{} uses a folder below its own", path.display());
        }
    }
}

#[test]
fn no_two_files_of_a_folder_import_each_other() {
    let sources = sources(Path::new("src"));
    let uses = |(_, code): &(PathBuf, String), other: &Path| {
        names_after("super::", code).iter().any(|name| other.file_stem().unwrap() == &**name)
    };
    for (a, b) in sources.iter().flat_map(|a| sources.iter().map(move |b| (a, b))) {
        let are_siblings = a.0 != b.0 && a.0.parent() == b.0.parent();
        assert!(!(are_siblings && uses(a, &b.0) && uses(b, &a.0)), "{:?} and {:?}", a.0, b.0);
    }
}

#[test]
fn only_the_platforms_and_cli_open_files_or_read_clocks() {
    let allowed = ["platform", "browser", "cli"];
    for folder in folders().iter().filter(|folder| !allowed.contains(&folder.as_str())) {
        for (path, code) in sources(&Path::new("src").join(folder)) {
            assert_eq!(opens_a_file_or_reads_a_clock(&code), None, "in {}", path.display());
        }
    }
}

#[test]
fn the_rules_catch_every_way_of_breaking_them() {
    let uses_ui = |path: &str, code| folders_used(Path::new(path), code).contains(&"ui".into());
    assert!(uses_ui("src/sim/a.rs", "crate::ui::Screen::new()"));
    assert!(uses_ui("src/sim/a.rs", "use crate::ui;"));
    assert!(uses_ui("src/sim/a.rs", "use crate::{\n    level::{Map, Tile},\n    ui::Screen,\n};"));
    assert!(uses_ui("src/sim/a.rs", "use super::super::ui::Screen;"));
    assert!(uses_ui("src/sim/mod.rs", "use super::{text, ui};"));
    assert!(uses_ui("src/play/replay/a.rs", "use super::super::super::ui::Screen;"));
    assert!(!uses_ui("src/sim/a.rs", "use super::ui; use crate::{level::{a, ui}}; f(a, ui)"));
    for code in ["use std::{fs, io};", "File::open(p)", "path.exists()", "Instant::now()"] {
        assert!(opens_a_file_or_reads_a_clock(code).is_some(), "{code}");
    }
}
