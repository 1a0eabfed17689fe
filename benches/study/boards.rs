//! Which boards can be won, and by which first walls.

use nimcat::games::cat::deal::Deal;
use nimcat::games::cat::{Cell, CellSet, Position, Side, Size};

use crate::{BOARDS, catcher_wins, dealt, each, empty, percent, solver, table};

pub fn empty_boards() {
    let sizes = Size::SIDES.flat_map(|rows| Size::SIDES.filter_map(move |cols| Size::new(rows, cols)));
    let sizes: Vec<Size> = sizes.filter(|size| size.area() <= 13 * 13).collect();
    let won = each("empty boards", &sizes, |&size| {
        catcher_wins(&mut solver(), &empty(size)).then(|| size.to_string())
    });
    let won: Vec<String> = won.into_iter().flatten().collect();
    println!(
        "Of the {} empty boards with up to 169 cells, the catcher wins: {}",
        sizes.len(),
        won.join(", ")
    );
}

/// Tries every set of one, two and three walls on 11×11.
pub fn few_walls() {
    let add = |position: &Position, wall: Cell| position.after(wall).with_turn(Side::Catcher);
    let after = |position: Position, last: Cell| position.moves().iter().filter(move |&wall| wall > last);
    let start = empty(Size::DEFAULT);
    let outcomes = each("every board with up to three walls", start.moves().iter(), |first| {
        let (mut solver, one) = (solver(), add(&start, first));
        let mut outcomes = vec![(1, catcher_wins(&mut solver, &one))];
        for second in after(one, first) {
            let two = add(&one, second);
            outcomes.push((2, catcher_wins(&mut solver, &two)));
            outcomes
                .extend(after(two, second).map(|third| (3, catcher_wins(&mut solver, &add(&two, third)))));
        }
        outcomes
    });
    let row = |walls: u8| {
        let won: Vec<bool> =
            outcomes.iter().flatten().filter(|(count, _)| *count == walls).map(|&(_, won)| won).collect();
        vec![walls.to_string(), won.len().to_string(), won.iter().filter(|&&won| won).count().to_string()]
    };
    table(
        "Every board with few walls",
        &["Starting walls", "Boards", "Won by the catcher"],
        (1..=3).map(row),
    );
}

pub fn by_wall_count() {
    let row = |walls: usize| {
        let label = format!("boards with {walls} walls");
        let outcomes = each(&label, 0..BOARDS, |seed| {
            let (mut solver, board) = (solver(), dealt(seed, walls, Deal::Random));
            [board, board.with_turn(Side::Cat)].map(|position| catcher_wins(&mut solver, &position))
        });
        vec![
            walls.to_string(),
            percent(outcomes.iter().map(|won| won[0])),
            percent(outcomes.iter().map(|won| won[1])),
        ]
    };
    let head = ["Starting walls", "Catcher first", "Cat first"];
    table("Boards that the catcher can win", &head, [3, 4, 5, 6, 7, 8, 10, 12].map(row));
}

/// How often a first wall wins, by its distance from the cat.
pub fn first_walls() {
    let deals = [Deal::Hard, Deal::Medium];
    let solved = deals.map(|deal| {
        each(&format!("first walls on {deal:?} boards"), 0..BOARDS, |seed| {
            let board = dealt(seed, 8, deal);
            (board.moves(), solver().winning_moves(&board).winning)
        })
    });
    let mut near = CellSet::of(Size::DEFAULT.centre());
    let row = |distance: u8| {
        let layer = near.neighbours() - near;
        near = near | layer;
        let share =
            |boards: &Vec<(CellSet, CellSet)>| {
                percent(boards.iter().flat_map(|&(open, winning)| {
                    (open & layer).iter().map(move |wall| winning.contains(wall))
                }))
            };
        [distance.to_string()].into_iter().chain(solved.iter().map(share)).collect()
    };
    table(
        "First walls that win",
        &["Distance from the cat", "`hard` boards", "`medium` boards"],
        (1..=7).map(row),
    );
}
