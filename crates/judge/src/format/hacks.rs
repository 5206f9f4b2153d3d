//! Inputs that are aimed at a standard hash table, as a rival's are on a site with hacks.

use super::analysis::End;
use super::generate::{Fill, HashTable, Recipe, Scale, Shape, Style};
use super::profile::MadeInput;
use super::usage::Format;

impl Format {
    /// The largest input, with keys that collide in a hash table in every list that can hold them.
    /// `None` where no list can.
    pub fn colliding(&self, table: HashTable) -> Option<MadeInput> {
        let description = self.description();
        let mut recipe = Recipe::plain(
            description,
            Scale::LARGEST,
            Style { shape: Shape::Random, ..Style::LARGEST },
        );
        let mut can_collide = false;
        for id in description.ids().filter(|&id| !description.variables[id].is_scalar()) {
            let arrangements = &self.generator.arrangements[id];
            let count = description.widest_range(&description.cell_count(id, End::Most)).most;
            let count = count.clamp(0, 1 << 20) as usize;
            let is_free = description.is_free_number(id)
                && arrangements.sort_order.is_none()
                && arrangements.distinct.is_none();
            let collides = is_free && table.colliding_keys(description.ranges[id], count).is_some();
            recipe.choices[id].fill = if collides { Fill::Colliding(table) } else { Fill::Random };
            can_collide |= collides;
        }
        let mut made = self.generator.make_once(&recipe, &[], 0).filter(|_| can_collide)?;
        made.profile.collides_in = Some(table);
        Some(made)
    }
}
