//! As much of an HTTP server as it takes to receive POSTs from a browser extension.

use crate::base::error::{bail, Context, Error, Result};
use crate::base::text::{lossy, quoted, MOST_TEXT_BYTES};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

/// The ports that the extension sends each problem to. Any of them that is free will do.
const EXTENSIONS_PORTS: [u16; 7] = [27121, 10043, 1327, 10045, 10042, 6174, 4244];

/// How many clients are served at once. The extension waits only half a second, so one slow client
/// must not hold up the next.
const CLIENTS_AT_ONCE: usize = 8;
/// How long a whole request may take, however it trickles in.
const PATIENCE: Duration = Duration::from_secs(5);
const MOST_HEAD_BYTES: u64 = 32 << 10;

/// A listening socket that is open to this machine only.
pub struct Listener {
    pub port: u16,
    sockets: Vec<TcpListener>,
}

/// Why a request was turned down, with the status that says so.
struct Rejection {
    status: &'static str,
    why: Error,
}

impl From<Error> for Rejection {
    fn from(why: Error) -> Rejection {
        Rejection { status: "400 Bad Request", why }
    }
}

impl Listener {
    /// Listens on this port, or on one of the extension's. Port 0 is any free one.
    pub fn open(port: Option<u16>) -> Result<Listener> {
        if let Some(port) = port {
            return Listener::on(port).context(format!("cannot listen on port {port}"));
        }
        match EXTENSIONS_PORTS.into_iter().find_map(|port| Listener::on(port).ok()) {
            Some(listener) => Ok(listener),
            None => bail!("all the extension's ports are taken; add one in its options, and give that as --port"),
        }
    }

    fn on(port: u16) -> io::Result<Listener> {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let port = socket.local_addr()?.port();
        let mut sockets = vec![socket];
        // A browser may take `localhost` for either address, but not every machine has the second.
        match TcpListener::bind((Ipv6Addr::LOCALHOST, port)) {
            Err(error) if error.kind() == io::ErrorKind::AddrInUse => return Err(error),
            second => sockets.extend(second),
        }
        Ok(Listener { port, sockets })
    }

    /// Gives each request's body to `take`, and tells `complain` of each that fails. It never ends.
    pub fn serve(
        &self,
        take: impl Fn(String) -> Result<()> + Sync,
        complain: impl Fn(&Error) + Sync,
    ) {
        thread::scope(|scope| {
            for socket in &self.sockets {
                for _ in 0..CLIENTS_AT_ONCE {
                    scope.spawn(|| {
                        for stream in socket.incoming().flatten() {
                            answer(&stream, &take, &complain);
                        }
                    });
                }
            }
        });
    }
}

fn answer(stream: &TcpStream, take: impl Fn(String) -> Result<()>, complain: impl Fn(&Error)) {
    let mut client = BufReader::new(Client { stream, deadline: Instant::now() + PATIENCE });
    // A browser may open a connection ahead, and never use it.
    if !client.fill_buf().is_ok_and(|start| !start.is_empty()) {
        return;
    }
    let status = match receive(&mut client).and_then(|body| Ok(take(body)?)) {
        Ok(()) => "200 OK",
        Err(Rejection { status, why }) => {
            complain(&why);
            status
        }
    };
    // The extension may have stopped waiting, which loses nothing.
    let _ = client.get_ref().reply(&format!("{status}\r\nContent-Length: 0\r\nConnection: close"));
    // To close with bytes unread would reset the connection, and the reply might be lost.
    let _ = stream.shutdown(std::net::Shutdown::Write);
    let _ = io::copy(&mut client, &mut io::sink());
}

fn receive(client: &mut BufReader<Client>) -> std::result::Result<String, Rejection> {
    let head = Head::read(client)?;
    // A page may send a POST to any address, but its browser then says whose it is.
    if let Some(origin) = head.field("origin").filter(|origin| !is_an_extension(origin)) {
        let why = Error(format!(
            "it came from the web page {}, and not from the extension",
            quoted(origin)
        ));
        return Err(Rejection { status: "403 Forbidden", why });
    }
    let length = head.length_of_post()?;
    if length > MOST_TEXT_BYTES {
        let why = Error(format!("it is over {} MiB", MOST_TEXT_BYTES >> 20));
        return Err(Rejection { status: "413 Content Too Large", why });
    } else if head.field("expect").is_some() {
        client.get_ref().reply("100 Continue").context("cannot reply")?;
    }
    let mut body = vec![0; length as usize];
    client.read_exact(&mut body).context("it did not arrive whole")?;
    Ok(String::from_utf8(body).context("it is not UTF-8")?)
}

/// Whether a request's origin is a browser extension, such as `chrome-extension://...` or
/// `moz-extension://...`.
fn is_an_extension(origin: &str) -> bool {
    origin.split_once("://").is_some_and(|(scheme, _)| scheme.ends_with("-extension"))
}

/// A request's lines, up to the blank one.
struct Head(Vec<String>);

impl Head {
    fn read(client: &mut impl BufRead) -> Result<Head> {
        let mut lines = Vec::new();
        for line in client.take(MOST_HEAD_BYTES).split(b'\n') {
            let line = lossy(line.context("it did not arrive whole")?);
            if line.trim().is_empty() {
                return Ok(Head(lines));
            }
            lines.push(line);
        }
        bail!("it is not HTTP, or its head is over {} KB", MOST_HEAD_BYTES >> 10)
    }

    fn field(&self, name: &str) -> Option<&str> {
        let mut fields = self.0.iter().skip(1).filter_map(|line| line.split_once(':'));
        fields.find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
    }

    fn length_of_post(&self) -> Result<u64> {
        if !self.0.first().is_some_and(|line| line.starts_with("POST ")) {
            bail!("it is not a POST");
        }
        self.field("content-length").unwrap_or_default().parse().context("it has no Content-Length")
    }
}

/// A connection that may be read only until its deadline.
struct Client<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl Client<'_> {
    fn reply(&self, head: &str) -> io::Result<()> {
        let mut stream = self.stream;
        stream.write_all(format!("HTTP/1.1 {head}\r\n\r\n").as_bytes())
    }
}

impl Read for Client<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        // No time left is refused as a time-out, and so fails too.
        let read = self.stream.set_read_timeout(Some(left)).and_then(|()| self.stream.read(buffer));
        match read {
            Err(error) if left.is_zero() || is_time_out(&error) => {
                Err(io::Error::other(format!("it took over {} s", PATIENCE.as_secs())))
            }
            read => read,
        }
    }
}

/// Whether an error is a socket's time-out, which has one kind on Unix and another on Windows.
fn is_time_out(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut)
}
