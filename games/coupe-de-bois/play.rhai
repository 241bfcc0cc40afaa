// The rules of Coupe de bois. Each seat is a woodcutter, and the script is the referee.
// A woodcutter chooses a species, a zone, and the strength for the felling and for each cut but the
// last, which takes what is left. In the contest, the move "next" asks for the next step.

fn setup(seats) {
    let piles = #{};
    for tree in shuffled(pieces("tree")) {
        if !(tree.species in piles) { piles[tree.species] = []; }
        piles[tree.species].push(tree.id);
    }
    let game = #{ piles: piles, seats: seats, seat: 0, is_planning: true, cutters: [], cuts: vars("cuts"), told: "" };
    game.cutters.pad(seats, woodcutter());
    game
}

// `strengths` starts with the felling's. `steps` has what each step of the contest came to.
fn woodcutter() { #{ tree: (), aim: (), strengths: [], landed: (), distance: (), delay: 0, penalty: 0, steps: [] } }

fn strength_left() { this.cutters[this.seat].strengths.reduce(|left, spent| left - spent, vars("strength")) }

fn turn() { this.seat }

fn moves() {
    if !this.is_planning { return ["next"]; }
    let found = [];
    if this.cutters[this.seat].tree == () {
        for species in this.piles.keys() {
            if !this.piles[species].is_empty() { found.push(species); }
        }
    } else if this.cutters[this.seat].aim == () {
        for zone in 1..=vars("zones") { found.push(zone); }
    } else {
        for strength in 0..=this.strength_left() { found.push(strength); }
    }
    found
}

fn apply(choice) {
    let seat = this.seat;
    this.told = "";
    if !this.is_planning {
        this.told = if this.cutters[seat].steps.is_empty() { this.cutters[seat].fell() } else { this.cutters[seat].cut() };
        if this.cutters[seat].steps.len() > this.cuts && seat + 1 < this.seats { this.seat += 1; }
    } else if this.cutters[seat].tree == () {
        let id = this.piles[choice].pop();
        this.cutters[seat].tree = items("tree").find(|tree| tree.id == id);
    } else if this.cutters[seat].aim == () {
        this.cutters[seat].aim = choice;
    } else {
        this.cutters[seat].strengths.push(choice);
        if this.cutters[seat].strengths.len() == this.cuts { this.hand_in(); }
    }
}

fn hand_in() {
    let left = this.strength_left();
    this.cutters[this.seat].strengths.push(left);
    this.told = say("Rend son plan.", "Hands in a plan.");
    this.seat = (this.seat + 1) % this.seats;
    this.is_planning = this.seat > 0;
}

// Felling and limbing. Here and in `cut`, `this` is one woodcutter, and the result is the referee's words.
fn fell() {
    let zones = vars("zones");
    let clockwise = (this.tree.zone + zones - this.aim) % zones;
    let apart = min(clockwise, zones - clockwise);
    let turns = min(this.strengths[0] / vars("turn_cost"), apart);
    this.landed = (this.aim - 1 + if clockwise == apart { turns } else { zones - turns }) % zones + 1;
    this.distance = apart - turns;
    let row = vars("limbing")[this.distance];
    this.delay = row.delay;
    this.penalty = row.penalty;
    this.steps.push(row.delay);
    say(
        `Vise la zone ${this.aim} avec ${this.strengths[0]} de force. Le tronc tombe en ${this.landed}, à un écart de ${this.distance} : retard ${row.delay}, malus ${row.penalty}.`,
        `Aims at zone ${this.aim} with ${this.strengths[0]} strength. The trunk lands in ${this.landed}, at a distance of ${this.distance}: delay ${row.delay}, penalty ${row.penalty}.`
    )
}

fn cut() {
    let n = this.steps.len();
    let resistance = this.tree.resistances[n - 1];
    let short = resistance - max(this.strengths[n] - this.penalty, 0);
    let band = vars("bands").find(|band| band.from <= short && short <= band.to);
    let words = say(
        `Coupe ${n} : force ${this.strengths[n]} moins ${this.penalty} de malus, contre ${resistance} : retard ${band.delay}.`,
        `Cut ${n}: strength ${this.strengths[n]} less ${this.penalty} penalty, against ${resistance}: delay ${band.delay}.`
    );
    this.delay += band.delay;
    this.penalty = max(this.penalty - vars("recovery"), 0) + band.penalty;
    this.steps.push(band.delay);
    words
}

fn winners() {
    if this.cutters[-1].steps.len() <= this.cuts { return; }
    let best = ();
    let found = [];
    for (cutter, seat) in this.cutters {
        let rank = cutter.delay * vars("zones") + cutter.distance;
        if best == () || rank < best { best = rank; found = []; }
        if rank == best { found.push(seat); }
    }
    found
}

// It takes any tree and any zone, and spreads its strength about evenly. It reads no secret.
fn bot(moves) {
    if this.cutters[this.seat].aim == () { return shuffled(moves)[0]; }
    let planned = this.cutters[this.seat].strengths.len();
    let wanted = if planned == 0 {
        vars("turn_cost") * random(3)
    } else {
        (this.strength_left() + this.cuts - planned) / (this.cuts + 1 - planned) + random(3) - 1
    };
    min(max(wanted, 0), moves[-1])
}

fn measures() {
    #{ species: this.cutters.map(|cutter| cutter.tree.species), delay: this.cutters.map(|cutter| cutter.delay) }
}

// The table.

fn say(fr, en) { if lang() == "fr" { fr } else { en } }

fn cutter_name(seat) { say(`Bûcheron ${seat + 1}`, `Woodcutter ${seat + 1}`) }

fn tokens(kind, points, tray) {
    let things = [];
    let values = items("token").filter(|token| token.kind == kind);
    values.sort(|a, b| b.value - a.value);
    for token in values {
        for n in 0..points / token.value { things.push(#{ piece: `token/${token.id}`, tray: tray }); }
        points %= token.value;
    }
    things
}

fn view(viewer) {
    let card = size("tree");
    let left = size("clearing").width / 2 + card.width / 2 + 10;
    let things = [#{ piece: "clearing/ring", x: 0, y: 0 }];
    let acting = this.cutters[this.seat];
    // The cutter whose last step was told stays in view until the next one starts.
    let shown = if acting.steps.is_empty() && this.seat > 0 { this.cutters[this.seat - 1] } else { acting };
    if shown.landed != () {
        let turn = (shown.landed - 1) * 360.0 / vars("zones") - 90;
        things.push(#{ piece: "clearing/trunk", x: 21 * cos(turn.to_radians()), y: 21 * sin(turn.to_radians()), turn: turn });
    }
    for (species, n) in this.piles.keys() {
        if this.piles[species].is_empty() { continue; }
        things.push(#{
            id: species, piece: `tree/${species}-1`, back: true, text: `${this.piles[species].len()}`, name: vars("species")[species].name,
            x: left + n / 2 * (card.width + 6), y: (n % 2 - 0.5) * (card.height + 6),
        });
    }
    let seats = [];
    for (cutter, seat) in this.cutters {
        let name = cutter_name(seat);
        seats.push(#{ name: name, score: if !cutter.steps.is_empty() { cutter.delay } });
        if cutter.tree == () { continue; }
        let is_done = cutter.steps.len() > this.cuts;
        let id = if is_done { cutter.tree.id } else { `${cutter.tree.species}-1` };
        things.push(#{ piece: `tree/${id}`, back: !is_done, tray: name });
        things += tokens("delay", cutter.delay, name);
        if !is_done { things += tokens("penalty", cutter.penalty, name); }
    }
    let status = if this.is_planning { if viewer == this.seat { this.question() } else { "" } } else { this.told };
    #{ things: things, seats: seats, status: status, secret: this.is_planning }
}

fn question() {
    let cutter = this.cutters[this.seat];
    let n = cutter.strengths.len();
    if cutter.tree == () { return say("Choisissez un arbre.", "Pick a tree."); }
    if cutter.aim == () { return say("Quelle zone visez-vous ?", "Which zone do you aim at?"); }
    let asked = if n == 0 { say("Quelle force pour l’abattage ?", "How much strength for the felling?") } else {
        say(`Quelle force pour la coupe ${n} sur ${this.cuts} ?`, `How much strength for cut ${n} of ${this.cuts}?`)
    };
    let spent = cutter.strengths.reduce(|all, strength| `${all} ${strength}`, "");
    let so_far = if n == 0 { "" } else { say(` Votre plan :${spent}.`, ` Your plan:${spent}.`) };
    asked + say(` Il vous en reste ${this.strength_left()}.`, ` You have ${this.strength_left()} left.`) + so_far
}

fn gesture(choice) {
    let cutter = this.cutters[this.seat];
    if !this.is_planning {
        let n = cutter.steps.len();
        #{ label: if n == 0 { say("Abattre", "Fell the tree") } else { say(`Coupe ${n}`, `Cut ${n}`) } }
    } else if cutter.tree == () {
        #{ picks: [choice] }
    } else if cutter.aim == () {
        #{ label: `Zone ${choice}` }
    } else {
        #{ number: choice }
    }
}

// A plan stays out of the log until the contest.
fn describe(choice) {
    if this.cutters[this.seat].tree == () { `${vars("species")[choice].name}.` } else { "" }
}

fn result() { this.told }

fn why_not(picks) { say("Vous avez déjà un arbre.", "You already have a tree.") }
