//! Makes inputs at the edges of what the validator takes, where generators seldom go: the largest
//! and the smallest sizes, filled in several ways, and with extreme values.

mod bounds;
mod fill;
mod model;
mod page;
mod survey;

use super::format::{Corpus, Format, Tests};
use super::IsValid;
use crate::base::random::Rng;
use crate::base::text::fingerprint;
use bounds::{largest, smallest};
use fill::{Fill, Shape, Style};
use model::{Model, Sizes};
use std::collections::HashSet;
use std::iter::once_with;
use std::sync::Arc;

/// With an empty input where there is nothing to try.
pub struct Grown {
    pub input: String,
    pub story: String,
    pub has_many_tests: bool,
}

const fn style(single: Fill, values: Fill, shape: Shape) -> Style {
    Style { single, values, shape }
}

const STYLES: [Style; 16] = [
    style(Fill::Largest, Fill::Largest, Shape::Path),
    style(Fill::Random, Fill::Random, Shape::Random),
    style(Fill::Smallest, Fill::Rising, Shape::Path),
    style(Fill::Smallest, Fill::Smallest, Shape::Star),
    style(Fill::Largest, Fill::Falling, Shape::Tree),
    style(Fill::Largest, Fill::Largest, Shape::Widest),
    style(Fill::Random, Fill::Shuffled, Shape::Tree),
    style(Fill::Largest, Fill::Smallest, Shape::Path),
    style(Fill::High, Fill::High, Shape::Star),
    style(Fill::Copied, Fill::Copied, Shape::Path),
    style(Fill::Low, Fill::Counting, Shape::Path),
    style(Fill::Smallest, Fill::Largest, Shape::Random),
    style(Fill::Random, Fill::Alternating, Shape::Widest),
    style(Fill::Low, Fill::Low, Shape::Random),
    style(Fill::AnyLength, Fill::Earlier, Shape::Tree),
    style(Fill::AnyLength, Fill::AnyLength, Shape::Path),
];

/// The styles that validators object to least.
const PLAIN_STYLES: [usize; 6] = [10, 9, 3, 1, 0, 14];

/// The cases, the cheap ones first. Nothing is worked out before it is needed. Some may be invalid.
/// With `is_endless`, cases of random sizes and styles follow for ever.
pub fn cases<'a>(
    examples: &'a [String],
    is_valid: IsValid<'a>,
    (seed, jobs): (u64, usize),
    is_endless: bool,
) -> impl Iterator<Item = Grown> + Send + 'a {
    let planned = once_with(move || {
        let examples: Vec<&str> = examples.iter().map(String::as_str).collect();
        let format = Format::learn(&examples, is_valid);
        let corpus = Corpus::new(&format, &examples);
        let model = Arc::new(Model::new(format, corpus, is_valid, jobs));
        let grower = Grower::new(model.clone(), is_valid);

        let (usual, least) = (model.usual_sizes.clone(), grower.least());
        let small = vec![usual, least.clone()];
        let first_small = styled(0..6, small.clone());
        let large = once_with(move || {
            let most = grower.largest();
            let middle =
                Sizes { counts: most.counts.iter().map(|&it| it.min(1000)).collect(), ..most };
            let first = styled(0..4, vec![most.clone()])
                .chain(styled(6..STYLES.len(), small))
                .chain(styled(0..STYLES.len(), vec![middle]));
            // A few styles at every size, before every style at any.
            let later = once_with(move || {
                let (others, mut rng) = (grower.other_extremes(&least, &most), Rng::new(seed));
                let rest =
                    styled(4..STYLES.len(), vec![most.clone()]).chain(styled(2..6, others.clone()));
                let random =
                    std::iter::repeat_with(move || at_random(&mut rng, &least, &most.counts));
                styled(0..2, others).chain(rest).chain(random.take(if is_endless {
                    usize::MAX
                } else {
                    0
                }))
            });
            first.chain(later.flatten())
        });
        let varied = model.varied.clone().into_iter();
        let varied = varied.map(|input| Grown {
            input,
            story: "one value at its bound".into(),
            has_many_tests: false,
        });
        let filled = first_small.chain(large.flatten()).zip(seed % (1 << 32)..).map(
            move |((sizes, style), seed)| Grown {
                input: model.input(&sizes, style, seed).unwrap_or_default(),
                story: model.story(&sizes, style),
                has_many_tests: sizes.tests > model.usual_sizes.tests,
            },
        );
        // A repeat is emptied, not left out, so that an endless stream of them holds nothing up.
        let mut seen = HashSet::new();
        varied.chain(filled).map(move |case| match seen.insert(fingerprint(&case.input)) {
            true => case,
            false => Grown { input: String::new(), ..case },
        })
    });
    planned.flatten()
}

