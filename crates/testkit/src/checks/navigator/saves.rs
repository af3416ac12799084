//! Saved games that someone has tampered with.

use wendway::{
    AgentId, DiscId, FieldId, GroupOptions, MapId, Navigator, Node, RequestId, SavedMaps,
};

use super::{Dice, Game, Values};

/// A saved game with any changes, and its checksum mended, is refused or can be played on.
///
/// `bytes` are a saved game, or else the choices that make one and change it.
pub fn saved_games(bytes: &[u8]) {
    let mut saved = if bytes.starts_with(b"WNAV") { bytes.to_vec() } else { tampered(bytes) };
    if let Some((rest, sum)) = saved.split_last_chunk_mut() {
        *sum = crc32fast::hash(rest).to_le_bytes();
    }
    let mut navigator = Navigator::new();
    let hash = navigator.state_hash();
    if navigator.restore(&saved).is_err() {
        return assert_eq!(navigator.state_hash(), hash);
    }
    play(&mut navigator);
    assert!(navigator.save(SavedMaps::All).is_ok());
}

fn tampered(bytes: &[u8]) -> Vec<u8> {
    let values = &mut Values(Dice::new(bytes));
    let changes = [(); 3].map(|()| (values.0.roll(0..=u16::MAX), values.0.roll(0..=u8::MAX)));
    let (count, mut game) = (values.0.roll(1..=3), Game::new(values));
    for _ in 0..values.0.roll(1..=60) {
        _ = game.call(values);
    }
    let mut saved = game.navigator.save(SavedMaps::All).unwrap();
    for (place, value) in changes.into_iter().take(count) {
        let place = 8 + usize::from(place) % (saved.len() - 8);
        saved[place] = if value < 128 { saved[place] ^ 1 << (value % 8) } else { value << 1 };
    }
    saved
}

fn play(navigator: &mut Navigator) {
    let agents: Vec<_> = navigator.agents().collect();
    for round in 0..12 {
        navigator.update(0.2).unwrap();
        _ = navigator.next_event();
        for agent in &agents {
            let (id, goal) = (agent.id, agents[round % agents.len()].position);
            _ = (navigator.distance_left(id), navigator.finish_link(id));
            _ = match round {
                3 => navigator.push(id, [0.3, 0.1, -0.7]),
                5 => navigator.set_destination(id, goal),
                6 => navigator.set_position(id, goal),
                7 => navigator.move_group(&[id, agents[0].id], goal, &GroupOptions::default()),
                9 => navigator.set_path(id, &[agent.position, goal]),
                8 => {
                    let node = navigator.map(agent.map).unwrap().node_at(goal);
                    node.and_then(|node| navigator.set_open(agent.map, node, false))
                }
                10 => navigator.remove_agent(id),
                _ => Ok(()),
            };
        }
    }
    let Some(first) = agents.first() else { return };
    // Handles of other types differ from an agent's only in their top three bits, and in their places.
    let tag = first.id.to_bits() >> 36 & 0x3FFF;
    for place in 0..4 {
        let bits = |kind: u64| kind << 50 | tag << 36 | 1 << 20 | place;
        _ = navigator.poll(RequestId::from_bits(bits(2)));
        _ = navigator.flow_next(FieldId::from_bits(bits(3)), Node::Cell(1, 1));
        _ = navigator.move_disc(DiscId::from_bits(bits(4)), first.position, first.velocity);
        _ = navigator.remove_agent(AgentId::from_bits(bits(1)));
        _ = navigator.remove_map(MapId::from_bits(bits(0)));
    }
}
