// The rules of Pingouins. A cell of `ice` holds its fish, as a negative number under a penguin, or 0
// for a hole. A move is [from, to], where `from` is -1 for a penguin that is still to be placed.

fn setup(seats) {
    let ice = hex_board(vars("rows"));
    for (tile, cell) in shuffled(pieces("ice")) { ice[cell] = tile.fish; }
    let each = vars("teams").find(|team| team.players == seats).penguins;
    let game = #{
        ice: ice, seats: seats, seat: 0, each: each, placed: 0, penguins: [], catches: [], is_over: false, pushes: 0,
        pushing: "pushing" in vars("played"), sliding: "sliding" in vars("played"),
    };
    game.penguins.pad(seats, []);
    game.catches.pad(seats, []);
    game
}

fn is_placing() { this.placed < this.seats * this.each }

fn moves_of(seat) {
    let found = [];
    if this.is_placing() {
        for cell in this.ice.holding(1) { found.push([-1, cell]); }
        return found;
    }
    for from in this.penguins[seat] {
        for side in 0..6 {
            let cells = this.ice.slide(from, side);
            if cells.is_empty() {
                if this.pushing && this.can_push(seat, from, side) { found.push([from, this.ice.step(from, side)]); }
            } else if this.sliding {
                found.push([from, cells[-1]]);
            } else {
                for to in cells { found.push([from, to]); }
            }
        }
    }
    found
}

// Whether a rival stands on that side, with water behind it.
fn can_push(seat, from, side) {
    let ahead = this.ice.ray(from, side);
    if ahead.is_empty() || this.ice[ahead[0]] >= 0 || ahead[0] in this.penguins[seat] { return false; }
    ahead.len() == 1 || this.ice[ahead[1]] == 0
}

fn owner_of(cell) { this.penguins.index_of(|cells| cell in cells) }

fn turn() { this.seat }

fn moves() { this.moves_of(this.seat) }

fn apply(choice) {
    let from = choice[0];
    let to = choice[1];
    let seat = this.seat;
    if from < 0 {
        this.penguins[seat].push(to);
        this.placed += 1;
    } else {
        if this.ice[to] < 0 {
            let rival = this.owner_of(to);
            this.penguins[rival].retain(|cell| cell != to);
            this.ice[from] = -this.ice[from];
            this.pushes += 1;
        } else {
            this.pick_up(seat, from);
        }
        let penguin = this.penguins[seat].index_of(from);
        this.penguins[seat][penguin] = to;
    }
    this.ice[to] = -this.ice[to].abs();
    this.pass_on();
}

fn pick_up(seat, cell) {
    this.catches[seat].push(this.ice[cell].abs());
    this.ice[cell] = 0;
}

// Gives the turn to the next player who can move, or ends the game.
fn pass_on() {
    for later in 1..=this.seats {
        let seat = (this.seat + later) % this.seats;
        if !this.moves_of(seat).is_empty() {
            this.seat = seat;
            return;
        }
    }
    for seat in 0..this.seats {
        for cell in this.penguins[seat] { this.pick_up(seat, cell); }
        this.penguins[seat] = [];
    }
    this.is_over = true;
}

fn fish_of(seat) { this.catches[seat].reduce(|all, fish| all + fish, 0) }

fn winners() {
    if !this.is_over { return; }
    let best = -1;
    let found = [];
    for seat in 0..this.seats {
        let rank = this.fish_of(seat) * (this.ice.len() + 1) + this.catches[seat].len();
        if rank > best { best = rank; found = []; }
        if rank == best { found.push(seat); }
    }
    found
}

// It heads for the most fish, with room to move on. It reads nothing that is hidden.
fn bot(moves) {
    let best = ();
    let most = -1;
    for choice in shuffled(moves) {
        let to = choice[1];
        let worth = if this.ice[to] < 0 { 30 } else { 6 * this.ice[to] };
        for cell in this.ice.neighbours(to) { worth += max(this.ice[cell], 0); }
        if worth > most { most = worth; best = choice; }
    }
    best
}

