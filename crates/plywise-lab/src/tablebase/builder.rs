//! Solves one material after another into a folder.

use std::fs;
use std::path::Path;

use derive_setters::Setters;
use plywise::game::{Indexed, Kind};
use rayon::ThreadPoolBuilder;
use tempfile::TempDir;

use super::cell::Cell;
use super::file::{self, Fault, TableFile};
use super::retrograde::Analysis;
use super::{Census, MAX_PIECES, Tablebase, label_of, materials, open_table, path_of};
use crate::{Draft, Error};

/// Builds the tables of every ending up to a number of pieces, or of some that are named.
///
/// Each material's file is written whole as soon as it is solved. A later build into the same
/// folder keeps the files that are sound, so it resumes, extends or mends an earlier one.
#[derive(Clone, Debug, Setters)]
pub struct Builder {
    #[setters(skip)]
    scope: Scope,
    /// The number of threads; 0 is one for each core.
    threads: usize,
    /// Refuses to start if one material would take more than this to solve, at 4 bytes an index.
    memory_bytes: usize,
}

#[derive(Clone, Debug)]
enum Scope {
    Pieces(u32),
    Endings(Vec<String>),
}

/// How far a build has got.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The material that is being solved.
    pub material: &'a str,
    /// About how many indices are solved.
    pub done: u64,
    /// The indices of all the tables that the folder lacked.
    pub total: u64,
}

impl Builder {
    /// For endings of up to `pieces` pieces, on all cores, in up to 2 GiB.
    pub fn new(pieces: u32) -> Builder {
        Builder { scope: Scope::Pieces(pieces), threads: 0, memory_bytes: 2 << 30 }
    }

    /// The same for these endings, named as their materials display, and those that they
    /// [lead to](Indexed::leads_to).
    pub fn endings(names: impl IntoIterator<Item = impl Into<String>>) -> Builder {
        let names = names.into_iter().map(Into::into).collect();
        Builder { scope: Scope::Endings(names), ..Builder::new(0) }
    }

