//! The metadata that orders operators beyond what their tensors demand.
//!
//! It is a version, then a list of edges for each subgraph, all as varints.

const VERSION: u32 = 1;

/// Pairs of operator indices, the first of which must run before the second.
pub type ControlEdges = Vec<(u32, u32)>;

pub fn encode(subgraphs: &[ControlEdges]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut put = |mut number: u32| {
        while number >= 0x80 {
            bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        bytes.push(number as u8);
    };
    put(VERSION);
    put(subgraphs.len() as u32);
    for edges in subgraphs {
        put(edges.len() as u32);
        // Indices are signed, with the sign in the lowest bit.
        edges.iter().flat_map(|&(from, to)| [from << 1, to << 1]).for_each(&mut put);
    }
    bytes
}

/// The edges in `bytes`, without those that have a negative index, or `None` if they are damaged.
pub fn decode(bytes: &[u8]) -> Option<Vec<ControlEdges>> {
    let mut bytes = bytes.iter();
    let mut next = || {
        let mut number = 0;
        for shift in (0..32).step_by(7) {
            let byte = bytes.next()?;
            number |= u32::from(byte & 0x7F) << shift;
            if byte & 0x80 == 0 {
                return Some(number);
            }
        }
        None
    };
    if next()? != VERSION {
        return None;
    }
    let mut subgraphs = Vec::new();
    for _ in 0..next()? {
        let edges: ControlEdges =
            (0..next()?).map(|_| next().zip(next())).collect::<Option<_>>()?;
        let signless = edges.into_iter().filter(|(from, to)| (from | to) & 1 == 0);
        subgraphs.push(signless.map(|(from, to)| (from >> 1, to >> 1)).collect());
    }
    Some(subgraphs)
}
