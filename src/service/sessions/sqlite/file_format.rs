//! Reading a database and its log straight from the disk. SQLite cannot be asked what is really there, because it
//! answers from the pages that it has in memory.
//!
//! <https://www.sqlite.org/fileformat.html> gives the layout.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

// The first page of a database has the file's header, followed by the root of the b-tree that holds the schema.

/// The field with the size of a page. The largest size does not fit in these two bytes, and is written as 1.
const PAGE_SIZE_OFFSET: usize = 16;
const MAX_PAGE_BYTES: u64 = 65536;
const JOURNAL_MODE_OFFSET: usize = 18;
/// The journal mode of a file that is used with a log.
const WAL_MODE: u8 = 2;
const PAGE_KIND_OFFSET: usize = 100;
/// The root's kind of page once the schema has outgrown the first page.
const INTERIOR_PAGE: u8 = 5;
/// How many cells the root has. A cell is an entry of the b-tree, and starts with the page number of a child.
const CELL_COUNT_OFFSET: usize = 103;
/// The page number of the last child, which has no cell.
const LAST_CHILD_OFFSET: usize = 108;
/// The list of the cells' offsets, with two bytes for each.
const CELL_POINTERS_OFFSET: usize = 112;

// A log has a header, followed by frames. Each frame has a header of its own, and one page.

const LOG_HEADER_BYTES: u64 = 32;
const FRAME_HEADER_BYTES: u64 = 24;
/// A frame is valid only if it has the same salt as the log. The log gets a new salt each time that it starts over.
const SALT_IN_LOG: Range<usize> = 16..24;
const SALT_IN_FRAME: Range<usize> = 8..16;

/// The pages that hold the schema, as they are in the file itself, without its log.
pub(crate) struct SchemaPages(Vec<u8>);

impl SchemaPages {
    pub(crate) fn read(file: &File) -> io::Result<Self> {
        let page_size = page_size(file)?;
        let mut pages = read_at(file, 0, page_size)?;
        for page_number in child_pages(&pages).unwrap_or_default() {
            // Pages are numbered from 1.
            let offset = u64::from(page_number.saturating_sub(1)) * page_size;
            pages.extend(read_at(file, offset, page_size)?);
        }
        Ok(Self(pages))
    }

    /// Whether the file is in WAL mode. A backup is not, until a server has opened it.
    pub(crate) fn is_used_with_log(&self) -> bool {
        self.0.get(JOURNAL_MODE_OFFSET) == Some(&WAL_MODE)
    }

    pub(crate) fn contains(&self, text: &str) -> bool {
        memchr::memmem::find(&self.0, text.as_bytes()).is_some()
    }
}

/// The numbers of the pages that the schema has moved to, if it has outgrown the first page.
fn child_pages(first_page: &[u8]) -> Option<Vec<u32>> {
    if first_page.get(PAGE_KIND_OFFSET) != Some(&INTERIOR_PAGE) {
        return None;
    }

    let mut children = vec![u32_at(first_page, LAST_CHILD_OFFSET)?];
    let cell_count = u16_at(first_page, CELL_COUNT_OFFSET)?;
    for cell in 0..usize::from(cell_count) {
        let cell_offset = u16_at(first_page, CELL_POINTERS_OFFSET + cell * size_of::<u16>())?;
        children.push(u32_at(first_page, cell_offset.into())?);
    }
    Some(children)
}

/// A frame of the log. Its header has a checksum of the log up to this frame, so the header vouches for all earlier
/// frames too.
pub(crate) struct LogFrame {
    offset: u64,
    header: Vec<u8>,
}

impl LogFrame {
    /// Reads the frame with this number, counted from 1, from the log of `file`.
    pub(crate) fn read(file: &File, log: &File, number: u64) -> io::Result<Self> {
        let frame_bytes = FRAME_HEADER_BYTES + page_size(file)?;
        let offset = LOG_HEADER_BYTES + (number - 1) * frame_bytes;
        Ok(Self { offset, header: read_at(log, offset, FRAME_HEADER_BYTES)? })
    }

    /// Whether the log still has this frame, and the frame is still valid.
    pub(crate) fn is_still_in(&self, log: &File) -> io::Result<bool> {
        let log_header = read_at(log, 0, LOG_HEADER_BYTES)?;
        let header = read_at(log, self.offset, FRAME_HEADER_BYTES)?;
        let Some(salt) = header.get(SALT_IN_FRAME) else { return Ok(false) };
        Ok(header == self.header && log_header.get(SALT_IN_LOG) == Some(salt))
    }
}

/// The size of a page in bytes, or 0 for an empty file.
fn page_size(file: &File) -> io::Result<u64> {
    let bytes = read_at(file, PAGE_SIZE_OFFSET as u64, size_of::<u16>() as u64)?;
    Ok(match u16_at(&bytes, 0) {
        None => 0,
        Some(1) => MAX_PAGE_BYTES,
        Some(size) => size.into(),
    })
}

fn u16_at(bytes: &[u8], offset: usize) -> Option<u16> {
    let chunk = bytes.get(offset..)?.first_chunk()?;
    Some(u16::from_be_bytes(*chunk))
}

fn u32_at(bytes: &[u8], offset: usize) -> Option<u32> {
    let chunk = bytes.get(offset..)?.first_chunk()?;
    Some(u32::from_be_bytes(*chunk))
}

/// Reads `length` bytes, or fewer if the file ends first.
fn read_at(mut file: &File, offset: u64, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length as usize);
    file.seek(SeekFrom::Start(offset))?;
    file.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}
