// Hiperlaberinto's rules.
//
// A cell of `board` holds its tile's openings, 0 if it is empty, or -1 for a chamber. A tile in a hand
// or a pile is its place in `kinds`. `tasks` lists what is still to happen in this turn, and the first
// is what someone must decide now. A move is a cell, [cell, openings] to lay a tile, [ghost, cell] to
// move a ghost, or "swap", "done" or "roll".

fn setup(seats) {
    let n = vars("region");
    let board = square_board(2 * n, 2 * n);
    let regions = [];
    let crowns = shuffled([0, 1, 2, 3]);
    for (corner, region) in [[0, 0], [1, 0], [1, 1], [0, 1]] {
        let starts = [];
        for along in 1..n { starts += [in_region(board, corner, along, 0), in_region(board, corner, 0, along)]; }
        regions.push(#{
            colour: vars("colours")[region], crown: crowns[region], starts: starts, way_out: in_region(board, corner, 0, 0),
            chamber: in_region(board, corner, n - 1, n - 1), crypt: in_region(board, corner, vars("lair"), vars("lair")),
        });
        board[regions[region].chamber] = -1;
    }
    let game = #{
        board: board, regions: regions, kinds: [], pile: [], discards: [], deck: shuffled(pieces("destiny").map(|card| card.id)),
        explorers: [], ghosts: [], seats: seats, seat: 0, tasks: [], laid: 0, walked: 0, effects: [], spare: [], pointed: [],
        hand: vars("hand"), lay: vars("lay"), steps: vars("steps"), printed: pieces("path").len(),
        turns: 0, replaced: 0, winner: (), rolled: (), card: (), told: "",
    };
    game.add_tiles();
    for (region, seat) in shuffled([0, 1, 2, 3]).extract(0, seats) {
        game.explorers.push(#{ region: region, cell: (), hand: [], crown: (), charms: 0, coming: [] });
        game.explorers[seat].hand = game.drawn(game.hand);
        game.tasks.push(#{ kind: "start", seat: seat });
    }
    game.tasks.push(#{ kind: "act", seat: 0 });
    game
}

// A cell of the region in that corner, counted from its exit.
fn in_region(board, corner, column, row) {
    let last = 2 * vars("region") - 1;
    board.cell(if corner[0] == 0 { column } else { last - column }, if corner[1] == 0 { row } else { last - row })
}

fn add_tiles() {
    let tiles = items("path");
    for (tile, kind) in tiles {
        let openings = this.board.openings(tile.exits);
        let replaces = [];
        for old in tiles {
            if old.id in (tile.get("replaces") ?? []) { replaces += this.board.turnings(this.board.openings(old.exits)); }
        }
        this.kinds.push(#{ id: tile.id, openings: openings, turnings: this.board.turnings(openings), replaces: replaces });
        this.pile.pad(this.pile.len() + tile.count, kind);
    }
    this.pile = shuffled(this.pile);
}

// What is where.

fn kind_of(openings) {
    for (kind, place) in this.kinds {
        if openings in kind.turnings { return place; }
    }
}

fn chamber_of(seat) { this.regions[this.explorers[seat].region].chamber }

fn goal_of(seat) {
    let crown = this.explorers[seat].crown;
    if crown == () { this.chamber_of(seat) } else { this.regions[crown].way_out }
}

// The board with a seat's own chamber open on every side.
fn ground(seat) {
    let board = this.board;
    board[this.chamber_of(seat)] = 15;
    board
}

fn has_effect(seat, card) { seat == this.seat && card in this.effects }

fn is_barred(seat, cell) { cell in this.ghosts && !this.has_effect(seat, "ghostly-body") }

fn is_held(seat) { this.is_barred(seat, this.explorers[seat].cell) }

fn can_move(seat) { !this.is_held(seat) && !this.has_effect(seat, "giant-web") }

fn can_lay(seat) { !this.is_held(seat) && !this.has_effect(seat, "lights-out") }

fn is_at_door(seat) {
    this.explorers[seat].crown == () && this.chamber_of(seat) in this.ground(seat).joined(this.explorers[seat].cell)
}

fn is_at_exit(seat) {
    let cell = this.explorers[seat].cell;
    this.explorers[seat].crown != () && cell == this.goal_of(seat) && this.board[cell] > 0
}

// Those of the cells that have a tile with no ghost on it.
fn walkable(cells) {
    let found = [];
    for cell in cells {
        if this.board[cell] > 0 && !(cell in this.ghosts) { found.push(cell); }
    }
    found
}

// Those of the cells that have a tile with nobody on it.
fn free(cells) {
    let taken = this.explorers.map(|explorer| explorer.cell);
    this.walkable(cells).filter(|cell| !(cell in taken))
}

// The legal moves.

fn turn() { this.tasks[0].seat }

fn moves() {
    let task = this.tasks[0];
    let seat = task.seat;
    let here = this.explorers[this.seat].cell;
    switch task.kind {
        "start" => this.regions[this.explorers[seat].region].starts,
        "act" => this.actions(),
        "take" | "point" => this.free(this.board.filled()),
        "door" | "roll" => ["roll"],
        "retreat" => this.walkable(this.board.joined(here)),
        "haunt" => or_done(this.drifts(task.ghosts, task.reach), task.is_optional),
        "shove" => {
            let onward = this.walkable(this.ground(task.victim).joined(this.explorers[task.victim].cell));
            if this.is_held(task.victim) { [] } else { or_done(onward, task.is_optional) }
        }
        "map" => or_done(this.placements(this.spare, true), true),
        "jump" => {
            let cells = [];
            for side in 0..4 { cells += this.board.ray(here, side).extract(0, 2); }
            if this.can_move(seat) { or_done(this.walkable(cells), true) } else { [] }
        }
        "cave-in" => this.free(this.board.neighbours(here)),
        "tomb" => this.pursuits(here),
        _ => [],
    }
}

fn or_done(moves, is_optional) { if is_optional && !moves.is_empty() { moves + ["done"] } else { moves } }

fn actions() {
    let seat = this.seat;
    let is_fresh = this.laid + this.walked == 0;
    let found = [];
    if this.laid < if this.walked == 0 { this.lay } else { 1 } { found = this.placements(this.explorers[seat].hand, is_fresh); }
    if this.laid <= 1 && this.walked < this.steps { found += this.walks(); }
    if !is_fresh { return or_done(found, true); }
    found.push("swap");
    if this.is_held(seat) || this.is_at_door(seat) || this.is_at_exit(seat) { found.push("done"); }
    found
}

fn walks() {
    let seat = this.seat;
    let here = this.explorers[seat].cell;
    let ground = this.ground(seat);
    if !this.can_move(seat) || ground[here] == 0 { return []; }
    let found = [];
    for cell in if "through-a-wall" in this.effects { ground.neighbours(here) } else { ground.joined(here) } {
        let is_own_chamber = cell == this.chamber_of(seat) && this.explorers[seat].crown != ();
        if (this.board[cell] > 0 || is_own_chamber) && !this.is_barred(seat, cell) { found.push(cell); }
    }
    found
}

// The ways to lay one of these tiles on the explorer's own path, or also anywhere else.
fn placements(tiles, may_meddle) {
    let seat = this.seat;
    if !this.can_lay(seat) { return []; }
    let here = this.explorers[seat].cell;
    let ground = this.ground(seat);
    let is_bare = ground[here] == 0;
    let path = ground.path(here);
    for cell in this.ghosts {
        if ground[cell] == 0 { ground[cell] = -1; }
    }
    let found = [];
    for (kind, place) in this.kinds {
        if !(place in tiles) { continue; }
        let fits = if may_meddle { ground.fits(kind.openings) } else { ground.fits(kind.openings, here) };
        if is_bare && ground[here] == 0 {
            fits.retain(|fit| fit[0] != here);
            for openings in kind.turnings { fits.push([here, openings]); }
        }
        found += fits;
        if kind.replaces.is_empty() { continue; }
        for wider in ground.widenings(kind.openings) {
            let cell = wider[0];
            if ground[cell] in kind.replaces && !(cell in this.ghosts) && (may_meddle || would_join(ground, wider, path)) { found.push(wider); }
        }
    }
    found
}

// Whether a tile would be part of a path.
fn would_join(ground, placement, path) {
    let cell = placement[0];
    if cell in path { return true; }
    ground[cell] = placement[1];
    for other in ground.joined(cell) {
        if other in path { return true; }
    }
    false
}

fn drifts(ghosts, reach) {
    let exits = this.regions.map(|region| region.way_out);
    let found = [];
    for ghost in ghosts {
        for cell in this.board.within(this.ghosts[ghost], reach) {
            if !(cell in exits) { found.push([ghost, cell]); }
        }
    }
    found
}

// The ways for the nearest ghost to come two cells closer.
fn pursuits(here) {
    let board = this.board;
    let distances = this.ghosts.map(|cell| board.distance(cell, here));
    let least = distances.reduce(|a, b| min(a, b), distances[0]);
    let nearest = [0, 1, 2, 3].filter(|ghost| distances[ghost] == least);
    let wanted = max(least - 2, if this.regions.some(|region| region.way_out == here) { 1 } else { 0 });
    if wanted >= least { [] } else { this.drifts(nearest, 2).filter(|drift| board.distance(drift[1], here) == wanted) }
}

// What a move does.

fn apply(choice) {
    let task = this.tasks.shift();
    this.told = "";
    if task.kind == "act" {
        this.act(choice);
    } else if choice != "done" {
        this.carry_out(task, choice);
    }
    // A task with nothing to decide is passed over.
    while this.winner == () && (this.run_automatic_task() || this.drop_empty_task()) {}
}

fn drop_empty_task() {
    let is_empty = (this.tasks[0].kind != "act" || this.laid + this.walked > 0) && this.moves().is_empty();
    if is_empty && this.tasks.shift().kind == "act" { this.end_action(); }
    is_empty
}

fn next(task) { this.tasks.insert(0, #{ seat: this.seat } + task); }

fn carry_out(task, choice) {
    let seat = this.seat;
    switch task.kind {
        "start" => { this.explorers[task.seat].cell = choice; }
        "take" => {
            let kind = this.lift(choice);
            this.explorers[seat].hand.push(kind);
            this.next(#{ kind: "refill" });
        }
        "door" => this.roll_at_door(),
        "roll" => this.roll_to_end_turn(),
        "retreat" => {
            let left = this.explorers[seat].cell;
            for other in 0..this.seats {
                if this.explorers[other].cell == left { this.explorers[other].cell = choice; }
            }
            this.discard_from(left);
        }
        "haunt" | "tomb" => { this.ghosts[choice[0]] = choice[1]; }
        "shove" => {
            this.explorers[task.victim].cell = choice;
            if task.steps > 1 { this.next(task + #{ steps: task.steps - 1 }); }
        }
        "map" => {
            this.spare = this.lay_tile(this.spare, choice);
            this.next(task);
        }
        "jump" => { this.explorers[seat].cell = choice; }
        "cave-in" => this.discard_from(choice),
        "point" => this.pointed.push(choice),
    }
}

fn act(choice) {
    let seat = this.seat;
    let here = this.explorers[seat].cell;
    let goes_on = type_of(choice) != "string";
    if choice == "swap" {
        this.discards += this.explorers[seat].hand;
        this.explorers[seat].hand = [];
    } else if type_of(choice) == "array" {
        let ground = this.ground(seat);
        // A tile that is not on the explorer's own path is meddling, which is a whole action.
        goes_on = would_join(ground, choice, ground.path(here));
        this.explorers[seat].hand = this.lay_tile(this.explorers[seat].hand, choice);
        this.laid += 1;
    } else if goes_on {
        if !(choice in this.ground(seat).joined(here)) { this.effects.retain(|effect| effect != "through-a-wall"); }
        this.explorers[seat].cell = choice;
        this.walked += 1;
    }
    if goes_on { this.next(#{ kind: "act" }); } else { this.end_action(); }
}

fn end_action() {
    let seat = this.seat;
    this.tasks = [#{ kind: "refill", seat: seat }];
    if this.is_at_door(seat) && this.can_move(seat) && !this.is_barred(seat, this.chamber_of(seat)) {
        this.tasks.push(#{ kind: "door", seat: seat });
    }
    if !this.ghosts.is_empty() { this.tasks.push(#{ kind: "roll", seat: seat }); }
    this.tasks.push(#{ kind: "end", seat: seat });
}

// It gives the tiles that are left.
fn lay_tile(tiles, placement) {
    if this.board[placement[0]] > 0 {
        this.discard_from(placement[0]);
        this.replaced += 1;
    }
    this.board[placement[0]] = placement[1];
    for (kind, place) in tiles {
        if placement[1] in this.kinds[kind].turnings { return tiles.extract(0, place) + tiles.extract(place + 1); }
    }
}

fn lift(cell) {
    let kind = this.kind_of(this.board[cell]);
    this.board[cell] = 0;
    kind
}

fn discard_from(cell) {
    let kind = this.lift(cell);
    this.discards.push(kind);
}

// So many tiles from the pile, or as many as there are.
fn drawn(count) {
    let tiles = [];
    for n in 0..count {
        if this.pile.is_empty() {
            this.pile = shuffled(this.discards);
            this.discards = [];
        }
        if !this.pile.is_empty() { tiles.push(this.pile.pop()); }
    }
    tiles
}

// Whether the first task needed nobody's choice, and has been done.
fn run_automatic_task() {
    let kind = this.tasks[0].kind;
    if !(kind in ["refill", "discard-spare", "turn-tiles", "end"]) { return false; }
    this.tasks.shift();
    let seat = this.seat;
    switch kind {
        "refill" => {
            let tiles = this.drawn(this.hand - this.explorers[seat].hand.len());
            this.explorers[seat].hand += tiles;
            if this.explorers[seat].hand.len() < this.hand { this.next(#{ kind: "take" }); }
        }
        "discard-spare" => {
            this.discards += this.spare;
            this.spare = [];
        }
        "turn-tiles" => {
            for cell in this.pointed {
                if this.pointed.filter(|other| other == cell).len() == 1 { this.board[cell] = this.board.turned(this.board[cell], 1); }
            }
            this.pointed = [];
        }
        "end" => this.end_turn(),
    }
    true
}

fn end_turn() {
    if this.ghosts.is_empty() && this.explorers.some(|explorer| explorer.crown != ()) {
        this.ghosts = this.regions.map(|region| region.crypt);
        this.told += say(" Los fantasmas despiertan.", " The ghosts wake up.");
    }
    this.turns += 1;
    this.seat = (this.seat + 1) % this.seats;
    this.effects = this.explorers[this.seat].coming;
    this.explorers[this.seat].coming = [];
    this.laid = 0;
    this.walked = 0;
    this.next(#{ kind: "act" });
}

fn roll_die() {
    let faces = vars("die");
    this.rolled = faces[random(faces.len())];
    this.told = say(`Saca ${colour_name(this.rolled)}.`, `Rolls ${colour_name(this.rolled)}.`);
    this.rolled
}

fn own_colour() { this.regions[this.explorers[this.seat].region].colour }

fn roll_at_door() {
    let face = this.roll_die();
    this.open_door(face);
}

fn open_door(face) {
    if face == "black" {
        this.next(#{ kind: "retreat" });
    } else if face == "white" || face == this.own_colour() {
        let region = this.regions[this.explorers[this.seat].region];
        this.explorers[this.seat].cell = region.chamber;
        this.explorers[this.seat].crown = region.crown;
        let crown = vars("colour")[this.regions[region.crown].colour];
        this.told += say(` Entra y toma la corona ${crown.feminine}.`, ` Enters, and takes the ${crown.name} crown.`);
    }
}

fn roll_to_end_turn() {
    let face = this.roll_die();
    this.obey_roll(face);
}

fn obey_roll(face) {
    let seat = this.seat;
    if this.is_at_exit(seat) && (face == this.own_colour() || (face == "white" && this.explorers[seat].charms > 0)) {
        this.winner = seat;
    } else if face != "black" {
        let ghosts = if face == "white" { [0, 1, 2, 3] } else { [vars("colours").index_of(face)] };
        this.next(#{ kind: "haunt", ghosts: ghosts, reach: vars("ghost_steps"), is_optional: false });
    } else if !this.deck.is_empty() {
        let card = this.deck.shift();
        if card != "magic-combination" { this.deck.push(card); }
        this.card = card;
        this.told += ` ${items("destiny").find(|item| item.id == card).name}.`;
        this.obey_card(card);
    }
}

fn obey_card(card) {
    let seat = this.seat;
    let left = (seat + 1) % this.seats;
    switch card {
        "magic-combination" => { this.explorers[seat].charms += 1; }
        "ghostly-body" => { this.explorers[seat].coming += [card, "through-a-wall"]; }
        "giant-web" | "lights-out" => this.explorers[seat].coming.push(card),
        "lost-in-the-labyrinth" => {
            for later in range(this.seats - 1, 0, -1) {
                this.next(#{ kind: "shove", victim: (seat + later) % this.seats, steps: 1, is_optional: false });
            }
        }
        "sacred-fire" => this.next(#{ kind: "haunt", ghosts: [0, 1, 2, 3], reach: 3, is_optional: true }),
        "old-map" => {
            this.spare = this.drawn(2);
            this.next(#{ kind: "discard-spare" });
            this.next(#{ kind: "map" });
        }
        "secret-passage" => this.next(#{ kind: "jump" }),
        "rolling-boulder" => this.next(#{ kind: "shove", seat: left, victim: seat, steps: 2, is_optional: true }),
        "cave-in" => this.next(#{ kind: "cave-in", seat: left }),
        "restless-tomb" => this.next(#{ kind: "tomb" }),
        "thieving-monkey" => {
            let hand = shuffled(this.explorers[seat].hand);
            this.discards += hand.extract(0, 2);
            this.explorers[seat].hand = hand.extract(2);
        }
        "living-labyrinth" => {
            this.next(#{ kind: "turn-tiles" });
            for later in range(this.seats - 1, -1, -1) { this.next(#{ kind: "point", seat: (seat + later) % this.seats }); }
        }
        "sandstorm" => {
            let hands = this.explorers.map(|explorer| explorer.hand);
            for (hand, giver) in hands { this.explorers[(giver + 1) % this.seats].hand = hand; }
        }
        _ => throw `the script has no rule for the destiny card ${card}; add one to obey_card`,
    }
}

fn winners() { if this.winner != () { [this.winner] } }

fn measures() {
    let crowns = [];
    for explorer in this.explorers {
        let apart = (this.regions[explorer.region].crown + 4 - explorer.region) % 4;
        crowns.push(["own", "neighbouring", "opposite", "neighbouring"][apart]);
    }
    #{ rounds: this.turns / this.seats + 1, crown: crowns, replacements: this.replaced }
}

fn in_use() { #{ path: this.printed - this.pile.len() - this.discards.len() } }

// The bot follows the shortest route. It reads no other hand, no pile and no closed treasure.

fn costs() { #{ empty: 1, wall: 3, avoid: this.ghosts, detour: 4 } }

fn bot(moves) {
    let task = this.tasks[0];
    switch task.kind {
        "act" | "map" => this.best_action(moves),
        "start" | "jump" | "retreat" => this.best_cell(task.seat, moves, 1),
        "shove" => this.best_cell(task.victim, moves, -1),
        "haunt" => this.best_drift(moves),
        _ => shuffled(moves)[0],
    }
}

// The cell that is nearest to a seat's goal or, with a `sense` of -1, farthest from it.
fn best_cell(seat, moves, sense) {
    let ground = this.ground(seat);
    let best = ();
    let least = ();
    for choice in shuffled(moves) {
        let cell = if choice == "done" { this.explorers[seat].cell } else { choice };
        let cost = sense * ground.cost(cell, this.goal_of(seat), this.costs());
        if least == () || cost < least { least = cost; best = choice; }
    }
    best
}

fn best_action(moves) {
    let seat = this.seat;
    let here = this.explorers[seat].cell;
    let route = this.ground(seat).route(here, this.goal_of(seat), this.costs());
    let placement = this.best_placement(moves, route);
    let can_walk = route.len() > 1 && route[1] in moves;
    if placement != () && !(can_walk && this.laid > 0) { return placement; }
    if can_walk { return route[1]; }
    if "done" in moves { "done" } else { "swap" }
}

// A tile that makes the route cheaper, at the first cell where it is not yet open.
fn best_placement(moves, route) {
    let ground = this.ground(this.seat);
    let costs = this.costs();
    for (cell, n) in route {
        let needed = 0;
        if n > 0 { needed |= ground.towards(cell, route[n - 1]); }
        if n + 1 < route.len() { needed |= ground.towards(cell, route[n + 1]); }
        if ground[cell] > 0 && (ground[cell] & needed) == needed { continue; }
        let best = ();
        // The empty cell that an explorer starts on has no cost to save.
        let least = ground.cost(route[0], route[-1], costs) + if n == 0 && ground[cell] == 0 { 1 } else { 0 };
        for kind in this.kinds {
            for openings in kind.turnings {
                ground[cell] = openings;
                let cost = ground.cost(route[0], route[-1], costs);
                if cost < least && [cell, openings] in moves { least = cost; best = [cell, openings]; }
            }
        }
        return best;
    }
}

// It takes a ghost away from its own explorer, and towards the others.
fn best_drift(moves) {
    let best = ();
    let most = ();
    for choice in shuffled(moves) {
        let gain = if choice == "done" { 0 } else { this.nuisance(choice[1]) - this.nuisance(this.ghosts[choice[0]]) };
        if most == () || gain > most { most = gain; best = choice; }
    }
    best
}

fn nuisance(cell) {
    let all = 0;
    for seat in 0..this.seats {
        let nearness = max(3 - this.board.distance(cell, this.explorers[seat].cell), 0);
        all += if seat == this.seat { -3 * nearness } else { nearness };
    }
    all
}

// The table.

fn say(es, en) { if lang() == "es" { es } else { en } }

fn colour_name(face) {
    switch face {
        "white" => say("blanco", "white"),
        "black" => say("negro", "black"),
        _ => vars("colour")[face].name,
    }
}

fn seat_name(seat) {
    let colour = this.regions[this.explorers[seat].region].colour;
    items("explorer").find(|explorer| explorer.id == colour).name
}

fn cell_name(cell) { `${"ABCDEFGHIJKLMNOPQRSTUVWX"[this.board.column(cell)]}${this.board.row(cell) + 1}` }

// A cell's centre, or a point that lies so many cells beside it.
fn point(cell, across, down) {
    #{ x: (this.board.column(cell) + 0.5 + across) * vars("cell"), y: (this.board.row(cell) + 0.5 + down) * vars("cell") }
}

fn tile_thing(openings) {
    let kind = this.kinds[this.kind_of(openings)];
    #{ piece: `path/${kind.id}`, turn: 90 * kind.turnings.index_of(openings) }
}

fn view(viewer) {
    let things = this.board_things();
    let seats = [];
    for (explorer, seat) in this.explorers {
        let colour = this.regions[explorer.region].colour;
        let name = this.seat_name(seat);
        seats.push(#{ name: name, colour: vars("colour")[colour].paint });
        let figure = #{ piece: `explorer/${colour}` };
        things.push(figure + if explorer.cell == () { #{ tray: name } } else { this.point(explorer.cell, 0.08 * seat - 0.12, -0.1) });
        for kind in explorer.hand {
            let own = #{ id: `hand-${kind}`, piece: `path/${this.kinds[kind].id}` };
            things.push(#{ tray: name } + if seat == viewer { own } else { #{ piece: "path", back: true } });
        }
        if explorer.crown != () { things.push(#{ piece: `treasure/${this.regions[explorer.crown].colour}`, panel: "middle", tray: name }); }
        for charm in 0..explorer.charms { things.push(#{ piece: "destiny/magic-combination", tray: name }); }
    }
    for (cell, ghost) in this.ghosts {
        things.push(this.point(cell, 0.21 - 0.14 * ghost, 0.16) + #{ id: `ghost-${ghost}`, piece: `ghost/${this.regions[ghost].colour}` });
    }
    let middle = say("En la mesa", "On the table");
    for kind in this.spare {
        let own = #{ id: `spare-${kind}`, piece: `path/${this.kinds[kind].id}` };
        things.push(#{ tray: middle } + if viewer == this.seat { own } else { #{ piece: "path", back: true } });
    }
    things.push(#{ piece: "path", back: true, tray: middle, text: `${this.pile.len()}` });
    if this.rolled != () { things.push(#{ piece: "die", panel: `${vars("die").index_of(this.rolled) + 1}`, tray: middle }); }
    if this.card != () { things.push(#{ piece: `destiny/${this.card}`, tray: middle }); }
    #{ things: things, seats: seats, status: if this.winner == () { this.question() } else { "" }, secret: true }
}

fn board_things() {
    let things = [];
    let width = vars("cell");
    let middle = vars("region") * width;
    let half = vars("quarter") / 2.0;
    for quarter in items("board") {
        things.push(#{ piece: `board/${quarter.id}`, x: middle + if quarter.west { -half } else { half }, y: middle + if quarter.north { -half } else { half } });
    }
    for (region, place) in this.regions {
        if this.explorers.some(|explorer| explorer.region == place && explorer.crown != ()) { continue; }
        things.push(this.point(region.chamber, 0, 0) + #{ piece: "treasure", back: true, panel: "middle" });
    }
    for cell in 0..this.board.len() {
        let spot = this.point(cell, 0, 0) + #{ id: `cell-${cell}`, name: this.cell_name(cell) };
        things.push(spot + if this.board[cell] > 0 { this.tile_thing(this.board[cell]) } else { #{ size: [width - 3, width - 3] } });
    }
    things
}

fn question() {
    let task = this.tasks[0];
    switch task.kind {
        "start" => say("Elige tu casilla de partida.", "Pick your starting cell."),
        "act" => say("Elige una loseta y una casilla, o la casilla a la que avanzas.", "Pick a tile and then a cell, or pick a cell to walk to."),
        "take" => say("No quedan losetas: toma una libre del tablero.", "No tiles are left: take a free one off the board."),
        "door" => say("Tira para entrar en tu cámara.", "Roll to enter your chamber."),
        "roll" => say("Tira para terminar tu turno.", "Roll to end your turn."),
        "retreat" => say("El suelo se hunde: retrocede una loseta.", "The floor gives way: step back one tile."),
        "haunt" | "tomb" => say("Elige un fantasma y su nueva casilla.", "Pick a ghost, then its new cell."),
        "shove" => say(`Elige adónde va ${this.seat_name(task.victim)}.`, `Pick where ${this.seat_name(task.victim)} goes.`),
        "map" => say("Puedes colocar las losetas que has robado.", "You may lay the tiles that you have drawn."),
        "jump" => say("Puedes saltar a una loseta.", "You may jump to a tile."),
        "cave-in" => say("Elige la loseta que se derrumba.", "Pick the tile that caves in."),
        "point" => say("Señala en secreto una loseta libre.", "Point, in secret, at a free tile."),
    }
}

fn gesture(choice) {
    let kind = this.tasks[0].kind;
    switch type_of(choice) {
        "string" => #{ label: switch choice {
            "swap" => say("Renovar la mano", "Swap your hand"),
            "roll" => say("Tirar el dado", "Roll the die"),
            _ => if kind == "act" && this.laid + this.walked == 0 { say("Pasar", "Pass") } else { say("Terminar", "Done") },
        } },
        "array" if kind in ["haunt", "tomb"] => #{ picks: [`ghost-${choice[0]}`, `cell-${choice[1]}`] },
        "array" => {
            let tile = this.tile_thing(choice[1]);
            let from = if kind == "map" { "spare" } else { "hand" };
            #{ picks: [`${from}-${this.kind_of(choice[1])}`, `cell-${choice[0]}`], label: `${tile.turn}°`, shows: tile }
        }
        _ => #{ picks: [`cell-${choice}`] },
    }
}

fn describe(choice) {
    let task = this.tasks[0];
    if choice == "swap" { return say("Renueva su mano.", "Swaps hands."); }
    if type_of(choice) == "string" || task.kind == "point" { return ""; }
    if task.kind in ["haunt", "tomb"] {
        let colour = colour_name(this.regions[choice[0]].colour);
        return say(`Mueve el fantasma ${colour} a ${this.cell_name(choice[1])}.`, `Moves the ${colour} ghost to ${this.cell_name(choice[1])}.`);
    }
    if type_of(choice) == "array" { return say(`Coloca una loseta en ${this.cell_name(choice[0])}.`, `Lays a tile on ${this.cell_name(choice[0])}.`); }
    let cell = this.cell_name(choice);
    switch task.kind {
        "take" | "cave-in" => say(`Retira la loseta de ${cell}.`, `Removes the tile on ${cell}.`),
        "shove" => say(`Mueve a ${this.seat_name(task.victim)} a ${cell}.`, `Moves ${this.seat_name(task.victim)} to ${cell}.`),
        _ => say(`Va a ${cell}.`, `Goes to ${cell}.`),
    }
}

fn result() { this.told }

fn why_not(picks) {
    let seat = this.seat;
    if this.tasks[0].kind != "act" { return this.question(); }
    if this.is_held(seat) { return say("Un fantasma te atrapa.", "A ghost holds you."); }
    if picks[0].starts_with("hand") {
        if !this.can_lay(seat) { return say("Estás a oscuras: no puedes colocar losetas.", "Your light is out: you cannot lay tiles."); }
        return say("La loseta debe conectar con un sendero, y no va bajo un fantasma.", "A tile must connect to a path, and never goes under a ghost.");
    }
    if !this.can_move(seat) { return say("La telaraña no te deja moverte.", "The web keeps you from moving."); }
    say("Solo se avanza a una loseta conectada y sin fantasma.", "You walk only to a connected tile with no ghost.")
}
