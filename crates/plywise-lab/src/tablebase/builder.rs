//! Solves one material after another into a folder.

use std::fs;
use std::path::Path;

use plywise::game::{Indexed, Kind};
use rayon::ThreadPoolBuilder;

use super::cell::Cell;
use super::file::{self, Fault, Table};
use super::retrograde::Analysis;
use super::{Census, MAX_PIECES, Tablebase, label_of, materials, open_table, path_of};
use crate::{Draft, Error};

/// Builds the tables of every ending up to a number of pieces.
///
/// Each material's file is written whole as soon as it is solved. A later build into the same
/// folder keeps the files that are sound, so it resumes, extends or mends an earlier one.
#[derive(Clone, Debug)]
pub struct Builder {
    pieces: u32,
    threads: usize,
    memory_bytes: usize,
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
        Builder { pieces, threads: 0, memory_bytes: 2 << 30 }
    }

    /// Sets the number of threads; 0 is one for each core.
    pub fn threads(self, threads: usize) -> Builder {
        Builder { threads, ..self }
    }

    /// Refuses to start if one material would take more than this to solve, at 4 bytes an index.
    pub fn memory_bytes(self, memory_bytes: usize) -> Builder {
        Builder { memory_bytes, ..self }
    }

    /// Builds what `folder` lacks, and returns a census for each number of pieces. `game` is any
    /// position.
    pub fn build<G: Indexed + Sync>(
        &self,
        game: &G,
        folder: &Path,
        progress: impl Fn(Progress<'_>) + Sync,
    ) -> Result<Vec<Census>, Error> {
        self.check(game)?;
        fs::create_dir_all(folder).map_err(|error| Error::write(folder, error))?;
        let pool = ThreadPoolBuilder::new().num_threads(self.threads).build();
        let pool =
            pool.map_err(|error| Error::Refused(format!("cannot start threads: {error}")))?;

        let (mut jobs, mut total) = (Vec::new(), 0);
        for (pieces, material) in materials(game, self.pieces) {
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

    fn check<G: Indexed>(&self, game: &G) -> Result<(), Error> {
        let (name, pieces) = (game.table_name(), self.pieces);
        if game.kind() != Kind::new() {
            return Err(Error::Refused(
                "tables are for zero-sum games of two players with no chance".into(),
            ));
        }
        if pieces > MAX_PIECES || game.materials(pieces).is_empty() {
            let mut counts = (0..=MAX_PIECES).filter(|&count| !game.materials(count).is_empty());
            let fewest = counts.next().unwrap_or(0);
            let most = counts.next_back().unwrap_or(fewest);
            return Err(Error::Refused(format!(
                "{name} has tables for {fewest} to {most} pieces, not {pieces}"
            )));
        }
        for (pieces, material) in materials(game, pieces) {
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
        Ok(())
    }
}

/// None if the table is still to be built. A file that is something else is never replaced.
fn existing_table<G: Indexed>(
    game: &G,
    material: G::Material,
    folder: &Path,
) -> Result<Option<Table>, Error> {
    let path = path_of(game, material, folder);
    match path.exists().then(|| Table::open(&path, &label_of(game, material))) {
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
) -> Result<Table, Error> {
    let path = path_of(game, material, folder);
    let draft = Draft::of(&path)?;
    let (census, blocks) = Analysis::new(game, material, earlier)?.run(report)?;
    draft.save(|out| file::write(out, &label_of(game, material), census, &blocks))?;
    open_table(game, material, &path)
}