fn styled(styles: std::ops::Range<usize>, all: Vec<Sizes>) -> impl Iterator<Item = (Sizes, Style)> {
    styles.flat_map(move |at| all.clone().into_iter().map(move |sizes| (sizes, STYLES[at])))
}

fn at_random(rng: &mut Rng, least: &Sizes, most: &[i128]) -> (Sizes, Style) {
    let scale = rng.pick(&[3, 6, 12, 30, 100, 400]);
    let is_square = rng.percent(30).then(|| rng.below(scale));
    let counts = least.counts.iter().zip(most).map(|(&least, &most)| {
        (least + is_square.unwrap_or_else(|| rng.below(scale)) as i128).min(most.max(least))
    });
    let counts = counts.collect();
    let [a, b, c] = [(); 3].map(|()| rng.pick(&STYLES));
    (Sizes { counts, tests: least.tests + rng.below(3) }, style(a.single, b.values, c.shape))
}

/// Finds the sizes that the validator takes.
struct Grower<'a> {
    model: Arc<Model<'a>>,
    is_valid: IsValid<'a>,
    /// Styles that give a valid input at the usual sizes.
    witnesses: Vec<Style>,
}

impl<'a> Grower<'a> {
    fn new(model: Arc<Model<'a>>, is_valid: IsValid<'a>) -> Grower<'a> {
        let works = |style: &Style| {
            model.input(&model.usual_sizes, *style, 0).is_some_and(|it| is_valid(&it))
        };
        let witnesses = PLAIN_STYLES.iter().map(|&at| STYLES[at]).filter(works).take(2).collect();
        Grower { model, is_valid, witnesses }
    }

    /// Whether some witness is valid at these sizes, and the bytes that it took to tell.
    fn probe(&self, sizes: &Sizes) -> (bool, usize) {
        let inputs = self.witnesses.iter().filter_map(|style| self.model.input(sizes, *style, 0));
        let mut bytes = 0;
        (inputs.inspect(|input| bytes += input.len()).any(|input| (self.is_valid)(&input)), bytes)
    }

    fn least(&self) -> Sizes {
        let mut sizes = self.model.usual_sizes.clone();
        let count = sizes.counts.len();
        // Twice over, since one count can hold another up.
        for at in (0..count).rev().chain((0..count).rev()) {
            sizes.counts[at] =
                smallest(sizes.counts[at], |new| self.probe(&sizes.with(at, new))).unwrap_or(0);
        }
        sizes
    }

    fn raised(&self, sizes: &Sizes, at: usize) -> Sizes {
        let from = sizes.counts[at];
        sizes.with(at, largest(from, true, |new| self.probe(&sizes.with(at, new))).unwrap_or(from))
    }

    /// All the counts as large as they go together. Then each goes on as far as it can.
    fn largest(&self) -> Sizes {
        let usual = &self.model.usual_sizes;
        let level = |new: i128| Sizes {
            counts: usual.counts.iter().map(|&it| it.max(new)).collect(),
            ..*usual
        };
        let from = usual.counts.iter().copied().min();
        let even = from
            .and_then(|from| largest(from, true, |new| self.probe(&level(new))))
            .map_or(usual.clone(), level);
        (0..usual.counts.len()).fold(even, |sizes, at| self.raised(&sizes, at))
    }

    /// Each count at its largest alone, and the most tests.
    fn other_extremes(&self, least: &Sizes, most: &Sizes) -> Vec<Sizes> {
        let (usual, mut all) = (&self.model.usual_sizes, Vec::new());
        for at in (0..usual.counts.len()).filter(|_| usual.counts.len() > 1) {
            let alone = usual.with(at, most.counts[at]);
            all.push(self.raised(if self.probe(&alone).0 { &alone } else { usual }, at));
        }
        if self.model.format.layout.tests != Tests::One {
            let with = |tests: i128| Sizes { tests: tests as usize, ..least.clone() };
            let count =
                largest(least.tests as i128, true, |tests| self.probe(&with(tests.min(1 << 30))));
            // With no count to bound them, a validator's silence is no promise.
            let is_counted = self.model.format.layout.tests == Tests::Counted;
            all.extend(count.map(|count| with(if is_counted { count } else { count.min(100) })));
            all.push(Sizes { tests: 2, ..most.clone() });
        }
        all
    }
}
