//! Pinned node counts, which tell a refactoring from a change in the search.

use sumsolve::{Answer, Player, Solver, Sum};

/// A change that means to search differently pins the new counts, once the ladder shows that it pays.
#[test]
fn the_search_visits_the_pinned_number_of_nodes() {
    let pinned = [
        ("[clobber_1xn] (XO)^30", true, 46788),
        ("[nogo_1xn] .^18", true, 2139),
        ("[clobber] XOXOXO|OXOXOX|XOXOXO", false, 13225),
        ("[clobber] XOXOX.|O.OXOX|XOX.XO|OXOXO.", true, 4070),
        ("[nogo] 3x4", false, 9749),
        ("[nogo] 4x4", false, 136535),
        ("[domineering] 7x7", true, 1055),
        ("[domineering] 6x8", false, 18123),
        ("[domineering] 4x4 3x6 2x9 [switch_game] 1,-3/2", false, 456),
        ("[amazons] X...|....|....|...O", true, 834),
        ("[sheep] 7,0,0,0,0|0,0,0,0,0|0,0,0,0,0|0,0,0,0,-7", false, 1259),
        ("[impartial clobber] XOXOXO|OXOXOX|XOXOX.", false, 21408),
        ("[impartial domineering] 3x9", true, 388),
        ("[impartial nogo_1xn] .^13 [up_star] 1", true, 955),
    ];
    let found = pinned.map(|(text, ..)| {
        let (sum, mut solver): (Sum, _) = (text.parse().unwrap(), Solver::new());
        let Answer::Solved(wins) = solver.solve(&sum, Player::Left).unwrap() else { panic!("stopped in {text}") };
        (text, wins, solver.statistics().nodes)
    });
    assert_eq!(found, pinned);
}

#[test]
fn a_number_is_found_without_the_forms_of_its_positions() {
    let mut solver = Solver::new();
    solver.set_node_limit(Some(150_000));
    let form = solver.canonical_form(&"[toads_and_frogs] T^13...FFF".parse().unwrap(), 10_000).unwrap();
    assert_eq!(form.solved().unwrap().to_string(), "19/2");
}
