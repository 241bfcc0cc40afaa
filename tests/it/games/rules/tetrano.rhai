// Each move is [cell, size]. Sun starts.
fn after(moves) {
    let game = fresh(2);
    for move in moves {
        let place = move[0] * 4 + move[1] - 1;
        expect(place in game.moves(), true);
        game.apply(place);
    }
    game
}

fn rule_there_are_as_many_patterns_as_the_rulebook_says() { expect(fresh(2).owners.len(), 76); }

fn rule_a_cell_holds_one_disc_of_each_size() {
    let moves = after([[0, 1]]).moves();
    expect([0 in moves, 1 in moves, moves.len()], [false, true, 63]);
}

fn rule_a_line_wins() { expect(after([[0, 2], [1, 1], [5, 2], [2, 1], [10, 2], [4, 3], [15, 2]]).winners(), [0]); }

fn rule_a_stair_wins_either_way() {
    expect(after([[0, 1], [5, 1], [1, 2], [6, 1], [2, 3], [9, 3], [3, 4]]).winning_kind(), "ordered");
    expect(after([[0, 4], [5, 1], [4, 3], [6, 1], [8, 2], [9, 3], [12, 1]]).winning_kind(), "ordered");
}

fn rule_sizes_out_of_order_do_not_win() { expect(after([[0, 1], [5, 1], [1, 3], [6, 1], [2, 2], [9, 3], [3, 4]]).winners(), ()); }

fn rule_a_tower_wins_only_for_one_owner() {
    expect(after([[0, 1], [5, 1], [0, 3], [6, 1], [0, 2], [9, 3], [0, 4]]).winning_kind(), "stack");
    expect(after([[0, 1], [0, 2], [0, 3], [0, 4]]).winners(), ());
}

fn rule_a_size_that_has_run_out_cannot_be_played() {
    let game = after([[0, 1], [5, 2], [1, 1], [6, 3], [2, 1]]);
    game.left[1][0] = 0;
    expect(game.moves().some(|place| place % 4 == 0), false);
}

fn rule_the_computer_wins_if_it_can_and_else_blocks() {
    let threatened = after([[0, 1], [4, 2], [1, 1], [5, 2], [2, 1]]);
    let winning = after([[0, 1], [4, 2], [1, 1], [5, 2], [15, 4], [6, 2], [2, 1]]);
    expect([threatened.bot(threatened.moves()), threatened.strong_bot(threatened.moves())], [12, 12]);
    expect([winning.bot(winning.moves()), winning.strong_bot(winning.moves())], [29, 29]);
}
