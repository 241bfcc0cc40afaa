fn refereed(zone, resistances, aim, strengths) {
    let cutter = woodcutter() + #{ tree: #{ zone: zone, resistances: resistances }, aim: aim, strengths: strengths };
    cutter.fell();
    for cut in resistances { cutter.cut(); }
    cutter
}

fn rule_the_worked_example_costs_8_delay() {
    let margot = refereed(1, [8, 15, 9, 8, 22, 23, 3, 10, 1, 1], 4, [10, 18, 5, 12, 8, 14, 13, 7, 9, 2, 12]);
    expect([margot.landed, margot.distance, margot.steps, margot.delay], [6, 1, [1, 0, 2, 0, 0, 2, 2, 0, 1, 0, 0], 8]);
}

fn rule_the_trunk_swings_the_shorter_way_and_stops() {
    expect([refereed(1, [], 3, [9]).landed, refereed(1, [], 3, [50]).landed, refereed(1, [], 4, [4]).delay], [2, 1, 3]);
}

fn rule_each_band_has_its_delay_and_penalty() {
    let results = [0, 1, 4, 5, 9, 10, 14, 15].map(|short| refereed(1, [20], 1, [0, 20 - short]));
    expect(results.map(|cutter| cutter.delay), [0, 0, 0, 1, 1, 2, 2, 3]);
    expect(results.map(|cutter| cutter.penalty), [0, 1, 1, 2, 2, 3, 3, 4]);
}

fn rule_penalties_pile_up_but_strength_stops_at_0() {
    let cutter = refereed(1, [20, 4], 1, [0, 0, 0]);
    expect([cutter.steps, cutter.penalty], [[0, 3, 0], 4]);
}

fn rule_a_plan_spends_all_its_strength_and_stays_secret() {
    let game = fresh(2);
    for choice in ["oak", 2, 17, 9, 9, 9, 9, 9, 9, 9, 9, 9] { game.apply(choice); }
    expect([game.cutters[0].strengths[-1], game.turn(), game.piles.oak.len()], [12, 1, 3]);
    expect(["17" in game.view(1).status, game.view(1).secret], [false, true]);
}

fn rule_the_least_delay_wins_and_then_the_least_distance() {
    let game = fresh(3);
    game.cuts = 0;
    game.cutters = [[5, 2], [5, 1], [6, 0]].map(|score| #{ delay: score[0], distance: score[1], steps: [0] });
    expect(game.winners(), [1]);
    game.cutters[0].distance = 1;
    expect(game.winners(), [0, 1]);
}
