//! Which user holds the other end of a connection on this machine.
//!
//! Asking the system leaves no secret to type, store or leak, so bookmarks and links need none.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::time::Duration;

const ANSWER_TIMEOUT: Duration = Duration::from_secs(5);
const MAX_ANSWER_BYTES: u64 = 4096;

/// Whether a `yote-board` of this user's is serving on `port`.
pub(crate) fn is_own_board(port: u16) -> bool {
    let ask = || {
        let board = SocketAddr::from((Ipv4Addr::LOCALHOST, port));
        let mut stream = TcpStream::connect_timeout(&board, ANSWER_TIMEOUT).ok()?;
        stream.set_read_timeout(Some(ANSWER_TIMEOUT)).ok()?;
        write!(stream, "GET /config HTTP/1.1\r\nHost: {board}\r\n\r\n").ok()?;
        // The connection must stay open until its owner has been looked up.
        let mut lines = BufReader::new((&stream).take(MAX_ANSWER_BYTES)).lines().map_while(Result::ok);
        Some(lines.any(|line| line.starts_with("maxHash ")) && is_own(board, stream.local_addr().ok()?))
    };
    ask().unwrap_or(false)
}

/// Whether this user holds the socket at `peer` that is connected to `local`. So may root, who can read
/// everything anyway, and as whom WSL forwards a Windows browser's connections.
#[cfg(target_os = "linux")]
pub(super) fn is_own(peer: SocketAddr, local: SocketAddr) -> bool {
    // A table that changes while it is read can skip a row.
    let tables = ["/proc/net/tcp", "/proc/net/tcp6"].repeat(3);
    let owner = tables.iter().find_map(|path| owner_in(&std::fs::read_to_string(path).ok()?, peer, local));
    owner.is_some_and(|user| user == 0 || user == rustix::process::geteuid().as_raw())
}

#[cfg(target_os = "linux")]
fn owner_in(table: &str, peer: SocketAddr, local: SocketAddr) -> Option<u32> {
    let spellings = |address| {
        let SocketAddr::V4(address) = address else { return None };
        let plain = format!("{:08X}:{:04X}", u32::from_ne_bytes(address.ip().octets()), address.port());
        Some([format!("{:024X}{plain}", u32::from_ne_bytes([0, 0, 255, 255])), plain])
    };
    let (peer, local) = (spellings(peer)?, spellings(local)?);
    table.lines().find_map(|row| {
        let cells: Vec<_> = row.split_whitespace().collect();
        let [_, from, to, _, _, _, _, user, _, inode, ..] = cells[..] else { return None };
        // A socket that its process has closed has no inode, and is listed as root's.
        let is_wanted = peer.iter().any(|text| text == from) && local.iter().any(|text| text == to);
        (is_wanted && inode != "0").then(|| user.parse().ok())?
    })
}

/// Whether this user's processes, and no others, hold the sockets at `peer`.
#[cfg(not(target_os = "linux"))]
pub(super) fn is_own(peer: SocketAddr, _local: SocketAddr) -> bool {
    use listeners::{Protocol, SocketState};
    use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

    let mut system = System::new();
    let mut user_of = |process| {
        let (process, wanted) =
            (Pid::from_u32(process), ProcessRefreshKind::nothing().with_user(UpdateKind::Always));
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[process]), false, wanted);
        system.process(process)?.user_id().cloned()
    };
    let own = user_of(std::process::id());
    let users: Vec<_> = (listeners::get_all().unwrap_or_default().into_iter())
        .filter(|held| held.protocol == Protocol::TCP && held.state == SocketState::Established)
        .filter(|held| (held.socket.ip().to_canonical(), held.socket.port()) == (peer.ip(), peer.port()))
        .map(|held| user_of(held.process.pid))
        .collect();
    own.is_some() && !users.is_empty() && users.iter().all(|user| *user == own)
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn a_connection_is_its_users_until_it_is_closed() {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let local = listener.local_addr().unwrap();
        let client = TcpStream::connect(local).unwrap();
        let (_accepted, peer) = listener.accept().unwrap();
        assert!(is_own(peer, local));
        drop(client);
        // A process that another test is just starting holds a copy of the socket for a moment.
        assert!((0..1000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            !is_own(peer, local)
        }));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn the_owner_is_read_from_the_peers_own_row() {
        let table = "sl local_address rem_address st tx_queue rx_queue tr tm->when retrnsmt uid timeout inode
            0: 0100007F:2151 0100007F:C350 01 0:0 0:0 0 1000 0 71 1
            1: 0100007F:C350 0100007F:2151 01 0:0 0:0 0 1001 0 72 1
            2: 0100007F:C351 0100007F:2151 05 0:0 0:0 0 0 0 0 1
            3: 0000000000000000FFFF00000100007F:C352 0000000000000000FFFF00000100007F:2151 01 0:0 0:0 0 7 0 73 1";
        let at = |port| SocketAddr::from((Ipv4Addr::LOCALHOST, port));
        let owners = [50000, 50001, 50002, 50003].map(|port| owner_in(table, at(port), at(8529)));
        assert_eq!(owners, [Some(1001), None, Some(7), None]);
    }
}
