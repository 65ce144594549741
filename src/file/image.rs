//! PNG and JPEG files, as planes of pixels in any size.

use std::io::Cursor;

use resize::px::Gray;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::base::{Error, Result, invalid, limits};

const PNG: &[u8] = b"\x89PNG";
const JPEG: &[u8] = b"\xFF\xD8\xFF";
/// The factor that takes 8 bits to 16.
const WIDENING: u16 = 257;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Red,
    Green,
    Blue,
    Alpha,
    Grey,
}

pub struct Image {
    /// The height and the width as they are stored.
    size: [usize; 2],
    /// Grey or three colours, and then perhaps alpha.
    channels: usize,
    /// Row by row. A sample of 16 bits is big-endian.
    data: Vec<u8>,
    has_16_bits: bool,
    /// How a camera was held, as Exif numbers it from 1 to 8.
    orientation: u32,
}

pub fn begins(bytes: &[u8]) -> bool {
    bytes.starts_with(PNG) || bytes.starts_with(JPEG)
}

impl Image {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let image = if bytes.starts_with(PNG) { Self::png(bytes)? } else { Self::jpeg(bytes)? };
        let samples = image.size[0] * image.size[1] * image.channels;
        if samples == 0 || image.data.len() != samples << usize::from(image.has_16_bits) {
            return Err(damaged("its pixels do not fill it"));
        }
        Ok(image)
    }

    fn png(bytes: &[u8]) -> Result<Self> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::EXPAND);
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        limits::IMAGE_PIXELS.check(u64::from(width) * u64::from(height))?;
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut data = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut data).map_err(damaged)?;
        Ok(Self {
            size: [height as usize, width as usize],
            channels: frame.color_type.samples(),
            data,
            has_16_bits: frame.bit_depth == png::BitDepth::Sixteen,
            orientation: orientation(reader.info().exif_metadata.as_deref()),
        })
    }

    fn jpeg(bytes: &[u8]) -> Result<Self> {
        // Unless it is strict, the decoder fills the rest of a file that was cut short with grey.
        let options = (DecoderOptions::default().set_strict_mode(true))
            .set_max_width(u16::MAX.into())
            .set_max_height(u16::MAX.into())
            .jpeg_set_out_colorspace(ColorSpace::RGB);
        let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
        decoder.decode_headers().map_err(damaged)?;
        let (width, height) = decoder.dimensions().unwrap_or_default();
        // The height may follow the pixels, where no limit would see it in time.
        if height == 0 {
            return Err(damaged("its header gives no height"));
        }
        limits::IMAGE_PIXELS.check(width * height)?;
        Ok(Self {
            size: [height, width],
            channels: 3,
            data: decoder.decode().map_err(damaged)?,
            has_16_bits: false,
            orientation: orientation(decoder.exif().map(Vec::as_slice)),
        })
    }

    /// The height and the width of the upright image.
    pub fn size(&self) -> [usize; 2] {
        let [height, width] = self.size;
        if self.is_sideways() { [width, height] } else { [height, width] }
    }

    /// One channel of the upright image, stretched to a height and a width. It runs from 0 to 255.
    pub fn plane(&self, channel: Channel, [height, width]: [usize; 2]) -> Result<Vec<f32>> {
        let [rows, columns] = self.size();
        let mut whole = Vec::with_capacity(rows * columns);
        for row in 0..rows {
            let pixels = (0..columns).map(|column| self.stored_position(row, column));
            whole.extend(pixels.map(|pixel| Gray::new(self.level(pixel, channel))));
        }
        let mut resized = vec![Gray::new(0); height * width];
        resize::new(columns, rows, width, height, resize::Pixel::Gray16, resize::Type::Triangle)
            .and_then(|mut resizer| resizer.resize(&whole, &mut resized))
            .map_err(|_| invalid!("the image cannot be resized to {width} by {height}"))?;
        Ok(resized.iter().map(|level| f32::from(level.value()) / f32::from(WIDENING)).collect())
    }

    fn is_sideways(&self) -> bool {
        self.orientation > 4
    }

    /// Which stored pixel stands in a row and a column of the upright image.
    fn stored_position(&self, row: usize, column: usize) -> usize {
        let [height, width] = self.size;
        let (row, column) = if self.is_sideways() { (column, row) } else { (row, column) };
        let row = if matches!(self.orientation, 3 | 4 | 6 | 7) { height - 1 - row } else { row };
        let is_mirrored = matches!(self.orientation, 2 | 3 | 7 | 8);
        row * width + if is_mirrored { width - 1 - column } else { column }
    }

    fn level(&self, pixel: usize, channel: Channel) -> u16 {
        let stored = |offset: usize| {
            let at = pixel * self.channels + offset;
            if self.has_16_bits {
                u16::from_be_bytes([self.data[2 * at], self.data[2 * at + 1]])
            } else {
                u16::from(self.data[at]) * WIDENING
            }
        };
        match channel {
            Channel::Alpha if self.channels.is_multiple_of(2) => stored(self.channels - 1),
            Channel::Alpha => u16::MAX,
            _ if self.channels < 3 => stored(0),
            Channel::Red => stored(0),
            Channel::Green => stored(1),
            Channel::Blue => stored(2),
            Channel::Grey => {
                // The weights of ITU-R BT.601, which TensorFlow, Pillow and OpenCV use.
                let [red, green, blue] = [0, 1, 2].map(|offset| u32::from(stored(offset)));
                ((299 * red + 587 * green + 114 * blue + 500) / 1000) as u16
            }
        }
    }
}

/// An image with no readable Exif data is taken to be upright.
fn orientation(exif: Option<&[u8]>) -> u32 {
    let stated = || {
        let exif = exif::Reader::new().read_raw(exif?.to_vec()).ok()?;
        exif.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?.value.get_uint(0)
    };
    stated().filter(|number| (1..=8).contains(number)).unwrap_or(1)
}

fn damaged(reason: impl std::fmt::Display) -> Error {
    invalid!("the image cannot be read ({}); is the file complete?", reason.to_string().trim_end())
}
