//! Which boards can be won, and by which first walls.

use nimcat::games::cat::deal::Deal;
use nimcat::games::cat::{Cell, CellSet, Position, Side, Size};

use crate::{
    BOARD_COUNT, DEFAULT_WALLS, catcher_wins, dealt, empty, map_in_parallel, percent, print_table, solver,
};

/// The largest empty boards that are tried have as many cells as 13×13.
const MAX_EMPTY_BOARD_CELLS: usize = 13 * 13;

/// Lists the empty boards that the catcher wins.
pub fn empty_boards() {
    let mut sizes = Vec::new();
    for rows in Size::SIDES {
        for cols in Size::SIDES {
            let size = Size::new(rows, cols).expect("both sides are allowed");
            if size.area() <= MAX_EMPTY_BOARD_CELLS {
                sizes.push(size);
            }
        }
    }

    let outcomes =
        map_in_parallel("empty boards", &sizes, |&size| (size, catcher_wins(&mut solver(), &empty(size))));
    let won: Vec<String> =
        outcomes.iter().filter(|(_, won)| *won).map(|(size, _)| size.to_string()).collect();
    println!(
        "Of the {} empty boards with up to {MAX_EMPTY_BOARD_CELLS} cells, the catcher wins: {}",
        sizes.len(),
        won.join(", ")
    );
}

/// Who wins one board that has few walls.
struct FewWallsOutcome {
    wall_count: u8,
    catcher_wins: bool,
}

/// Tries every set of one, two and three walls on 11×11.
pub fn few_walls() {
    let first_walls = empty(Size::DEFAULT).moves().iter();
    let by_first_wall =
        map_in_parallel("every board with up to three walls", first_walls, outcomes_with_first_wall);
    let outcomes: Vec<FewWallsOutcome> = by_first_wall.into_iter().flatten().collect();

    let row = |wall_count: u8| {
        let boards = outcomes.iter().filter(|outcome| outcome.wall_count == wall_count);
        let won = boards.clone().filter(|outcome| outcome.catcher_wins);
        vec![wall_count.to_string(), boards.count().to_string(), won.count().to_string()]
    };
    print_table(
        "Every board with few walls",
        &["Starting walls", "Boards", "Won by the catcher"],
        (1..=3).map(row),
    );
}

/// Solves every board of up to three walls whose first wall in row order is `first`.
fn outcomes_with_first_wall(first: Cell) -> Vec<FewWallsOutcome> {
    let with_wall = |position: Position, wall: Cell| position.after(wall).with_turn(Side::Catcher);
    let cells_after =
        |position: Position, last: Cell| position.moves().iter().filter(move |&cell| cell > last);

    let mut solver = solver();
    let mut outcomes = Vec::new();
    let mut solve = |position: Position, wall_count: u8| {
        outcomes.push(FewWallsOutcome { wall_count, catcher_wins: catcher_wins(&mut solver, &position) });
    };

    let one_wall = with_wall(empty(Size::DEFAULT), first);
    solve(one_wall, 1);
    for second in cells_after(one_wall, first) {
        let two_walls = with_wall(one_wall, second);
        solve(two_walls, 2);
        for third in cells_after(two_walls, second) {
            solve(with_wall(two_walls, third), 3);
        }
    }
    outcomes
}

/// How often the catcher can win a random board, by its number of walls and by who moves first.
pub fn by_wall_count() {
    let row = |walls: usize| {
        let outcomes = map_in_parallel(&format!("boards with {walls} walls"), 0..BOARD_COUNT, |seed| {
            let mut solver = solver();
            let board = dealt(seed, walls, Deal::Random);
            let wins_moving_first = catcher_wins(&mut solver, &board);
            let wins_moving_second = catcher_wins(&mut solver, &board.with_turn(Side::Cat));
            (wins_moving_first, wins_moving_second)
        });
        let (moving_first, moving_second): (Vec<bool>, Vec<bool>) = outcomes.into_iter().unzip();
        vec![walls.to_string(), percent(moving_first), percent(moving_second)]
    };
    let headings = ["Starting walls", "Catcher first", "Cat first"];
    print_table("Boards that the catcher can win", &headings, [3, 4, 5, 6, 7, 8, 10, 12].map(row));
}

/// The first walls of one board.
struct FirstWalls {
    legal: CellSet,
    winning: CellSet,
}

/// How often a first wall wins, by its distance from the cat.
pub fn first_walls() {
    let hard = solve_first_walls(Deal::Hard);
    let medium = solve_first_walls(Deal::Medium);

    let mut rows = Vec::new();
    let mut nearer = CellSet::of(Size::DEFAULT.centre());
    for distance in 1..=7 {
        let layer = nearer.neighbours() - nearer;
        rows.push(vec![distance.to_string(), winning_share(&hard, layer), winning_share(&medium, layer)]);
        nearer = nearer | layer;
    }
    print_table("First walls that win", &["Distance from the cat", "`hard` boards", "`medium` boards"], rows);
}

fn solve_first_walls(deal: Deal) -> Vec<FirstWalls> {
    map_in_parallel(&format!("first walls on {deal:?} boards"), 0..BOARD_COUNT, |seed| {
        let board = dealt(seed, DEFAULT_WALLS, deal);
        FirstWalls { legal: board.moves(), winning: solver().winning_moves(&board).winning }
    })
}

/// The share of the legal first walls among `cells` that win, over all `boards`.
fn winning_share(boards: &[FirstWalls], cells: CellSet) -> String {
    let mut outcomes = Vec::new();
    for board in boards {
        for wall in (board.legal & cells).iter() {
            outcomes.push(board.winning.contains(wall));
        }
    }
    percent(outcomes)
}
