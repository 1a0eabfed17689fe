//! The word-wise operations on sets of cells, against the geometry of single cells.

use nimcat::games::cat::{Cell, CellSet, Size};

#[test]
fn neighbours_agree_with_the_cell_geometry_on_the_largest_board() {
    let board = Size::new(31, 31).unwrap().cells();
    let is_in_irregular_pattern =
        |cell: &Cell| (u32::from(cell.row) * 7 + u32::from(cell.col).pow(2)) % 5 == 0;
    let set: CellSet = board.iter().filter(is_in_irregular_pattern).collect();

    for cell in board.iter() {
        let count = cell.around().filter(|&near| set.contains(near)).count();
        assert_eq!(set.neighbours().contains(cell), count >= 1, "{cell}");
        assert_eq!(set.double_neighbours().contains(cell), count >= 2, "{cell}");
    }
}
