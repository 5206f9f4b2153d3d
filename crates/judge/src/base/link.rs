//! The parts of a web address.

/// An `http` or `https` address, taken apart.
pub struct Link<'a> {
    /// The host's name, in lower case and without a port.
    pub host: String,
    /// The names between the path's slashes.
    pub path: Vec<&'a str>,
    /// All that follows the `?` or `#`.
    pub query: &'a str,
}

impl Link<'_> {
    pub fn parse(text: &str) -> Option<Link<'_>> {
        let rest = text.strip_prefix("https://").or(text.strip_prefix("http://"))?;
        let (place, query) = rest.split_once(['?', '#']).unwrap_or((rest, ""));
        let mut names = place.split('/');
        let host = names.next()?.rsplit('@').next()?.split(':').next()?.to_lowercase();
        Some(Link { host, path: names.filter(|name| !name.is_empty()).collect(), query })
    }

    /// Whether the address is on this host, or on one below it.
    pub fn is_on(&self, host: &str) -> bool {
        self.host.strip_suffix(host).is_some_and(|start| start.is_empty() || start.ends_with('.'))
    }
}
