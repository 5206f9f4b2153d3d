//! From the link of a problem's page to the names that it is stored under.

use crate::base::link::Link;
use crate::problem::Site;
use crate::run::system::is_device_name;

/// The longest number of a problem. With the longest site's name and a suffix, an id still fits a
/// crate's name.
const LONGEST_NUMBER: usize = 40;
const LONGEST_SITE: usize = 16;

/// Parts of a host's name that stand between a site's own name and its country, as in `x.ac.jp`.
const KINDS_OF_HOST: [&str; 8] = ["ac", "co", "com", "edu", "gov", "net", "or", "org"];
/// Words of a link that tell no problem from another.
const FILLERS: [&str; 12] = [
    "problem",
    "problems",
    "problemset",
    "task",
    "tasks",
    "contest",
    "contests",
    "index",
    "php",
    "aspx",
    "jsp",
    "html",
];
/// Keys of a query that choose only the language of a page.
const LANGUAGE_KEYS: [&str; 2] = ["lang", "locale"];

/// A problem's site and number. Both hold only `a-z`, `0-9`, `_` and `-`, and the site no `-`.
pub struct Address {
    pub site: String,
    pub number: String,
    /// Whether the number is the site's own, which no other problem has.
    pub is_official: bool,
}

impl Address {
    /// The address of a problem, from its link. The title serves where the link tells nothing.
    pub fn of(link: Option<&Link>, title: &str) -> Address {
        let known = link.and_then(Site::of_link);
        let official = known.zip(link).and_then(|(site, link)| (site.number_in)(&link.path, title));
        let guesses = [official.clone(), link.map(telling_words), Some(title.into())];
        let number =
            guesses.iter().flatten().map(|text| plain(text)).find(|number| !number.is_empty());
        let mut number = number.unwrap_or("problem".into());
        if is_device_name(&number) {
            number.push('_');
        }
        Address {
            site: match known {
                Some(site) => site.prefixes[0].into(),
                None => link.and_then(name_of_host).unwrap_or("other".into()),
            },
            is_official: official.is_some_and(|official| official.eq_ignore_ascii_case(&number)),
            number,
        }
    }
}

/// A site's name, from its host. Returns `None` if that would not do for an id, or would be taken
/// for a known site's.
fn name_of_host(link: &Link) -> Option<String> {
    let own = link.host.rsplit('.').skip(1).find(|name| !KINDS_OF_HOST.contains(name))?;
    let name: String = own.chars().filter(char::is_ascii_alphanumeric).take(LONGEST_SITE).collect();
    let starts_well = name.starts_with(|first: char| first.is_ascii_lowercase());
    (starts_well && Site::of_id(&name).is_none() && !is_device_name(&name)).then_some(name)
}

fn telling_words(link: &Link) -> String {
    let mut words: Vec<&str> = link.path.iter().flat_map(|name| name.split('.')).collect();
    for pair in link.query.split('&') {
        match pair.split_once('=') {
            Some((key, _)) if LANGUAGE_KEYS.contains(&key) => {}
            Some((_, value)) => words.push(value),
            None => words.extend(pair.split('/')),
        }
    }
    words.retain(|word| !FILLERS.contains(word));
    words.join("-")
}

/// The plain words of a text, joined by `-`. Of too many it keeps the last, which tell the most.
fn plain(text: &str) -> String {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let joined = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    let end = &joined[joined.len().saturating_sub(LONGEST_NUMBER)..];
    end.trim_start_matches('-').to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_gives_a_site_and_a_number() {
        for (link, expected) in [
            ("https://www.acmicpc.net/problem/1008", "boj/1008"),
            ("https://www.acmicpc.net/contest/problem/12/3", "boj/12-3"),
            ("https://atcoder.jp/contests/abc367/tasks/abc367_d?lang=en", "atcoder/abc367_d"),
            ("https://codeforces.com/contest/1843/problem/F1?locale=en", "codeforces/1843f1"),
            ("http://m1.codeforces.com/problemset/problem/1843/D", "codeforces/1843d"),
            ("https://codeforces.com/gym/101991/problem/E", "codeforces/101991e"),
            ("https://codeforces.com/group/Ab/contest/219856/problem/A", "codeforces/219856a"),
            ("https://codeforces.com/contest/1843/problems", "codeforces/1843a"),
            ("https://cses.fi/problemset/task/1729/", "cses/1729"),
            ("https://open.kattis.com/contests/x/problems/twostones#a", "kattis/twostones"),
            ("https://open.kattis.com/problems/con", "kattis/con_"),
            ("https://www.codechef.com/problems/BUS", "codechef/bus"),
            ("http://judge.some-u.ac.jp:8088/problem.php?id=7&lang=en", "someu/7"),
            ("https://atcoder.jp.example.org/tasks/a", "example/a"),
            ("https://cf.example/../%2e%2e/..\\a", "other/2e-2e-a"),
            ("https://codeforces.com/contest/../problem/..", "codeforces/a-title"),
            ("file:///a", "other/a-title"),
        ] {
            let address = Address::of(Link::parse(link).as_ref(), "A. Title");
            assert_eq!(format!("{}/{}", address.site, address.number), expected, "{link}");
        }
    }
}
