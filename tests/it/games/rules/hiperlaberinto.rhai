// Cells count along rows of 12. Openings add 1 for north, 2 east, 4 south and 8 west. A hand holds 0 for a
// corner, 1 a straight, 2 a tee and 3 a cross. The first seat is red, whose chamber is cell 65.

// Red stands on `cell` and is to act. Green stands on an empty cell far away.
fn scene(cell, tiles, hand) {
    let game = fresh(2);
    game.explorers[0] += #{ region: 0, cell: cell, hand: hand };
    game.explorers[1] += #{ region: 1, cell: 23 };
    for tile in tiles { game.board[tile[0]] = tile[1]; }
    game + #{ tasks: [#{ kind: "act", seat: 0 }] }
}

// A straight path from cell 60 to the red chamber.
fn corridor(cell, hand) { scene(cell, [[60, 10], [61, 10], [62, 10], [63, 10], [64, 10]], hand) }

fn haunted(cell, ghost) { corridor(cell, [0, 1, 3]) + #{ ghosts: [ghost, 130, 129, 128] } }

// Red has just drawn a card.
fn fated(cell, ghost, card) {
    let game = haunted(cell, ghost) + #{ deck: [card], tasks: [#{ kind: "end", seat: 0 }] };
    game.obey_roll("black");
    game
}

// The same, one round later.
fn next_turn(cell, ghost, card) {
    let game = fated(cell, ghost, card) + #{ tasks: [] };
    game.end_turn();
    game.end_turn();
    game
}

fn kinds() { this.tasks.map(|task| task.kind) }

fn cells() { this.moves().filter(|move| type_of(move) == "i64") }

fn rule_the_set_up_deals_hands_and_offers_outer_cells_but_the_exit() {
    let game = fresh(4);
    expect([game.pile.len(), game.explorers[3].hand.len(), game.deck.len(), game.ghosts], [84, 3, 25, []]);
    expect(game.regions[0].starts, [1, 12, 2, 24, 3, 36, 4, 48, 5, 60]);
    expect(game.regions.map(|region| [region.way_out, region.chamber, region.crypt]), [[0, 65, 39], [11, 66, 44], [143, 78, 104], [132, 77, 99]]);
}

fn rule_the_first_tile_goes_under_the_explorer_and_the_second_connects() {
    let game = scene(60, [], [1, 1, 1]);
    expect([[60, 5] in game.moves(), [60, 10] in game.moves(), [61, 10] in game.moves()], [true, true, false]);
    game.apply([60, 10]);
    expect(game.moves(), [[61, 10], "done"]);
    game.apply([61, 10]);
    expect([game.turn(), game.explorers[0].hand.len()], [1, 3]);
}

fn rule_one_tile_goes_with_one_step() {
    let game = scene(60, [[60, 10]], [1, 1, 1]);
    game.apply([61, 10]);
    game.apply(61);
    expect([game.turn(), game.explorers[0].cell], [1, 61]);
}

fn rule_meddling_is_a_whole_action() {
    let game = scene(60, [[60, 10], [61, 10], [20, 5]], [1, 1, 1]);
    game.apply([32, 5]);
    expect(game.turn(), 1);
}

fn rule_swapping_discards_the_hand() {
    let game = corridor(60, [0, 1, 3]);
    expect("done" in game.moves(), false);
    game.apply("swap");
    expect([game.discards, game.explorers[0].hand.len(), game.turn()], [[0, 1, 3], 3, 1]);
}

fn rule_a_replacement_keeps_every_opening_and_follows_the_table() {
    let game = corridor(60, [0, 2]);
    expect([[61, 11] in game.moves(), [61, 7] in game.moves(), [61, 3] in game.moves()], [true, false, false]);
    game.apply([61, 11]);
    expect(game.discards, [1]);
    let game = corridor(60, [2]);
    game.kinds[2].replaces = [];
    expect([61, 11] in game.moves(), false);
}

fn rule_walls_stop_an_explorer() { expect(scene(61, [[60, 5], [61, 10], [62, 10], [49, 5]], []).cells(), [62]); }

fn rule_an_empty_pile_is_refilled_from_the_discards_and_then_the_board() {
    let game = corridor(60, [0, 1]) + #{ pile: [] };
    game.apply("swap");
    expect([game.explorers[0].hand.len(), game.moves()], [2, [61, 62, 63, 64]]);
}

fn rule_the_door_is_rolled_for_only_from_its_tile() {
    let game = corridor(63, []);
    game.end_action();
    expect(game.kinds(), ["refill", "end"]);
    let game = corridor(64, []);
    expect(game.cells(), [63]);
    game.apply("done");
    expect(game.kinds(), ["door", "end"]);
}

fn rule_the_own_colour_or_white_opens_the_door() {
    for face in ["red", "white", "green"] {
        let game = corridor(64, []);
        game.open_door(face);
        expect([game.explorers[0].cell, game.explorers[0].crown != ()], if face == "green" { [64, false] } else { [65, true] });
    }
}

fn rule_black_throws_everyone_on_the_tile_back() {
    let game = corridor(64, []);
    game.explorers[1].cell = 64;
    game.open_door("black");
    game.apply(game.moves()[0]);
    expect([game.explorers[0].cell, game.explorers[1].cell, game.board[64], game.discards], [63, 63, 0, [1]]);
}

fn rule_a_crown_needs_no_roll_at_the_door_and_wakes_the_ghosts() {
    let game = corridor(65, []);
    game.explorers[0].crown = 2;
    game.apply(64);
    expect([game.turn(), game.ghosts], [1, [39, 44, 104, 99]]);
}

fn rule_a_ghost_moves_any_way_but_onto_an_exit() {
    let game = haunted(60, 13);
    game.obey_roll("red");
    expect(game.moves().map(|move| move[1]), [1, 2, 12, 14, 24, 25, 26]);
    game.obey_roll("white");
    expect(game.moves().len(), 30);
}

fn rule_a_ghost_bars_holds_and_takes_no_tile() {
    expect(haunted(61, 62).cells(), [60]);
    expect([62, 15] in haunted(61, 62).moves(), false);
    expect([haunted(61, 61).moves(), haunted(65, 65).moves()], [["swap", "done"], ["swap", "done"]]);
    let game = scene(60, [[60, 10]], [1]) + #{ ghosts: [61] };
    expect([61, 10] in game.moves(), false);
    let game = haunted(64, 65);
    game.end_action();
    expect(game.kinds(), ["refill", "roll", "end"]);
}

fn rule_the_exit_takes_the_explorers_own_colour() {
    for trial in [["red", 0, 0, [0]], ["green", 0, 0, ()], ["white", 0, 0, ()], ["white", 0, 1, [0]], ["red", 1, 0, ()]] {
        let game = scene(11 - trial[1], [[11, 12], [10, 10]], []) + #{ ghosts: [39, 44, 104, 99] };
        game.explorers[0] += #{ crown: 1, charms: trial[2] };
        game.obey_roll(trial[0]);
        expect(game.winners(), trial[3]);
    }
}

fn rule_only_magic_combination_is_kept() {
    let game = fated(61, 39, "magic-combination");
    expect([game.explorers[0].charms, game.deck, fated(61, 39, "giant-web").deck], [1, [], ["giant-web"]]);
}

fn rule_ghostly_body_passes_ghosts_and_a_wall() {
    let game = next_turn(61, 61, "ghostly-body");
    game.board[49] = 10;
    expect(game.cells(), [49, 62, 60]);
}

fn rule_giant_web_stops_walking_and_the_door() {
    let game = next_turn(64, 39, "giant-web");
    expect([game.cells(), [64, 15] in game.moves()], [[], true]);
    game.end_action();
    expect("door" in game.kinds(), false);
}

fn rule_lights_out_stops_laying() { expect(next_turn(61, 39, "lights-out").moves(), [62, 60, "swap"]); }

fn rule_lost_in_the_labyrinth_moves_rivals_who_are_not_held() {
    let game = fated(60, 63, "lost-in-the-labyrinth");
    game.explorers[1].cell = 62;
    expect([game.turn(), game.moves()], [0, [61]]);
    game.explorers[1].cell = 63;
    expect(game.moves(), []);
}

fn rule_sacred_fire_moves_a_ghost_three_cells() {
    let moves = fated(60, 39, "sacred-fire").moves();
    expect([[0, 42] in moves, [0, 43] in moves, [0, 0] in moves, "done" in moves], [true, false, false, true]);
}

fn rule_the_old_map_discards_what_is_not_laid() {
    let game = fated(60, 39, "old-map") + #{ spare: [3, 0] };
    game.apply([61, 15]);
    game.apply("done");
    expect([game.discards, game.explorers[0].hand], [[1, 0], [0, 1, 3]]);
}

fn rule_secret_passage_jumps_one_or_two_cells() { expect(fated(62, 63, "secret-passage").moves(), [64, 61, 60, "done"]); }

fn rule_the_rolling_boulder_is_steered_from_the_left() {
    let game = fated(63, 39, "rolling-boulder");
    expect(game.turn(), 1);
    game.apply(62);
    game.apply(61);
    expect([game.explorers[0].cell, game.kinds()], [61, ["act"]]);
}

fn rule_a_cave_in_takes_a_free_neighbour() {
    let game = fated(62, 63, "cave-in");
    expect([game.turn(), game.moves()], [1, [61]]);
    game.apply(61);
    expect(game.board[61], 0);
}

fn rule_the_tomb_brings_the_nearest_ghost_but_not_onto_an_exit() {
    expect([fated(62, 38, "restless-tomb").moves(), fated(60, 99, "restless-tomb").moves()], [[[0, 62]], [[0, 73]]]);
    expect(fated(0, 26, "restless-tomb").moves(), [[0, 1], [0, 12], [0, 13]]);
}

fn rule_the_monkey_takes_two_tiles() { expect(next_turn(60, 39, "thieving-monkey").explorers[0].hand.len(), 1); }

fn rule_the_labyrinth_turns_tiles_clockwise_unless_two_point_at_one() {
    for other in [62, 63] {
        let game = fated(60, 39, "living-labyrinth");
        game.board[62] = 3;
        game.apply(62);
        game.apply(other);
        expect([game.board[62], game.board[63]], if other == 62 { [3, 10] } else { [6, 5] });
    }
}

fn rule_the_sand_passes_hands_to_the_left() { expect(fated(60, 39, "sandstorm").explorers[1].hand, [0, 1, 3]); }

fn rule_a_hand_shows_only_to_its_owner() {
    let game = corridor(60, [3]);
    let shown = [0, 1, -1].map(|seat| game.view(seat).things.filter(|thing| "tray" in thing && thing.piece.starts_with("path/")).len());
    expect(shown, [1, 3, 0]);
}
