//! Boards as SVG. The picture follows the viewer's light or dark theme, and no mark relies on colour alone.

use std::fmt::Write;

use crate::games::cat::{Cell, CellSet, Position};
use crate::wire::names::named_enum;

/// The distances between the centres of neighbouring columns and rows, and the room around the board.
const COL_STEP: u32 = 44;
const ROW_STEP: u32 = 38;
const MARGIN: u32 = 36;

/// The cat's face, 40 units square.
const CAT: &str = include_str!("../../web/cat.svg");

named_enum! {
    pub enum Overlay {
        Analysis = "analysis",
        Enclosure = "enclosure",
    }
}

/// What to mark on the board.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// Each gets a dot.
    pub winning: CellSet,
    /// Each gets a question mark.
    pub unknown: CellSet,
    /// Gets a star.
    pub best: Option<Cell>,
    /// A line through these cells, with a small circle on each gap.
    pub ring: Vec<Cell>,
    /// A solid line and not a dashed one.
    pub ring_holds: bool,
}

pub fn draw(position: &Position, marks: &Marks) -> String {
    let mut svg = String::new();
    write_picture(&mut svg, position, marks).expect("writing to a string cannot fail");
    svg
}

fn centre(cell: Cell) -> (u32, u32) {
    let x = u32::from(cell.col) * COL_STEP + u32::from(cell.row % 2) * COL_STEP / 2;
    (MARGIN + 12 + x, MARGIN + 12 + u32::from(cell.row) * ROW_STEP)
}

fn write_picture(svg: &mut String, position: &Position, marks: &Marks) -> std::fmt::Result {
    let (size, cat, walls) = (position.size(), position.cat(), position.walls());
    let (width, height) =
        (centre(Cell::new(1, size.cols() - 1)).0 + MARGIN, centre(Cell::new(size.rows() - 1, 0)).1 + MARGIN);
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" role="img">"#
    )?;
    writeln!(svg, "<title>Circle the Cat on a {size} board, with the cat at {cat}</title>")?;
    svg.push_str(include_str!("picture_parts.xml"));
    writeln!(svg, r#"<defs><g id="cat" transform="translate(-20 -20)">{CAT}</g></defs>"#)?;
    writeln!(svg, r#"<rect class="paper" width="{width}" height="{height}" rx="16"/>"#)?;
    for row in 0..size.rows() {
        writeln!(svg, r#"<text x="14" y="{}">{row}</text>"#, centre(Cell::new(row, 0)).1 + 4)?;
    }
    for col in 0..size.cols() {
        writeln!(svg, r#"<text x="{}" y="18">{col}</text>"#, centre(Cell::new(0, col)).0)?;
    }
    place(svg, "open", position.open() - size.edge())?;
    place(svg, "exit", position.open() & size.edge())?;
    place(svg, "wall", walls)?;
    if !marks.ring.is_empty() {
        let points: Vec<String> =
            marks.ring.iter().map(|&cell| centre(cell)).map(|(x, y)| format!("{x},{y}")).collect();
        let class = if marks.ring_holds { "ring" } else { "ring broken" };
        writeln!(svg, r#"<polygon class="{class}" points="{}"/>"#, points.join(" "))?;
    }
    let best: CellSet = marks.best.into_iter().collect();
    place(svg, "gap", marks.ring.iter().copied().collect::<CellSet>() - walls - best)?;
    place(svg, "winning", marks.winning - best)?;
    place(svg, "unknown", marks.unknown - best)?;
    place(svg, "best", best)?;
    place(svg, "cat", CellSet::of(cat))?;
    writeln!(svg, "</svg>")
}

/// Draws one of the shapes in `picture_parts.xml` on each cell.
fn place(svg: &mut String, shape: &str, cells: CellSet) -> std::fmt::Result {
    cells
        .iter()
        .map(centre)
        .try_for_each(|(x, y)| writeln!(svg, r##"<use href="#{shape}" x="{x}" y="{y}"/>"##))
}
