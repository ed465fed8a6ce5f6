//! Queens on a board of any size, given how many stand on each line. It is an exact cover.

use octoray_grid::{Size, Square};
use octoray_jobs::Cancel;
use rand::Rng;

use super::sink::Stop;

/// With fewer queens left, the search is quick enough to need no guidance.
const GUIDED_QUEENS: usize = 14;
/// The rounds of scaling before the first queen, and before each later one.
const FIRST_ROUNDS: usize = 40;
const LATER_ROUNDS: usize = 2;
/// By up to this share a site's weight is changed at random.
const NOISE: f32 = 0.2;
const NODES_PER_CHECK: u64 = 64;

/// The numbers of a square's column, row, rising diagonal and falling diagonal.
type Site = [u16; 4];

/// How many more queens each line must get.
pub(super) struct Quota {
    size: Size,
    demands: Vec<u8>,
    queens: usize,
    /// Whether each line, and each queen, also stands for its image under a half turn.
    is_folded: bool,
}

/// The `x`, the `y`, the `x - y` and the `x + y` of the central square.
pub(super) fn central_lines(size: Size) -> [i32; 4] {
    let [x, y] = [size.width / 2, size.height / 2].map(u32::cast_signed);
    [x, y, x - y, x + y]
}

impl Quota {
    /// `lines` has, for each queen in any order, the `x`, the `y`, the `x - y` and the `x + y`.
    pub(super) fn new(size: Size, lines: &[Vec<i32>; 4]) -> Self {
        Self::of(size, lines, false)
    }

    /// For pairs of queens on a board with a central square, whose lines are at these `distances`
    /// from the central ones. A set that meets it has one queen of each pair.
    pub(super) fn folded(size: Size, distances: &[Vec<i32>; 4]) -> Self {
        let mut lines = distances.clone();
        for (family, centre) in lines.iter_mut().zip(central_lines(size)) {
            family.iter_mut().for_each(|distance| *distance += centre);
        }
        Self::of(size, &lines, true)
    }

    fn of(size: Size, lines: &[Vec<i32>; 4], is_folded: bool) -> Self {
        let demands = vec![0; 3 * (size.width + size.height) as usize];
        let mut quota = Self { size, demands, queens: lines[0].len(), is_folded };
        for (family, values) in lines.iter().enumerate() {
            for &value in values {
                let line = quota.line(family, value);
                quota.demands[usize::from(line)] += 1;
            }
        }
        quota
    }

    /// Offers every set that meets the quota.
    pub(super) fn fill_every_way(
        self,
        cancel: &Cancel,
        offer: &mut dyn FnMut(&[Square]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        Filler::new(self, cancel, u64::MAX, None, offer).run()
    }

    /// A set that meets the quota, if a search of so many `nodes` comes upon one.
    ///
    /// It tries first the sites that most solutions are likely to use. Their shares are estimated by
    /// scaling a weight for each line until every line's sites add up to its demand (Sinkhorn).
    pub(super) fn fill_by_guess(
        self,
        nodes: u64,
        random: &mut impl Rng,
        cancel: &Cancel,
    ) -> Option<Vec<Square>> {
        let mut found = None;
        let mut keep = |set: &[Square]| {
            found = Some(set.to_vec());
            Err(Stop::Satisfied)
        };
        let mut noise = || 1.0 + NOISE * random.random::<f32>();
        let _ = Filler::new(self, cancel, nodes, Some(&mut noise), &mut keep).run();
        found
    }

    fn line(&self, family: usize, value: i32) -> u16 {
        let [width, height] = [self.size.width, self.size.height].map(u32::cast_signed);
        let centre = central_lines(self.size)[family];
        let value = if self.is_folded { centre - (value - centre).abs() } else { value };
        ([0, width, width + 2 * height, 2 * (width + height)][family] + value) as u16
    }

    fn site(&self, Square { x, y }: Square) -> Site {
        let (x, y) = (x.cast_signed(), y.cast_signed());
        let values = [x, y, x - y, x + y];
        [0, 1, 2, 3].map(|family| self.line(family, values[family]))
    }

    /// A folded column and row meet in two pairs of squares, which the diagonals tell apart.
    fn square(&self, site: Site) -> Square {
        let (x, y) = (site[0].into(), u32::from(site[1]) - self.size.width);
        let is_flipped = self.is_folded && self.site(Square::new(x, y)) != site;
        Square::new(x, if is_flipped { self.size.height - 1 - y } else { y })
    }

    fn is_open(&self, site: &Site) -> bool {
        site.iter().all(|&line| self.demands[usize::from(line)] > 0)
    }
}

struct Filler<'a, 'b> {
    quota: Quota,
    cancel: &'a Cancel,
    nodes_left: u64,
    noise: Option<&'a mut dyn FnMut() -> f32>,
    offer: &'a mut (dyn FnMut(&[Square]) -> Result<(), Stop> + 'b),
    placed: Vec<Square>,
    /// How many open sites each line has.
    counts: Vec<u16>,
}

