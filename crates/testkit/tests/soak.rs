//! Crowds on changing maps. `determinism.rs` holds a shorter run to a hash.

use allocation_counter::measure;
use fastrand::Rng;
use wendway::{Navigator, SavedMaps, Settings};
use wendway_testkit::soak::{Form, ROUND, Soak};

fn assert_eventful(soak: &Soak, form: Form, least: u32) {
    let tally = soak.tally;
    assert!(
        tally.arrived > 4 * least && tally.no_path > least && tally.displaced >= least / 100,
        "{form:?}: {tally:?}"
    );
    assert!(tally.links > 0 || form == Form::Waypoints, "{form:?}: {tally:?}");
}

#[test]
fn a_small_crowd_keeps_out_of_walls_and_arrives() {
    for form in Form::ALL {
        let mut soak = Soak::new(form, 64, 1);
        soak.run(ROUND);
        assert_eventful(&soak, form, 32);
    }
}

#[test]
fn clones_rollbacks_and_restored_saves_go_on_identically() {
    for (form, seed) in Form::ALL.into_iter().zip(2..) {
        let (mut soak, mut rng) = (Soak::new(form, 40, seed), Rng::with_seed(seed));
        // A small budget leaves searches half done.
        soak.navigator.set_settings(Settings::default().with_budget(400)).unwrap();
        let (mut twin, mut in_flight) = (soak.clone(), 0);
        for _ in 0..60 {
            in_flight += usize::from(twin.navigator.workload().pending > 0);
            match rng.u8(0..3) {
                0 => twin.navigator = twin.navigator.clone(),
                1 => {
                    let (mut past, navigator) = (twin.clone(), &mut twin.navigator);
                    for _ in 0..rng.u8(0..9) {
                        navigator.update(0.07).unwrap();
                    }
                    navigator.clone_from(&past.navigator);
                    past.run(3);
                }
                _ => {
                    let bytes = twin.navigator.save(SavedMaps::All).unwrap();
                    twin.navigator = Navigator::new();
                    twin.navigator.restore(&bytes).unwrap();
                    assert_eq!(twin.navigator.save(SavedMaps::All).unwrap(), bytes);
                }
            }
            for _ in 0..rng.u8(1..20) {
                [&mut soak, &mut twin].into_iter().for_each(|soak| soak.run(1));
                assert_eq!(twin.navigator.state_hash(), soak.navigator.state_hash(), "{form:?}");
            }
        }
        assert!(soak.navigator.agents().eq(twin.navigator.agents()));
        assert!(in_flight > 15 && soak.tally.arrived > 0, "{form:?}: {in_flight}");
    }
}

#[test]
#[ignore = "slow"]
fn a_thousand_agents_run_ten_thousand_ticks_in_flat_memory() {
    let run = |form| {
        let mut soak = Soak::new(form, 1000, 3);
        let growth = [(); 4].map(|()| measure(|| soak.run(ROUND)).bytes_current);
        println!("{form:?}: {:?}; bytes gained in each round: {growth:?}", soak.tally);
        assert_eventful(&soak, form, 1000);
        // The pool of routes may double once more, at a busy moment. A leak would show in every round.
        // The tables of a map and of its spare copy gain a little room for several rounds, and then no more.
        let jumps = growth[1..].iter().filter(|&&bytes| bytes > 32 << 10).count();
        assert!(
            jumps <= 1 && growth[1..].iter().sum::<i64>() < growth[0] + (48 << 10),
            "{form:?}: {growth:?}"
        );
    };
    std::thread::scope(|scope| {
        Form::ALL.into_iter().for_each(|form| _ = scope.spawn(move || run(form)))
    });
}

#[test]
fn a_warm_update_allocates_nothing() {
    for form in Form::ALL {
        let mut soak = Soak::new(form, 100, 4);
        // Lists grow until they have met their longest path, or most ties.
        soak.run(4 * ROUND);
        let (mut allocations, mut work) = (0, 0);
        for _ in 0..300 {
            soak.disturb();
            allocations += measure(|| soak.navigator.update(0.05).unwrap()).count_total;
            work += soak.navigator.workload().work;
        }
        assert!(allocations == 0 && work > 30_000, "{form:?}: {allocations} in {work} units");
    }
}