    /// Builds what `folder` lacks, and returns a census for each number of pieces. `game` is any
    /// position.
    pub fn build<G: Indexed + Sync>(
        &self,
        game: &G,
        folder: &Path,
        progress: impl Fn(Progress<'_>) + Sync,
    ) -> Result<Vec<Census>, Error> {
        let wanted = self.wanted(game)?;
        fs::create_dir_all(folder).map_err(|error| Error::write(folder, error))?;
        let pool = ThreadPoolBuilder::new().num_threads(self.threads).build();
        let pool =
            pool.map_err(|error| Error::Refused(format!("cannot start threads: {error}")))?;

        let (mut jobs, mut total) = (Vec::new(), 0);
        for (pieces, material) in wanted {
            let table = existing_table(game, material, folder)?;
            total += if table.is_none() { game.indices(material) } else { 0 };
            jobs.push((pieces, material, table));
        }
        let (mut tables, mut censuses, mut done) = (Tablebase::empty(), Vec::<Census>::new(), 0);
        for (pieces, material, table) in jobs {
            let table = match table {
                Some(table) => table,
                None => {
                    let name = &material.to_string();
                    let report =
                        |part| progress(Progress { material: name, done: done + part, total });
                    let table = pool.install(|| solve(game, material, &tables, folder, &report))?;
                    report(game.indices(material));
                    done += game.indices(material);
                    table
                }
            };
            match censuses.last_mut().filter(|census| census.pieces == pieces) {
                Some(census) => *census = census.merged(table.census),
                None => censuses.push(Census { pieces, ..table.census }),
            }
            tables.add(pieces, material, table);
        }
        Ok(censuses)
    }

    /// The tables of this very position in a temporary folder, if they are solved in a second or two.
    pub fn scratch<G: Indexed + Sync>(game: &G) -> Result<Option<TempDir>, Error> {
        const MOST_PIECES: u32 = 6;
        const MOST_INDICES: u64 = 2_000_000;
        if game.pieces() > MOST_PIECES || !game.materials(game.pieces()).contains(&game.material())
        {
            return Ok(None);
        }
        let builder = Builder::endings([game.material().to_string()]).memory_bytes(usize::MAX);
        let indices = builder.wanted(game)?.into_iter().map(|it| game.indices(it.1));
        if indices.fold(0, u64::saturating_add) > MOST_INDICES {
            return Ok(None);
        }
        let folder = TempDir::new().map_err(|error| Error::write(&std::env::temp_dir(), error))?;
        builder.build(game, folder.path(), |_| {})?;
        Ok(Some(folder))
    }

    fn wanted<G: Indexed>(&self, game: &G) -> Result<Materials<G>, Error> {
        if game.kind() != Kind::new() {
            return Err(Error::Refused(
                "tables are for zero-sum games of two players with no chance".into(),
            ));
        }
        let wanted = match &self.scope {
            Scope::Pieces(pieces) => up_to(game, *pieces)?,
            Scope::Endings(names) => needed_for(game, names)?,
        };
        for &(pieces, material) in &wanted {
            let bytes = game.indices(material).saturating_mul(size_of::<Cell>() as u64);
            if bytes > self.memory_bytes as u64 {
                return Err(Error::Refused(format!(
                    "the ending {material} of {pieces} pieces takes {} MB of memory to solve, and \
                     {} MB is allowed; ask for fewer pieces, or allow more",
                    bytes.div_ceil(1 << 20),
                    self.memory_bytes >> 20
                )));
            }
        }
        Ok(wanted)
    }
}

/// Each with its number of pieces, in the order of solving.
type Materials<G> = Vec<(u32, <G as Indexed>::Material)>;

fn up_to<G: Indexed>(game: &G, pieces: u32) -> Result<Materials<G>, Error> {
    if pieces <= MAX_PIECES && !game.materials(pieces).is_empty() {
        return Ok(materials(game, pieces).collect());
    }
    let mut counts = (0..=MAX_PIECES).filter(|&count| !game.materials(count).is_empty());
    let (name, fewest) = (game.table_name(), counts.next().unwrap_or(0));
    let most = counts.next_back().unwrap_or(fewest);
    Err(Error::Refused(format!("{name} has tables for {fewest} to {most} pieces, not {pieces}")))
}

fn needed_for<G: Indexed>(game: &G, names: &[String]) -> Result<Materials<G>, Error> {
    let all: Materials<G> = materials(game, MAX_PIECES).collect();
    let place = |name: &String| {
        all.iter().position(|it| it.1.to_string().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let example = all.get(all.len() / 2).map(|it| format!("; one is named {}", it.1));
            let (game, example) = (game.table_name(), example.unwrap_or_default());
            Error::Refused(format!("{game} has no table for the ending {name:?}{example}"))
        })
    };
    let named = names.iter().map(place).collect::<Result<Vec<_>, _>>()?;
    let is_needed = |&place: &usize| {
        let needs = |&it: &usize| it > place && game.leads_to(all[it].1, all[place].1);
        named.contains(&place) || named.iter().any(needs)
    };
    Ok((0..all.len()).filter(is_needed).map(|place| all[place]).collect())
}

/// None if the table is still to be built. A file that is something else is never replaced.
fn existing_table<G: Indexed>(
    game: &G,
    material: G::Material,
    folder: &Path,
) -> Result<Option<TableFile>, Error> {
    let path = path_of(game, material, folder);
    match path.exists().then(|| TableFile::open(&path, &label_of(game, material))) {
        Some(Ok(table)) => Ok(Some(table)),
        None | Some(Err(Fault::Damaged)) => Ok(None),
        Some(Err(fault)) => Err(Error::unusable(&path, fault)),
    }
}

fn solve<G: Indexed + Sync>(
    game: &G,
    material: G::Material,
    earlier: &Tablebase<G>,
    folder: &Path,
    report: &(dyn Fn(u64) + Sync),
) -> Result<TableFile, Error> {
    let path = path_of(game, material, folder);
    let mut draft = Draft::of(&path)?;
    let (census, blocks) = Analysis::new(game, material, earlier)?.run(report)?;
    draft.save(|out| file::write(out, &label_of(game, material), census, &blocks))?;
    draft.require_in_place()?;
    open_table(game, material, &path)
}
