// One row of tiles, with one penguin each. A negative number is under a penguin.
fn on_a_row(fish, own, rival) {
    let game = fresh(2);
    game.ice = hex_board([fish.len()]);
    for (n, cell) in fish { game.ice[cell] = n; }
    game + #{ penguins: [[own], [rival]], placed: 8 }
}

fn rule_the_ice_and_the_teams_are_as_printed() {
    let ice = fresh(2).ice;
    expect([1, 2, 3].map(|fish| ice.holding(fish).len()), [30, 20, 10]);
    expect([fresh(2).each, fresh(3).each, fresh(4).each], [4, 3, 2]);
    expect(ice.neighbours(0), [1, 8, 7]);
}

fn rule_a_penguin_starts_alone_on_one_fish() {
    let game = fresh(2);
    expect(game.moves().map(|move| move[1]), game.ice.holding(1));
    game.apply(game.moves()[0]);
    expect([game.moves().len(), game.turn()], [29, 1]);
}

fn rule_holes_and_penguins_block() { expect(on_a_row([1, 0, 2, -1, 3, 1, -2, 1], 3, 6).moves(), [[3, 4], [3, 5], [3, 2]]); }

fn rule_only_the_starting_tile_is_taken() {
    let game = on_a_row([-2, 3, 1, -1, 1], 0, 3);
    game.apply([0, 2]);
    expect([game.catches[0], game.ice[0], game.ice[1]], [[2], 0, 3]);
}

fn rule_a_player_who_is_stuck_passes() {
    let game = on_a_row([-1, 1, 1, 0, -1], 0, 4);
    game.apply([0, 1]);
    expect([game.turn(), game.winners()], [0, ()]);
}

fn rule_the_last_tiles_count_and_more_tiles_break_a_tie() {
    let game = on_a_row([-1, 2, 0, -3], 0, 3);
    game.apply([0, 1]);
    expect([game.fish_of(0), game.fish_of(1), game.winners()], [3, 3, [0]]);
    game.catches[1] = [2, 1];
    expect(game.winners(), [0, 1]);
}

fn rule_sliding_goes_all_the_way() { expect((on_a_row([-1, 1, 1, -1, 1], 0, 3) + #{ sliding: true }).moves(), [[0, 2]]); }

fn rule_a_push_needs_water_behind_and_takes_no_tile() {
    expect((on_a_row([-2, -3, 1], 0, 1) + #{ pushing: true }).moves(), []);
    expect(on_a_row([-2, -3, 0], 0, 1).moves(), []);
    let game = on_a_row([-2, -3, 0], 0, 1) + #{ pushing: true };
    game.apply(game.moves()[0]);
    expect([game.penguins, game.catches, game.ice[0]], [[[1], []], [[], []], 2]);
}
