//! Where the weights are, in memory and in packed files: the large tables, and then the small.

use plywise::eval::Afterstates;

use super::tuples::{Tuples, Views, small_entry};

pub(super) const SMALL_TABLE: usize = 1 << 16;

impl Tuples {
    /// Where a table's entry is kept. The low two bits of every tile come first, so that boards
    /// which differ by a move share pages of memory, and often cache lines.
    #[inline(always)]
    pub(super) fn place(self, table: usize, entry: u32) -> u32 {
        let bits = self.shape()[1].ilog2();
        // The last cell is the nearest to the middle, and changes most.
        let turned = (entry << 4 | entry >> (bits - 4)) & ((1 << bits) - 1);
        (table as u32) << bits | swap(turned, 0xccc >> (24 - bits), 10)
    }

    #[inline(always)]
    fn small_place(self, table: usize, entry: u32) -> u32 {
        (self.entries() + table * SMALL_TABLE) as u32 + swap(entry, 0xcc, 6)
    }

    #[inline(always)]
    pub(super) fn fill(self, board: u64, places: &mut [u32]) {
        let views = Views::of(board);
        let (large, small) =
            places[..self.lookups()].as_chunks_mut::<8>().0.split_at_mut(self.shape()[0]);
        self.each_table(
            &views,
            #[inline(always)]
            |table, mut entries| {
                for entry in &mut entries {
                    *entry = self.place(table, *entry);
                }
                large[table] = entries;
            },
        );
        self.each_small_table(
            &views,
            #[inline(always)]
            |table, mut entries| {
                for entry in &mut entries {
                    *entry = self.small_place(table, *entry);
                }
                small[table] = entries;
            },
        );
    }

    /// Calls `visit` with the place of each weight, and of the one whose tiles are `changed` from its own.
    pub(super) fn each_pair_of_places(
        self,
        changed: impl Fn(u64) -> u64,
        mut visit: impl FnMut(usize, usize),
    ) {
        let [tables, entries] = self.shape();
        for entry in 0..entries as u32 {
            let both = [entry, changed(entry.into()) as u32];
            let large = (0..tables).map(|table| both.map(|it| self.place(table, it)));
            let small_tables = if (entry as usize) < SMALL_TABLE { self.small_tables() } else { 0 };
            let small = (0..small_tables).map(|table| both.map(|it| self.small_place(table, it)));
            large.chain(small).for_each(|[one, other]| visit(one as usize, other as usize));
        }
    }

    /// Gives each entry of the large tables the weight that its small table has for the same tiles,
    /// so that play needs only the large ones.
    pub(super) fn spread_small_tables(self, small: &[i16], large: &mut [i16]) {
        const HALF: u32 = 12;
        let tables = large.chunks_mut(self.shape()[1]).zip(small.as_chunks::<SMALL_TABLE>().0);
        for (table, (large, small)) in tables.enumerate() {
            // Each bit of a small place is a bit of the large one, so its halves map separately.
            let mut halves = [[0u16; 1 << HALF]; 2];
            for bit in 0..2 * HALF {
                let (from, to) =
                    (self.place(0, 1 << bit), self.small_place(0, small_entry(table, 1 << bit)));
                let (half, from) = (from.ilog2() / HALF, 1 << (from.ilog2() % HALF));
                let having = halves[half as usize]
                    .iter_mut()
                    .enumerate()
                    .filter(|(index, _)| index & from != 0);
                having.for_each(|(_, place)| *place |= to as u16);
            }
            for (weights, high) in large.chunks_mut(1 << HALF).zip(halves[1]) {
                for index in 0..1 << HALF {
                    weights[index] = small[usize::from(high | halves[0][index])];
                }
            }
        }
    }
}

/// Swaps the bits under `mask` with those `distance` above them.
#[inline(always)]
fn swap(entry: u32, mask: u32, distance: u32) -> u32 {
    let differences = (entry ^ entry >> distance) & mask;
    entry ^ differences ^ differences << distance
}
