use nimcat::games::cat::{CellSet, Size};

#[test]
fn neighbours_agree_with_the_cell_geometry_on_the_largest_board() {
    let board = Size::new(31, 31).unwrap().cells();
    let set: CellSet =
        board.iter().filter(|cell| (u32::from(cell.row) * 7 + u32::from(cell.col).pow(2)) % 5 == 0).collect();
    for cell in board.iter() {
        let count = cell.around().filter(|&near| set.contains(near)).count();
        assert_eq!(set.neighbours().contains(cell), count >= 1, "{cell}");
        assert_eq!(set.double_neighbours().contains(cell), count >= 2, "{cell}");
    }
}
