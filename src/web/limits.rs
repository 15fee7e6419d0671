//! What the server allows. Each limit is far above real play, and keeps one browser from delaying the others or the GM.

use std::time::Duration;

/// Bytes of a posted form. The longest narration fits, even if each character takes twelve.
pub const BODY: usize = 256 << 10;
/// Bytes of a request's headers.
pub const HEAD: usize = 32 << 10;
/// Bytes of a page, without its pictures.
pub const PAGE: usize = 60_000;

/// Connections in all. macOS allows a program 256 open files, and the saves need some of them.
pub const CONNECTIONS: usize = 192;
/// Connections from one address. A whole table may come through one tunnel, with six for each browser.
pub const CONNECTIONS_OF_ADDRESS: usize = 96;
/// Live pages of one seat. One more closes the oldest, so that nobody is locked out by their own dead connections.
pub const STREAMS_OF_SEAT: usize = 8;
/// The same for the television's link and the link for joining, which many browsers share.
pub const STREAMS_OF_SHARED_LINK: usize = 32;

/// Requests that one link may make at once, and then in each second.
pub const BURST: u32 = 300;
pub const RATE: u32 = 30;

/// The time in which a request's headers must arrive, counted from the end of the last request.
pub const HEAD_TIME: Duration = Duration::from_secs(20);
/// The time after which a connection is closed if it has neither begun a request nor taken an event.
pub const IDLE_TIME: Duration = Duration::from_secs(60);
/// The time for which a request waits for the dashboard.
pub const REPLY_TIME: Duration = Duration::from_secs(15);
/// The time between two heartbeats on a live page.
pub const HEARTBEAT: Duration = Duration::from_secs(10);
