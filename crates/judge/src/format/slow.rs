//! The recipes on which a program has been slow, from which a search tries to reach its time limit.

use super::generate::Recipe;
use std::time::Duration;

/// A run stands out if it takes this many times as long as its bytes explain, and `STANDS_OUT_BY`
/// longer.
const STANDS_OUT_FACTOR: f64 = 4.0;
const STANDS_OUT_BY: Duration = Duration::from_millis(4);
/// A run counts as near the time limit once it takes the limit divided by this.
const NEAR_THE_LIMIT: u32 = 8;

/// A recipe that is worth following up.
pub(super) enum SlowRecipe {
    /// Its input was not large, and yet took long. With its counts at their bounds it may time out.
    SlowForItsSize(Recipe),
    /// It has come nearest to the time limit, so a variant of it may pass that.
    NearTheLimit(Recipe),
}

/// What the program's times have shown so far.
pub(super) struct SlowRecipes {
    time_limit: Duration,
    /// The total time on the largest inputs. With `usual_bytes`, it tells what a byte usually
    /// costs.
    usual_time: Duration,
    usual_bytes: usize,
    slowest: Option<(Duration, Recipe)>,
    /// The recipe that was slowest for its size, after its seconds for each byte.
    slowest_for_its_size: Option<(f64, Recipe)>,
}

impl SlowRecipes {
    pub fn new(time_limit: Duration) -> SlowRecipes {
        SlowRecipes {
            time_limit,
            usual_time: Duration::ZERO,
            usual_bytes: 0,
            slowest: None,
            slowest_for_its_size: None,
        }
    }

    /// Records the time that the program took on a recipe's input, less that of its own start.
    pub fn note(&mut self, recipe: &Recipe, bytes: usize, time: Duration, is_at_the_bounds: bool) {
        if self.slowest.as_ref().is_none_or(|(longest, _)| time > *longest) {
            self.slowest = Some((time, recipe.clone()));
        }
        if is_at_the_bounds {
            self.usual_time += time;
            self.usual_bytes += bytes;
            return;
        }
        let for_each_byte = time.saturating_sub(STANDS_OUT_BY).as_secs_f64() / (bytes + 1) as f64;
        let usual = self.usual_time.as_secs_f64() / (self.usual_bytes + 1) as f64;
        let to_beat = self
            .slowest_for_its_size
            .as_ref()
            .map_or(STANDS_OUT_FACTOR * usual, |(slowest, _)| *slowest);
        if for_each_byte > to_beat {
            self.slowest_for_its_size = Some((for_each_byte, recipe.clone()));
        }
    }

    pub fn next_to_try(&mut self) -> Option<SlowRecipe> {
        if let Some((_, recipe)) = self.slowest_for_its_size.take() {
            return Some(SlowRecipe::SlowForItsSize(recipe));
        }
        let (time, recipe) = self.slowest.as_ref()?;
        (*time > self.time_limit / NEAR_THE_LIMIT).then(|| SlowRecipe::NearTheLimit(recipe.clone()))
    }
}
