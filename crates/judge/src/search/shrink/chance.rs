//! Steps for when no one change helps, but a smaller input with other values may still fail, as it
//! is with a greedy rule that is wrong. They are seeded, so they always propose the same.

use super::items::{drop_items, Mend, MENDS};
use super::values::{by_field, respell, texts};
use super::Pass;
use crate::base::random::Rng;
use crate::base::text::fingerprint;
use crate::search::format::{Format, Input, Place};

/// Cuts every count to a few and draws all the values anew. These proposals hardly depend on the
/// current input, so each is run only once.
pub fn tiny(pass: &mut Pass) {
    let (format, current, bytes) = (pass.format, pass.input, pass.text.len());
    for turn in (0..72).filter(|_| bytes < 5000) {
        pass.offer(|| {
            let mut input = Input(vec![current.0.last()?.clone()]);
            let (mut rng, most) = (Rng::new(turn), [3, 5, 9][turn as usize % 3]);
            for slot in format.dimensions() {
                let count = usize::try_from(input.value(0, slot)?).ok()?;
                let gone = count.min(rng.within(2..=3 + turn as usize / 36))..count;
                drop_items(format, &mut input, (0, slot), &[gone], Mend::Contract)?;
            }
            redraw(format, &mut input, 100, &mut rng, |rng, others, _| {
                let sign = if others.iter().any(|&it| it < 0) { rng.pick(&[-1, 1]) } else { 1 };
                sign * rng.within(1..=most) as i128
            })?;
            Some(format.layout.render(&input)).filter(|new| 5 * new.len() < 4 * bytes)
        });
    }
}

/// Drops an item or two, and changes some values to ones that are small or already there.
pub fn shaken(pass: &mut Pass) {
    let (format, current, text) = (pass.format, pass.input, pass.text);
    let dimensions = format.dimensions();
    for turn in (0..200).filter(|_| text.len() < 600 && !current.0.is_empty()) {
        pass.offer(|| {
            let (mut rng, mut input) = (Rng::new(fingerprint((text, turn))), current.clone());
            let test = rng.below(input.0.len());
            for _ in 0..rng.within(usize::from(turn % 4 > 0)..=2).min(2 * dimensions.len()) {
                let slot = rng.pick(&dimensions);
                let item = rng.below(usize::try_from(input.value(test, slot)?).ok()?);
                let (gone, mend) = (item..item + 1, rng.pick(&MENDS));
                if input.value(test, slot)? > 1 {
                    drop_items(format, &mut input, (test, slot), &[gone], mend)?;
                }
            }
            let (chance, style) = (rng.pick(&[15, 40, 100]), rng.below(4));
            redraw(format, &mut input, chance, &mut rng, |rng, others, old| match style {
                0 => others.iter().copied().max().unwrap_or(old),
                1 => rng.pick(others),
                2 => rng.below(10) as i128,
                _ => {
                    rng.below(1 + old.unsigned_abs().min(10_000) as usize / 2) as i128
                        * old.signum()
                }
            })?;
            let (places, _) = texts(format, &input);
            let is_free = |at: &&Place| format.layout.parts[at.part].letters.is_none();
            if let Some(&at) = places.get(rng.below(places.len())).filter(is_free) {
                input[at].to_mut().pop();
            }
            Some(format.layout.render(&input)).filter(|new| new.len() < text.len())
        });
    }
}

/// Changes each index, letter and number by a chance in percent. `new` is given the values of a
/// number's field, and its own.
fn redraw(
    format: &Format,
    input: &mut Input,
    chance: usize,
    rng: &mut Rng,
    new: impl Fn(&mut Rng, &[i128], i128) -> i128,
) -> Option<()> {
    // Indices often have rules to keep, so half of the time they stay.
    let are_indices_kept = rng.percent(50);
    for (field, numbers) in by_field(format, input) {
        let values: Vec<i128> = numbers.iter().map(|it| it.1).collect();
        for (at, old) in numbers {
            let value = match format.indices.get(&field) {
                _ if !rng.percent(chance) => old,
                Some(_) if are_indices_kept => old,
                Some(index) => {
                    index.first
                        + rng.below(input.value(at.test, index.slot)?.clamp(1, 9) as usize) as i128
                }
                None => new(rng, &values, old),
            };
            input[at] = value.to_string().into();
        }
    }
    // A grid's one start and one goal must stay one each.
    let (places, mut letters) = texts(format, input);
    let all: String = places.iter().map(|&at| &*input[at]).collect();
    letters.retain(|&letter| !letter.is_ascii_uppercase() || all.matches(letter).count() > 1);
    let changes = |rng: &mut Rng, old: char| letters.contains(&old) && rng.percent(chance);
    respell(input, &places, |_, old| if changes(rng, old) { rng.pick(&letters) } else { old });
    Some(())
}
