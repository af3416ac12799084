//! Saved games. The soak and the navigator's property test also save at random moments.

use wendway::*;

use crate::common::*;

#[test]
fn handles_and_unread_events_come_back_on_every_kind_of_map() {
    for (mut navigator, map) in rings() {
        let (options, path) = (AgentOptions::default(), PathOptions::default());
        let gone = navigator.add_agent(map, [0.5, 0.5], &options).unwrap();
        navigator.remove_agent(gone).unwrap();
        let near =
            send(&mut navigator, map, [0.5, 0.5], [1.5, 0.5], &options.clone().with_speed(99.0));
        let far = send(&mut navigator, map, [0.5, 0.5], [2.5, 2.3], &options);
        let request = navigator.request_path(map, [0.5, 0.5], [2.5, 1.5], &path).unwrap();
        navigator.update(0.2).unwrap();

        let mut restored = Navigator::new();
        restored.restore(&navigator.save(SavedMaps::All).unwrap()).unwrap();
        assert_refused(restored.agent(gone), ErrorKind::StaleHandle);
        assert_eq!(restored.next_event().map(|event| event.agent), Some(near));
        assert_eq!(restored.poll(request), navigator.poll(request));
        navigator.next_event();
        assert_eq!(walk(&mut restored, far), walk(&mut navigator, far));
        let added =
            [&mut restored, &mut navigator].map(|it| it.add_agent(map, [0.5, 0.5], &options));
        assert_eq!(added[0], added[1]);
    }
}

#[test]
fn a_field_comes_back() {
    let (mut navigator, map, gate) = gated(16);
    let field =
        navigator.add_flow_field(map, &[Node::Cell(0, 8)], &PathOptions::default()).unwrap();
    let bytes = navigator.save(SavedMaps::All).unwrap();
    navigator.set_open(map, gate, false).unwrap();
    navigator.restore(&bytes).unwrap();
    assert_eq!(navigator.flow_cost(field, (15, 8)), Ok(Some(15.0)));
}

#[test]
fn unedited_maps_can_be_left_out() {
    let (mut navigator, large) = holding(plain(200));
    navigator.build_index(large, &IndexOptions::default()).unwrap();
    let small = navigator.add_map(plain(4)).unwrap();
    navigator.set_open(small, (1, 1), false).unwrap();
    let agent = send(&mut navigator, large, [0.5, 0.5], [3.5, 9.5], &AgentOptions::default());
    navigator.update(FRAME).unwrap();
    let bytes = navigator.save(SavedMaps::Edited).unwrap();
    assert!(bytes.len() < 1500, "{}", bytes.len());

    let (mut restored, _) = holding(plain(199));
    let level = restored.add_map(plain(200)).unwrap();
    let hash = restored.state_hash();
    assert_refused(restored.restore(&bytes), ErrorKind::BadValue);
    assert_eq!(restored.state_hash(), hash);
    restored.build_index(level, &IndexOptions::default()).unwrap();
    restored.restore(&bytes).unwrap();
    assert_eq!(restored.state_hash(), navigator.state_hash());
    assert_eq!(restored.map(small).unwrap().is_open((1, 1)), Ok(false));
    assert_eq!(walk(&mut restored, agent), walk(&mut navigator, agent));
}

#[test]
fn damage_is_refused_with_its_cause() {
    let (mut navigator, map) = grid("../..");
    send(&mut navigator, map, [0.5, 0.5], [1.5, 1.5], &AgentOptions::default());
    let (bytes, level) = (navigator.save(SavedMaps::All).unwrap(), plain(2).write());
    let mut refusal = |bytes: &[u8]| {
        let error = navigator.restore(bytes).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BadFile);
        error.to_string()
    };
    assert!(refusal(&level).contains("not a saved game"));
    for place in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[place] ^= 2;
        let cause = ["not a saved game", "of version", "checksum"][(place / 4).min(2)];
        assert!(refusal(&changed).contains(cause));
        refusal(&bytes[..place]);
    }
}

#[test]
fn the_hash_covers_options_and_not_the_navigators_identity() {
    let hash = |weight| {
        let (mut navigator, map) = grid("../..");
        let path = PathOptions::default().with_weights(Weights::new().with(9, weight).unwrap());
        navigator.add_agent(map, [0.5, 0.5], &AgentOptions::default().with_path(path)).unwrap();
        navigator.state_hash()
    };
    assert!(hash(2.0) == hash(2.0) && hash(2.0) != hash(3.0));
}
