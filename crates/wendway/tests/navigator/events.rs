//! Events wait until they are read.

use wendway::*;

use crate::common::*;

#[test]
fn no_event_is_lost_when_a_game_reads_after_every_other_update() {
    let (mut navigator, map) = holding(plain(48));
    for y in 0..40 {
        let (x, y) = (2.5 + y as f32 / 8.0, y as f32 + 0.5);
        send(&mut navigator, map, [0.5, y], [x, y], &AgentOptions::default());
    }
    let read = |_| navigator.update(FRAME).map(|()| tick(&mut navigator, FRAME)).unwrap();
    assert_eq!((0..90).flat_map(read).collect::<Vec<_>>(), [EventKind::Arrived; 40]);
}

#[test]
fn a_game_that_never_reads_keeps_few_events_and_is_told_of_the_rest() {
    let (mut navigator, map) = holding(plain(4));
    let fast = AgentOptions::default().with_speed(900.0);
    let agents = [(); 3].map(|()| navigator.add_agent(map, [0.5, 0.5], &fast).unwrap());
    let shuttle = |navigator: &mut Navigator, trip: u32| {
        for agent in agents {
            navigator.set_destination(agent, [3.5, (trip % 2) as f32 * 3.0 + 0.5]).unwrap();
        }
        navigator.update(0.5).unwrap();
    };
    (0..2000).for_each(|trip| shuttle(&mut navigator, trip));
    let events: Vec<_> = std::iter::from_fn(|| navigator.next_event()).collect();
    let (arrivals, losses) = events.split_at(1024 + 4 * 3);
    assert!(arrivals.iter().all(|event| event.kind == EventKind::Arrived));
    assert!(losses.len() == 3 && losses.iter().all(|event| event.kind == EventKind::EventsLost));
    assert!(agents.iter().all(|&agent| losses.iter().any(|event| event.agent == agent)));
    shuttle(&mut navigator, 0);
    assert_eq!(tick(&mut navigator, 0.0), [EventKind::Arrived; 3]);
}
