//! The page as a folder of files, with this program compiled to WebAssembly in place of the server.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use clap::Args;
use plywise_app::{api, catalogue};
use plywise_games::embedded;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::failure::{Failure, Result, bail, ensure};
use crate::files;
use crate::output::{printable, say};
use crate::serve::page_files;

const TARGET: &str = "wasm32-unknown-unknown";
const SIMD: &str = "-Ctarget-feature=+simd128";
/// Enough for the longest lines, even unoptimised. A browser gives it memory only as it is used.
const STACK: &str = "-Clink-arg=-zstack-size=33554432";
/// `backend.js` takes the place of the server's.
const OWN_FILES: [(&str, &str); 2] = [
    ("backend.js", include_str!("../serve/site/backend.js")),
    ("worker.js", include_str!("../serve/site/worker.js")),
];
/// What wasm-bindgen makes. The first is written first, and marks a folder that may be written over.
const BOUND: [&str; 4] = ["trees_bg.wasm", "trees.js", "games_bg.wasm", "games.js"];

#[derive(Args)]
#[command(after_help = "Run it in the Cargo project of this program. It needs Rust's target \
    wasm32-unknown-unknown, and wasm-bindgen.\n\nExamples:\n  plywise site --output site")]
pub(crate) struct Arguments {
    /// The folder, which is new, empty or an earlier site
    #[arg(long, value_name = "FOLDER")]
    output: PathBuf,
    /// Compile without optimising, which is quick, and gives a site that is large and slow
    #[arg(long)]
    debug: bool,
}

pub(crate) fn run(args: &Arguments, json: bool) -> Result {
    let (folder, name) = (&args.output, args.output.display());
    let is_used = fs::read_dir(folder).map_or(folder.exists(), |mut files| files.next().is_some());
    let is_free = !is_used || folder.join(BOUND[0]).exists();
    ensure!(is_free, "--output {name}: that is neither an empty folder nor a site");
    let (package, program) = own_package()?;
    require_bindgen()?;
    let texts = page_files().chain(OWN_FILES).map(|(name, text)| (name.into(), text.into()));
    let mut contents: BTreeMap<String, Vec<u8>> = texts.collect();
    contents.extend(embedded::FILES.iter().map(|file| (file.name(), file.bytes().to_vec())));
    // The page needs the list at once, long before it needs any game.
    contents.insert("games.json".into(), api::games(catalogue::games(), &[])?.to_string().into());
    let unwritten = |error| Failure::Input(format!("cannot write to {name}: {error}"));
    fs::create_dir_all(folder).map_err(unwritten)?;
    let names = BOUND.into_iter().chain(contents.keys().map(String::as_str));
    let drafts = files::drafts(&Vec::from_iter(names.map(|name| folder.join(name))))?;

    let games = compile(args, &["--package", &package, "--bin", &program])?;
    let trees =
        compile(args, &["--package", env!("CARGO_PKG_NAME"), "--lib", "--crate-type", "cdylib"])?;

    let scratch = tempfile::tempdir()?;
    bind(&games, "games", scratch.path())?;
    bind(&trees, "trees", scratch.path())?;
    let bound = BOUND.iter().map(|name| fs::read(scratch.path().join(name)));
    let all = bound.chain(contents.into_values().map(Ok)).collect::<Result<Vec<_>, _>>()?;
    files::write_all(&drafts, all)?;
    match json {
        true => say(json!({ "output": name.to_string() })),
        false => {
            say(format_args!("Wrote {}. Copy it to any host of static files.", printable(name)))
        }
    }
}

/// What a tool prints. Its messages go straight to the terminal.
fn output_of(command: &mut Command, advice: &str) -> Result<String> {
    let tool = command.get_program().to_string_lossy().into_owned();
    let cause = match command.stdin(Stdio::null()).stderr(Stdio::inherit()).output() {
        Ok(output) if output.status.success() => {
            return Ok(String::from_utf8_lossy(&output.stdout).into());
        }
        Ok(_) => "failed".into(),
        Err(error) if error.kind() == ErrorKind::NotFound => "is not installed".into(),
        Err(error) => format!("cannot be run ({error})"),
    };
    Err(Failure::Other(format!("{tool} {cause}; {advice}")))
}

/// The package in the current folder that builds this program, and the program's name.
fn own_package() -> Result<(String, String)> {
    const ADVICE: &str =
        "site compiles the program anew, so run it in the program's own Cargo project";
    let program =
        env::current_exe()?.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let metadata = ["metadata", "--no-deps", "--format-version", "1"];
    let text = output_of(Command::new("cargo").args(metadata), ADVICE)?;
    let project: Value = serde_json::from_str(&text).unwrap_or_default();
    let builds_it = |package: &&Value| {
        let mut targets = package["targets"].as_array().into_iter().flatten();
        targets.any(|it| it["name"] == *program && it["kind"][0] == "bin")
    };
    match project["packages"].as_array().into_iter().flatten().find(builds_it) {
        Some(package) => Ok((package["name"].as_str().unwrap_or_default().into(), program)),
        None => bail!("no package here builds {program:?}; {ADVICE}"),
    }
}

/// The tool must be of the library's own version, which is best found out before compiling.
fn require_bindgen() -> Result {
    let pkgid = ["pkgid", "wasm-bindgen"];
    let id = output_of(Command::new("cargo").args(pkgid), "build the project first")?;
    let version = id.trim().rsplit('@').next().unwrap_or_default();
    let advice = format!("install it with: cargo install wasm-bindgen-cli --version {version}");
    match output_of(Command::new("wasm-bindgen").arg("--version"), &advice)? {
        found if found.split_whitespace().any(|word| word == version) => Ok(()),
        found => {
            Err(Failure::Other(format!("{} is not version {version}; {advice}", found.trim())))
        }
    }
}

/// Returns the module's file.
fn compile(args: &Arguments, what: &[&str]) -> Result<PathBuf> {
    let flags = env::var("RUSTFLAGS").unwrap_or_default().replace(SIMD, "");
    let mut cargo = Command::new("cargo");
    cargo.env("RUSTFLAGS", format!("{flags} {SIMD}")).arg("rustc").args(what);
    cargo.args(["--target", TARGET, "--message-format", "json-render-diagnostics"]);
    cargo.args(["--profile", if args.debug { "dev" } else { "release" }]);
    cargo.args(["--", STACK, "-Cstrip=debuginfo"]);
    let messages =
        output_of(&mut cargo, &format!("if it lacks the target, run: rustup target add {TARGET}"))?;
    let module = |line: &str| {
        let message: Value = serde_json::from_str(line).ok()?;
        let files = Vec::<PathBuf>::deserialize(&message["filenames"]).ok()?;
        files.into_iter().find(|it| files::has_ending(it, &["wasm"]))
    };
    let module = messages.lines().rev().find_map(module);
    module.ok_or_else(|| Failure::Other("cargo built no module".into()))
}

/// Writes `NAME_bg.wasm`, and `NAME.js` to load it.
fn bind(module: &Path, name: &str, folder: &Path) -> Result {
    let mut bindgen = Command::new("wasm-bindgen");
    bindgen.args(["--target", "web", "--out-name", name]);
    bindgen.args(["--no-typescript", "--no-demangle", "--remove-name-section"]);
    output_of(bindgen.arg("--out-dir").arg(folder).arg(module), "the site is not written").map(drop)
}
