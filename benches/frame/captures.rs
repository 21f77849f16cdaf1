//! Diagnosing a long capture, and measuring a long replay. Both run the binary, as a user would.

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::{Work, at_most, race, row};

/// PresentMon's columns for a game that makes about 90 frames a second on a 60 Hz display, and
/// hitches every few seconds. A row is about 120 bytes.
fn write_capture(path: &Path, rows: u32) -> std::io::Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    writeln!(
        out,
        "Application,ProcessID,SwapChainAddress,Runtime,SyncInterval,PresentFlags,AllowsTearing,\
         PresentMode,Dropped,TimeInSeconds,MsBetweenPresents,MsBetweenDisplayChange,\
         MsInPresentAPI,MsUntilRenderComplete,MsUntilDisplayed"
    )?;
    let frame_ms = |at: u32| if at % 400 == 399 { 60.0 } else { 11.0 + 3.0 * f64::from(at).sin() };
    let next_refresh = |ms: f64| (ms * 0.06).ceil() / 0.06;
    let mut now = 0.0;
    for frame in 0..rows {
        let ms = frame_ms(frame);
        now += ms;
        let is_dropped = next_refresh(now + frame_ms(frame + 1)) == next_refresh(now);
        let until = if is_dropped { 0.0 } else { next_refresh(now) - now };
        writeln!(
            out,
            "game.exe,4100,0x000002019D7777C0,DXGI,0,0,0,Composed: Flip,{},{:.7},{ms:.4},16.6667,\
             0.2000,2.0000,{until:.4}",
            u8::from(is_dropped),
            now / 1000.0
        )?;
    }
    out.flush()
}

fn start(arguments: &[&str], file: &Path) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hopstep"));
    command.args(arguments).arg(file).stdout(Stdio::null()).spawn().expect("the binary runs")
}

fn hopstep<'a>(arguments: &'a [&str], file: &'a Path) -> Work<'a> {
    Box::new(move || assert!(start(arguments, file).wait().is_ok_and(|status| status.success())))
}

fn csv_crate(file: &Path) -> Work<'_> {
    Box::new(move || {
        let mut reader = csv::Reader::from_path(file).expect("it was just written");
        let mut record = csv::ByteRecord::new();
        while reader.read_byte_record(&mut record).expect("it is well formed") {
            black_box(&record);
        }
    })
}

/// The most resident memory that Linux reports while it runs. `None` on other systems.
fn peak_megabytes(mut child: Child) -> Option<f64> {
    let mut peak = None;
    while child.try_wait().is_ok_and(|status| status.is_none()) {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<f64>().ok()
        });
        peak = kilobytes.or(peak);
        std::thread::sleep(Duration::from_millis(1));
    }
    peak.map(|kilobytes| kilobytes / 1024.0)
}

pub fn run() {
    let folder = tempfile::tempdir().expect("a folder for the captures");
    let [million, tenth, replay] =
        ["million.csv", "tenth.csv", "ten.replay"].map(|name| folder.path().join(name));
    write_capture(&million, 1_000_000).expect("room for a capture");
    write_capture(&tenth, 100_000).expect("room for a capture");
    let diagnose = ["diagnose", "--tick-rate", "60"];
    let [read, ours, smaller] =
        race(5, 1, [csv_crate(&million), hopstep(&diagnose, &million), hopstep(&diagnose, &tenth)]);
    println!("{:<34} {read:>9.4} ms", "The csv crate, a million rows");
    row("Diagnosing them", ours, ours / read, "times that", at_most(3.0));
    row("  against a tenth of the rows", ours, ours / smaller, "times those", at_most(12.0));
    if let Some(megabytes) = peak_megabytes(start(&diagnose, &million)) {
        row("  its memory", ours, megabytes, "MB", at_most(200.0));
    }

    fs::write(&replay, "100,R\n20,R,J\n100,L\n20,L,J\n".repeat(150)).expect("room for a replay");
    let [measured] = race(2, 1, [hopstep(&["measure", "--replay"], &replay)]);
    row("Measuring ten minutes of play", measured, 600_000.0 / measured, "times real time", None);
}
