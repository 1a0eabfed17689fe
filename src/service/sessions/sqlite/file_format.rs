//! Reading what is really on the disk, which SQLite does not read back while it has the pages in memory.
//!
//! <https://www.sqlite.org/fileformat.html> gives the layout.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

/// Where the first page gives the size of a page. The largest size does not fit there, and is written as 1.
const PAGE_SIZE: usize = 16;
const MAX_PAGE_BYTES: u64 = 65536;
/// Where it says whether the file is used with a log, and the value that says so.
const JOURNAL_MODE: usize = 18;
const WITH_LOG: u8 = 2;
/// Where it says whether the schema has outgrown it, and the value that says so.
const PAGE_KIND: usize = 100;
const HAS_CHILDREN: u8 = 5;
const CELL_COUNT: usize = 103;
const LAST_CHILD: usize = 108;
/// Where the list of its cells' offsets starts. Each cell starts with the number of another child.
const CELL_OFFSETS: usize = 112;

const LOG_HEADER_BYTES: u64 = 32;
const FRAME_HEADER_BYTES: u64 = 24;
/// A frame counts only if it has the same salt as the log.
const SALT_IN_LOG: Range<usize> = 16..24;
const SALT_IN_FRAME: Range<usize> = 8..16;

/// The pages that hold the schema, as they are in the file itself, without its log.
pub struct SchemaPages(Vec<u8>);

impl SchemaPages {
    pub fn read(file: &File) -> io::Result<Self> {
        let page_size = page_size(file)?;
        let mut pages = read_at(file, 0, page_size)?;
        for child in children(&pages).unwrap_or_default() {
            let offset = u64::from(child.saturating_sub(1)) * page_size;
            pages.extend(read_at(file, offset, page_size)?);
        }
        Ok(Self(pages))
    }

    /// A backup is not, until a server has opened it.
    pub fn is_used_with_log(&self) -> bool {
        self.0.get(JOURNAL_MODE) == Some(&WITH_LOG)
    }

    pub fn contains(&self, text: &str) -> bool {
        memchr::memmem::find(&self.0, text.as_bytes()).is_some()
    }
}

/// The numbers of the pages that the schema has moved to, if it has outgrown the first.
fn children(first_page: &[u8]) -> Option<Vec<u32>> {
    if first_page.get(PAGE_KIND) != Some(&HAS_CHILDREN) {
        return None;
    }
    let mut children = vec![u32_at(first_page, LAST_CHILD)?];
    for cell in 0..usize::from(u16_at(first_page, CELL_COUNT)?) {
        let offset = u16_at(first_page, CELL_OFFSETS + 2 * cell)?;
        children.push(u32_at(first_page, offset.into())?);
    }
    Some(children)
}

/// One page's entry in the log. Its header has a checksum of the whole log up to it.
pub struct LogFrame {
    offset: u64,
    header: Vec<u8>,
}

impl LogFrame {
    /// The frame with this number, counted from 1, in the log of `file`.
    pub fn read(file: &File, log: &File, number: u64) -> io::Result<Self> {
        let offset = LOG_HEADER_BYTES + (number - 1) * (FRAME_HEADER_BYTES + page_size(file)?);
        Ok(Self { offset, header: read_at(log, offset, FRAME_HEADER_BYTES)? })
    }

    pub fn is_still_in(&self, log: &File) -> io::Result<bool> {
        let log_header = read_at(log, 0, LOG_HEADER_BYTES)?;
        let header = read_at(log, self.offset, FRAME_HEADER_BYTES)?;
        let salt = header.get(SALT_IN_FRAME);
        Ok(header == self.header && salt.is_some() && salt == log_header.get(SALT_IN_LOG))
    }
}

/// It is 0 for an empty file.
fn page_size(file: &File) -> io::Result<u64> {
    let start = read_at(file, 0, PAGE_SIZE as u64 + 2)?;
    let size = u16_at(&start, PAGE_SIZE).unwrap_or(0);
    Ok(if size == 1 { MAX_PAGE_BYTES } else { size.into() })
}

fn u16_at(bytes: &[u8], offset: usize) -> Option<u16> {
    bytes.get(offset..)?.first_chunk().copied().map(u16::from_be_bytes)
}

fn u32_at(bytes: &[u8], offset: usize) -> Option<u32> {
    bytes.get(offset..)?.first_chunk().copied().map(u32::from_be_bytes)
}

/// It gives fewer bytes if the file ends first.
fn read_at(mut file: &File, offset: u64, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length as usize);
    file.seek(SeekFrom::Start(offset))?;
    file.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}
