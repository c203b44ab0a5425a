//! `parlour grade`. Every submission here is synthetic.

#![cfg(all(feature = "app", unix))]

mod alike;
mod bad_submissions;
mod builtin;
mod by_hand;
mod copies;
mod layouts;
mod losses;
mod matching;
mod no_room;
mod regrading;
mod released;
mod reports;
#[path = "../support/mod.rs"]
mod support;
mod systems;
mod term;

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use support::{PARLOUR, Run};

const SUITE: &str = "# Two\n```console\nN: <<2>>\n4\n```\n\n\
    # The unseen one\n<!-- parlour: hidden points=3 -->\n```console\nN: <<617>>\n1234\n```\n";

/// A shell script, which needs nothing installed, that doubles a number.
const RIGHT: &str = "#!/bin/sh\nprintf 'N: '\nread n\necho $((n * 2))\n";
/// Squares it instead, and so passes only the first case.
const WRONG: &str = "#!/bin/sh\nprintf 'N: '\nread n\necho $((n * n))\n";

type Row = BTreeMap<String, String>;

/// An instructor's folder, with `suite.md` in it.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Desk(tempfile::tempdir().unwrap());
        desk.put("suite.md", SUITE);
        desk
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(&name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(PARLOUR);
        command
            .current_dir(self.0.path())
            .arg("grade")
            .args(words.split(' '));
        command
    }

    fn run(&self, words: &str) -> Run {
        support::run(&mut self.command(words), b"")
    }

    /// Grades into `out`, and returns what was printed.
    #[track_caller]
    fn said(&self, suite_and_class: &str) -> String {
        let run = self.run(&format!("{suite_and_class} --out out"));
        assert_eq!(run.code, Some(0), "{run:?}");
        run.stdout
    }

    /// Grades into `out`, and returns the gradebook.
    #[track_caller]
    fn grade(&self, suite_and_class: &str) -> Vec<Row> {
        self.said(suite_and_class);
        self.rows()
    }

    fn rows(&self) -> Vec<Row> {
        let mut gradebook = csv::Reader::from_path(self.path("out/grades.csv")).unwrap();
        gradebook.deserialize().map(Result::unwrap).collect()
    }

    /// Each line of the gradebook as `student:score`.
    fn scores(&self) -> Vec<String> {
        columns(&self.rows(), &["student", "score"])
    }
}

/// These columns of each row, joined by colons.
fn columns(rows: &[Row], names: &[&str]) -> Vec<String> {
    let cells = |row: &Row| {
        names
            .iter()
            .map(|name| row[*name].as_str())
            .collect::<Vec<_>>()
            .join(":")
    };
    rows.iter().map(cells).collect()
}

/// The changed marks that a run printed, once it is checked that the report has just the same.
#[track_caller]
fn listed(desk: &Desk, said: &str) -> Vec<String> {
    let (_, rest) = said.split_once("Marks changed: ").unwrap_or_default();
    let lines = rest.lines().skip(1).map_while(|it| it.strip_prefix("  "));
    let lines = Vec::from_iter(lines.map(str::to_owned));

    let report = desk.read("out/index.html").replace("&#x2f;", "/");
    let (_, rest) = report
        .split_once("Marks changed by this run")
        .unwrap_or_default();
    let latest = rest
        .split("<details>")
        .next()
        .unwrap()
        .split("</table>")
        .next();
    let as_printed = |row: &str| {
        let cells = row.replace(" class=\"number\"", "");
        let cells = Vec::from_iter(cells.split("</td>").map(|it| it.trim_start_matches("<td>")));
        format!(
            "{}: from {} to {}: {}",
            cells[0], cells[1], cells[2], cells[3]
        )
    };
    let rows = latest.unwrap().split("<tr><td>").skip(1);
    assert_eq!(Vec::from_iter(rows.map(as_printed)), lines);
    lines
}

/// A zip of these files. A name that ends in `@` is a link, and one that ends in `/` a folder.
fn zip(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default().compression_level(Some(1));
    for (name, contents) in files {
        let (name, contents) = (name.as_ref(), contents.as_ref());
        if let Some(link) = name.strip_suffix('@') {
            zip.add_symlink(link, str::from_utf8(contents).unwrap(), options)
                .unwrap();
        } else {
            zip.start_file(name, options).unwrap();
            zip.write_all(contents).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

/// The same as a tar, as `tar -c .` names them.
fn tar(files: &[(&str, &str)]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, contents) in files {
        let mut header = tar::Header::new_gnu();
        let (name, data) = match name.strip_suffix('@') {
            Some(link) => {
                header.set_entry_type(tar::EntryType::Symlink);
                header.set_link_name(contents).unwrap();
                (format!("./{link}"), "")
            }
            None => (format!("./{name}"), *contents),
        };
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_size(data.len() as u64);
        header.set_cksum();
        tar.append(&header, data.as_bytes()).unwrap();
    }
    tar.into_inner().unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}