fn measures() {
    let fish = [];
    for seat in 0..this.seats { fish.push(this.fish_of(seat)); }
    #{ fish: fish, tiles_left: this.ice.filled().len(), pushes: if this.pushing { this.pushes } }
}

// The table.

fn say(fr, en) { if lang() == "fr" { fr } else { en } }

fn tile(fish) { `ice/${items("ice").find(|tile| tile.fish == fish).id}` }

fn view(viewer) {
    let width = size("ice").width + 1;
    let teams = items("penguin");
    let tiles = [(), tile(1), tile(2), tile(3)];
    let things = [];
    let seats = [];
    for cell in 0..this.ice.len() {
        let at = this.ice.centre(cell);
        let thing = #{ id: `tile-${cell}`, x: at[0] * width, y: at[1] * width, name: `${cell + 1}` };
        things.push(thing + if this.ice[cell] == 0 { #{ size: [width / 2, width / 2] } } else { #{ piece: tiles[this.ice[cell].abs()] } });
    }
    for seat in 0..this.seats {
        let team = teams[seat];
        let penguin = #{ piece: `penguin/${team.id}`, panel: "front" };
        for cell in this.penguins[seat] {
            things.push(penguin + #{ id: `penguin-${cell}`, x: things[cell].x, y: things[cell].y, name: `${cell + 1}` });
        }
        if this.is_placing() {
            for waiting in this.penguins[seat].len()..this.each { things.push(penguin + #{ id: `waiting-${seat}`, tray: team.name }); }
        }
        let is_known = this.is_over || vars("scores") == "open";
        if !this.catches[seat].is_empty() {
            let top = if is_known { tiles[this.catches[seat][-1]] } else { "ice" };
            things.push(#{ piece: top, back: !is_known, tray: team.name, text: `${this.catches[seat].len()}` });
        }
        seats.push(#{ name: team.name, colour: team.colour, score: if is_known || seat == viewer { this.fish_of(seat) } });
    }
    let status = if this.is_over { "" } else { say("Choisissez un pingouin, puis une tuile.", "Pick a penguin, then a tile.") };
    #{ things: things, seats: seats, status: status, secret: vars("scores") == "secret" && !this.is_placing() }
}

fn gesture(choice) {
    let penguin = if choice[0] < 0 { `waiting-${this.seat}` } else { `penguin-${choice[0]}` };
    #{ picks: [penguin, if this.ice[choice[1]] < 0 { `penguin-${choice[1]}` } else { `tile-${choice[1]}` }] }
}

fn describe(choice) {
    let from = choice[0] + 1;
    let to = choice[1] + 1;
    if from == 0 {
        say(`Se pose sur la tuile ${to}.`, `Starts on tile ${to}.`)
    } else if this.ice[choice[1]] < 0 {
        say(`Pousse à l’eau le rival de la tuile ${to}.`, `Pushes the rival on tile ${to} into the sea.`)
    } else {
        say(`Va de la tuile ${from} à la tuile ${to}.`, `Goes from tile ${from} to tile ${to}.`)
    }
}

fn why_not(picks) {
    if picks.len() == 1 {
        if this.is_placing() { return say("Prenez un de vos pingouins à poser.", "Pick one of your penguins that is still to be placed."); }
        say("Prenez un de vos pingouins qui peut bouger.", "Pick one of your penguins that can move.")
    } else if this.is_placing() {
        say("Il faut une tuile libre à un seul poisson.", "A penguin starts on a free tile with one fish.")
    } else if this.sliding {
        say("Un pingouin glisse tout droit jusqu’au premier obstacle.", "A penguin slides straight on, up to the first obstacle.")
    } else {
        say("Un pingouin va tout droit, sans franchir ni trou ni pingouin.", "A penguin goes straight, and crosses no hole and no penguin.")
    }
}
