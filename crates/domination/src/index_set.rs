use rand::Rng;

const ABSENT: u32 = u32::MAX;

/// A set of small numbers that can be changed and sampled in constant time.
pub(crate) struct IndexSet {
    items: Vec<u32>,
    places: Vec<u32>,
}

impl IndexSet {
    /// An empty set for the numbers below `limit`.
    pub(crate) fn new(limit: usize) -> Self {
        Self { items: Vec::new(), places: vec![ABSENT; limit] }
    }

    pub(crate) fn items(&self) -> &[u32] {
        &self.items
    }

    pub(crate) fn contains(&self, item: u32) -> bool {
        self.places[item as usize] != ABSENT
    }

    /// Adds an item that is absent.
    pub(crate) fn insert(&mut self, item: u32) {
        self.places[item as usize] = self.items.len() as u32;
        self.items.push(item);
    }

    /// Removes an item that is present.
    pub(crate) fn remove(&mut self, item: u32) {
        let place = std::mem::replace(&mut self.places[item as usize], ABSENT);
        self.items.swap_remove(place as usize);
        if let Some(&moved) = self.items.get(place as usize) {
            self.places[moved as usize] = place;
        }
    }

    /// Puts `item` in or out, and says whether that changed anything.
    pub(crate) fn set(&mut self, item: u32, is_member: bool) -> bool {
        match (self.contains(item), is_member) {
            (false, true) => self.insert(item),
            (true, false) => self.remove(item),
            _ => return false,
        }
        true
    }

    pub(crate) fn random(&self, random: &mut impl Rng) -> u32 {
        self.items[random.random_range(0..self.items.len())]
    }
}
