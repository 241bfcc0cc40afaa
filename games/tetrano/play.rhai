// Tetrano's rules. A move is a place: its cell times the number of sizes, plus its size from 0.

fn setup(seats) {
    let ranks = vars("ranks");
    let board = square_board(vars("side"), vars("side"));
    let left = [[], []];
    for seat in 0..2 {
        for rank in 0..ranks { left[seat].push(disc(seat, rank).count); }
    }
    #{ seat: 0, ranks: ranks, owners: winning_patterns(board, ranks, vars("run")), left: left, winner: (), last: () }
}

fn disc(seat, rank) {
    let player = ["sun", "moon"][seat];
    items("piece").find(|disc| disc.player == player && disc.rank == rank + 1)
}

// Every tower, line and stair.
fn winning_patterns(board, ranks, run) {
    let all = patterns(board.len() * ranks);
    for cell in 0..board.len() {
        let tower = [];
        for rank in 0..ranks { tower.push(cell * ranks + rank); }
        all.add(tower);
        for way in [[1, 0], [0, 1], [1, 1], [1, -1]] {
            let cells = [];
            for n in 0..run { cells.push(board.cell(board.column(cell) + n * way[0], board.row(cell) + n * way[1])); }
            if -1 in cells { continue; }
            for rise in [0, 1, -1] {
                for first in 0..ranks {
                    if !(first + rise * (run - 1) in 0..ranks) { continue; }
                    let places = [];
                    for (along, n) in cells { places.push(along * ranks + first + rise * n); }
                    all.add(places);
                }
            }
        }
    }
    all
}

// Those of the places that a seat still has a disc for.
fn affordable(seat, places) {
    if !(0 in this.left[seat]) { return places; }
    let found = [];
    for place in places {
        if this.left[seat][place % this.ranks] > 0 { found.push(place); }
    }
    found
}

fn open_to(seat) { this.affordable(seat, this.owners.held_by(-1)) }

fn turn() { this.seat }

fn moves() { this.open_to(this.seat) }

fn apply(place) {
    let seat = this.seat;
    this.owners[place] = seat;
    this.left[seat][place % this.ranks] -= 1;
    this.last = place;
    if !this.owners.completed(seat).is_empty() { this.winner = seat; }
    // A player who can place nothing passes.
    if !this.open_to(1 - seat).is_empty() { this.seat = 1 - seat; }
}

fn winners() {
    if this.winner != () { [this.winner] } else if this.moves().is_empty() { [] }
}

// The moves that win, or else those that stop the opponent from winning.
fn urgent() {
    let wins = this.affordable(this.seat, this.owners.completing(this.seat));
    if !wins.is_empty() { return wins; }
    this.affordable(this.seat, this.affordable(1 - this.seat, this.owners.completing(1 - this.seat)))
}

// The rulebook's solo opponent.
fn bot(moves) {
    let urgent = this.urgent();
    shuffled(if urgent.is_empty() { moves } else { urgent })[0]
}

// It prefers the places that bring the most patterns near to completion, and above all a double threat.
fn strong_bot(moves) {
    let urgent = this.urgent();
    if !urgent.is_empty() { return urgent[0]; }
    let worth = [];
    worth.pad(this.ranks * vars("cells"), 0);
    for lacking in 2..=this.ranks {
        let own = this.owners.chances(this.seat, lacking);
        let other = this.owners.chances(1 - this.seat, lacking);
        let weight = 3 ** (this.ranks - lacking);
        for place in moves {
            worth[place] += weight * (3 * own[place] + 2 * other[place]);
            if lacking == 2 && own[place] > 1 { worth[place] += 1000 * weight; }
            if lacking == 2 && other[place] > 1 { worth[place] += 100 * weight; }
        }
    }
    let best = moves[0];
    for place in shuffled(moves) {
        if worth[place] > worth[best] { best = place; }
    }
    best
}

fn winning_kind() {
    if this.winner == () { return; }
    let places = this.owners.completed(this.winner);
    if places[0] / this.ranks == places[1] / this.ranks {
        "stack"
    } else if places[0] % this.ranks == places[1] % this.ranks {
        "same"
    } else {
        "ordered"
    }
}

fn measures() {
    #{ pattern: this.winning_kind(), a_size_ran_out: 0 in this.left[0] || 0 in this.left[1] }
}

// The table.

fn say(fr, en) { if lang() == "fr" { fr } else { en } }

fn side_name(seat) { vars("names")[["sun", "moon"][seat]] }

fn cell_name(cell) { `${"ABCDEFGH"[cell % vars("side")]}${cell / vars("side") + 1}` }

fn view(seat) {
    let side = vars("side");
    let width = vars("cell");
    let things = [#{ piece: "board", x: side * width / 2.0, y: side * width / 2.0 }];
    let marked = if this.winner == () { [this.last] } else { this.owners.completed(this.winner) };
    for cell in 0..side * side {
        let at = #{ x: (cell % side + 0.5) * width, y: (cell / side + 0.5) * width };
        for rank in range(this.ranks - 1, -1, -1) {
            let place = cell * this.ranks + rank;
            let owner = this.owners[place];
            if owner >= 0 { things.push(at + #{ piece: `piece/${disc(owner, rank).id}`, marked: place in marked }); }
        }
        things.push(at + #{ id: `cell-${cell}`, name: cell_name(cell), size: [width - 2, width - 2] });
    }
    for owner in 0..2 {
        for (left, rank) in this.left[owner] {
            things.push(#{ id: `disc-${owner}-${rank}`, piece: `piece/${disc(owner, rank).id}`, tray: side_name(owner), text: `${left}` });
        }
    }
    let status = if this.winner == () { say("Choisissez un disque, puis une case.", "Pick a disc, then a cell.") } else { vars("names")[this.winning_kind()] };
    #{ things: things, seats: [#{ name: side_name(0) }, #{ name: side_name(1) }], status: status }
}

fn gesture(place) { #{ picks: [`disc-${this.seat}-${place % this.ranks}`, `cell-${place / this.ranks}`] } }

fn describe(place) {
    let rank = place % this.ranks + 1;
    let cell = cell_name(place / this.ranks);
    say(`Taille ${rank} en ${cell}.`, `Size ${rank} on ${cell}.`)
}

fn why_not(picks) {
    if picks[-1].starts_with("cell") {
        if picks.len() == 1 { return say("Choisissez d’abord un disque.", "Pick a disc first."); }
        say("Cette case a déjà un disque de cette taille.", "That cell already holds a disc of this size.")
    } else if picks[-1].starts_with(`disc-${this.seat}`) {
        say("Vous ne pouvez plus jouer cette taille.", "You can no longer play this size.")
    } else {
        say("Ce disque est à votre adversaire.", "That is your opponent’s disc.")
    }
}
