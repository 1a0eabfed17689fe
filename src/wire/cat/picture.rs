//! Boards as SVG. The picture follows the viewer's light or dark theme, and no mark relies on colour alone.

use std::fmt::{self, Write};

use crate::games::cat::{Cell, CellSet, Position, Size};
use crate::wire::names::named_enum;

// All lengths are in the SVG's own units, which are pixels at the picture's natural size.

/// The distance between the centres of neighbouring cells in a row.
const COL_STEP: u32 = 44;
/// The distance between the centres of neighbouring rows.
const ROW_STEP: u32 = 38;
/// The room between the centres of the outermost cells and the sides of the picture.
const MARGIN: u32 = 36;
/// The extra room at the top and on the left, for the numbers of the columns and rows.
const LABEL_ROOM: u32 = 12;
const ROW_LABEL_X: u32 = 14;
const COL_LABEL_Y: u32 = 18;
/// Text is placed by its baseline, so a row's number is set this much below the row's centre.
const BASELINE_OFFSET: u32 = 4;

/// The styles, and a shape for each kind of cell and mark.
const STYLES_AND_SHAPES: &str = include_str!("picture_parts.xml");
/// The cat's face, 40 units square.
const CAT_FACE: &str = include_str!("../../web/cat.svg");

named_enum! {
    /// Which answer to mark on the picture of a board.
    pub(crate) enum Overlay {
        Analysis = "analysis",
        Enclosure = "enclosure",
    }
}

/// What to mark on the board.
#[derive(Clone, Debug, Default)]
pub(crate) struct Marks {
    /// The winning moves, which get a dot.
    pub winning: CellSet,
    /// The moves that are not settled, which get a question mark.
    pub unknown: CellSet,
    /// The best move, which gets a star in place of any other mark.
    pub best: Option<Cell>,
    /// The cells of a ring, in order. A line is drawn through them, with a small circle on each open cell.
    pub ring: Vec<Cell>,
    /// Whether the catcher can keep the cat off the ring. The ring's line is solid if so, and dashed otherwise.
    pub ring_holds: bool,
}

/// The picture of a position, as a whole SVG document.
pub(crate) fn draw(position: &Position, marks: &Marks) -> String {
    let mut svg = String::new();
    write_picture(&mut svg, position, marks).expect("writing to a string cannot fail");
    svg
}

fn write_picture(svg: &mut String, position: &Position, marks: &Marks) -> fmt::Result {
    write_opening(svg, position)?;
    write_labels(svg, position.size())?;

    let edge = position.size().edge();
    write_shapes(svg, "open", position.open() - edge)?;
    write_shapes(svg, "exit", position.open() & edge)?;
    write_shapes(svg, "wall", position.walls())?;
    write_marks(svg, marks, position.walls())?;
    write_shapes(svg, "cat", CellSet::of(position.cat()))?;

    writeln!(svg, "</svg>")
}

/// Writes the opening tag, the title, the definitions of the shapes and the background.
fn write_opening(svg: &mut String, position: &Position) -> fmt::Result {
    let size = position.size();
    let cat = position.cat();
    // Odd rows reach furthest to the right.
    let width = centre_x(Cell::new(1, size.cols() - 1)) + MARGIN;
    let height = centre_y(Cell::new(size.rows() - 1, 0)) + MARGIN;

    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" role="img">"#
    )?;
    writeln!(svg, "<title>Circle the Cat on a {size} board, with the cat at {cat}</title>")?;
    svg.push_str(STYLES_AND_SHAPES);
    writeln!(svg, r#"<defs><g id="cat" transform="translate(-20 -20)">{CAT_FACE}</g></defs>"#)?;
    writeln!(svg, r#"<rect class="paper" width="{width}" height="{height}" rx="16"/>"#)
}

/// Writes the number of each row and each column.
fn write_labels(svg: &mut String, size: Size) -> fmt::Result {
    for row in 0..size.rows() {
        let y = centre_y(Cell::new(row, 0)) + BASELINE_OFFSET;
        writeln!(svg, r#"<text x="{ROW_LABEL_X}" y="{y}">{row}</text>"#)?;
    }
    for col in 0..size.cols() {
        let x = centre_x(Cell::new(0, col));
        writeln!(svg, r#"<text x="{x}" y="{COL_LABEL_Y}">{col}</text>"#)?;
    }
    Ok(())
}

fn write_marks(svg: &mut String, marks: &Marks, walls: CellSet) -> fmt::Result {
    if !marks.ring.is_empty() {
        let point = |&cell: &Cell| format!("{},{}", centre_x(cell), centre_y(cell));
        let points: Vec<String> = marks.ring.iter().map(point).collect();
        let class = if marks.ring_holds { "ring" } else { "ring broken" };
        writeln!(svg, r#"<polygon class="{class}" points="{}"/>"#, points.join(" "))?;
    }

    let ring: CellSet = marks.ring.iter().copied().collect();
    let best = marks.best.map_or(CellSet::EMPTY, CellSet::of);
    write_shapes(svg, "gap", ring - walls - best)?;
    write_shapes(svg, "winning", marks.winning - best)?;
    write_shapes(svg, "unknown", marks.unknown - best)?;
    write_shapes(svg, "best", best)
}

/// Draws the shape with this id on each of `cells`.
fn write_shapes(svg: &mut String, shape_id: &str, cells: CellSet) -> fmt::Result {
    for cell in cells.iter() {
        writeln!(svg, r##"<use href="#{shape_id}" x="{}" y="{}"/>"##, centre_x(cell), centre_y(cell))?;
    }
    Ok(())
}

fn centre_x(cell: Cell) -> u32 {
    let indent = if cell.row % 2 == 1 { COL_STEP / 2 } else { 0 };
    LABEL_ROOM + MARGIN + indent + u32::from(cell.col) * COL_STEP
}

fn centre_y(cell: Cell) -> u32 {
    LABEL_ROOM + MARGIN + u32::from(cell.row) * ROW_STEP
}