impl<'a, 'b> Filler<'a, 'b> {
    fn new(
        quota: Quota,
        cancel: &'a Cancel,
        nodes_left: u64,
        noise: Option<&'a mut dyn FnMut() -> f32>,
        offer: &'a mut (dyn FnMut(&[Square]) -> Result<(), Stop> + 'b),
    ) -> Self {
        let counts = vec![0; quota.demands.len()];
        Self { quota, cancel, nodes_left, noise, offer, placed: Vec::new(), counts }
    }

    fn run(mut self) -> Result<(), Stop> {
        let Quota { size, is_folded, .. } = self.quota;
        let squares = size.squares().take(if is_folded { size.area() / 2 } else { size.area() });
        let sites =
            squares.map(|it| self.quota.site(it)).filter(|it| self.quota.is_open(it)).collect();
        self.fill(sites, &vec![1.0; self.counts.len()])
    }

    fn fill(&mut self, mut sites: Vec<Site>, weights: &[f32]) -> Result<(), Stop> {
        let left = self.quota.queens - self.placed.len();
        if left == 0 {
            return (self.offer)(&self.placed);
        }
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(Stop::Cancelled)?;
        if self.nodes_left.is_multiple_of(NODES_PER_CHECK) {
            self.cancel.check().map_err(|_| Stop::Cancelled)?;
        }
        let Some(line) = self.tightest_line(&sites, left) else { return Ok(()) };
        let scaled =
            (self.noise.is_some() && left > GUIDED_QUEENS).then(|| self.scaled(&sites, weights));
        let weights = scaled.as_deref().unwrap_or(weights);
        let mut choices: Vec<_> =
            sites.iter().filter(|site| site.contains(&line)).map(|&site| (0.0, site)).collect();
        if let Some(noise) = &mut self.noise {
            choices.iter_mut().for_each(|(share, site)| *share = weight(site, weights) * noise());
            choices.sort_by(|a, b| b.0.total_cmp(&a.0));
        }
        for (_, site) in choices {
            // A line may take several queens, so a site that has been tried must not come back.
            sites.retain(|&other| other != site);
            site.iter().for_each(|&line| self.quota.demands[usize::from(line)] -= 1);
            self.placed.push(self.quota.square(site));
            let open = sites.iter().copied().filter(|it| self.quota.is_open(it)).collect();
            self.fill(open, weights)?;
            self.placed.pop();
            site.iter().for_each(|&line| self.quota.demands[usize::from(line)] += 1);
        }
        Ok(())
    }

    /// The line with the fewest sites to spare, unless one has too few.
    fn tightest_line(&mut self, sites: &[Site], left: usize) -> Option<u16> {
        let (counts, demands, lines) =
            (&mut self.counts, &self.quota.demands, sites.as_flattened());
        lines.iter().for_each(|&line| counts[usize::from(line)] = 0);
        let mut met = 0;
        for line in lines.iter().map(|&line| usize::from(line)) {
            counts[line] += 1;
            met += usize::from(counts[line] <= demands[line].into());
        }
        let spare =
            |line: &u16| counts[usize::from(*line)] - u16::from(demands[usize::from(*line)]);
        (met == 4 * left).then(|| lines.iter().copied().min_by_key(spare))?
    }

    fn scaled(&self, sites: &[Site], weights: &[f32]) -> Vec<f32> {
        let mut weights = weights.to_vec();
        for _ in 0..if self.placed.is_empty() { FIRST_ROUNDS } else { LATER_ROUNDS } {
            let mut sums = vec![0.0; weights.len()];
            for site in sites {
                let share = weight(site, &weights);
                site.iter().for_each(|&line| sums[usize::from(line)] += share);
            }
            for ((weight, sum), &demand) in weights.iter_mut().zip(sums).zip(&self.quota.demands) {
                if demand > 0 {
                    // Four lines through each site are scaled at once, so a full step would overshoot.
                    let root = (f32::from(demand) / sum).sqrt().sqrt();
                    *weight *= root * root.sqrt();
                }
            }
        }
        weights
    }
}

fn weight(site: &Site, weights: &[f32]) -> f32 {
    site.iter().map(|&line| weights[usize::from(line)]).product()
}
