//! A slot's pictures. Each is drawn afresh from the GM's file, so that nothing but its pixels goes along, and is named
//! after its own bytes. A name therefore never comes to mean another picture, and tells nothing of the file.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufReader, Cursor};
use std::path::Path;

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Rgb, RgbImage};

use super::disk::{self, Readers};
use super::{StoreError, Stored, files};

const FOLDER: &str = "pictures";
const MEGABYTES: u64 = 30;
const MEGAPIXELS: u64 = 50;
/// The pixels along the longer side of a picture that is kept.
const SIDE: u32 = 2048;
const QUALITY: u8 = 88;
/// The hexadecimal digits of a name.
const DIGITS: usize = 40;

/// The bytes of each picture, by its name.
pub type Pictures = BTreeMap<String, Vec<u8>>;

/// Whether `word` is such a name as [`take`] gives, and so no path.
pub fn is_name(word: &str) -> bool {
    word.split_once('.').is_some_and(|(hash, kind)| {
        hash.len() == DIGITS
            && hash.bytes().all(|digit| digit.is_ascii_hexdigit())
            && ["png", "jpeg"].contains(&kind)
    })
}

fn refused(path: &Path, problem: &str) -> StoreError {
    StoreError::Refused(format!("{} {problem}.", path.display()))
}

fn unreadable(path: &Path) -> impl Fn(ImageError) -> StoreError {
    move |fault| match fault {
        ImageError::Unsupported(_) => refused(path, "is not a PNG, JPEG or WebP picture"),
        fault => refused(path, &format!("is a damaged picture: {}", fault.to_string().trim_end_matches('.'))),
    }
}

/// Reads the head of a picture, which is enough to hold it to the limits.
fn open(path: &Path) -> Stored<(impl ImageDecoder + use<>, Option<ImageFormat>)> {
    let about = fs::metadata(path).map_err(StoreError::io("read", path))?;
    if !about.is_file() {
        return Err(refused(path, "is not a file"));
    }
    if about.len() > MEGABYTES << 20 {
        return Err(refused(path, &format!("is larger than the limit of {MEGABYTES} MB")));
    }
    let reader =
        File::open(path).and_then(|file| ImageReader::new(BufReader::new(file)).with_guessed_format());
    let reader = reader.map_err(StoreError::io("read", path))?;
    let format = reader.format();
    let decoder = reader.into_decoder().map_err(unreadable(path))?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MEGAPIXELS * 1_000_000 {
        return Err(refused(
            path,
            &format!("has {width}×{height} pixels; the limit is {MEGAPIXELS} million"),
        ));
    }
    Ok((decoder, format))
}

/// Says quickly whether [`take`] would refuse the file for its kind or its size.
pub fn check(path: &Path) -> Stored {
    open(path).map(drop)
}

/// The picture on white paper, so that black lines can be seen on a dark screen, and what was erased stays erased.
fn on_paper(picture: DynamicImage) -> DynamicImage {
    if !picture.color().has_alpha() {
        return picture.into_rgb8().into();
    }
    let picture = picture.into_rgba8();
    let blended = |x, y| {
        let [red, green, blue, alpha] = picture.get_pixel(x, y).0;
        Rgb([red, green, blue].map(|ink| 255 - (u16::from(255 - ink) * u16::from(alpha) / 255) as u8))
    };
    RgbImage::from_fn(picture.width(), picture.height(), blended).into()
}

/// Copies the picture at `path` into the `slot`, upright and no larger than a screen needs, and gives its name there.
pub fn take(slot: &Path, path: &Path) -> Stored<String> {
    let (mut decoder, format) = open(path)?;
    let orientation = decoder.orientation().map_err(unreadable(path))?;
    let mut picture = on_paper(DynamicImage::from_decoder(decoder).map_err(unreadable(path))?);
    if picture.width().max(picture.height()) > SIDE {
        picture = picture.thumbnail(SIDE, SIDE);
    }
    picture.apply_orientation(orientation);
    let mut bytes = Vec::new();
    let (kind, written) = match format {
        Some(ImageFormat::Png) => ("png", picture.write_to(Cursor::new(&mut bytes), ImageFormat::Png)),
        _ => ("jpeg", picture.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, QUALITY))),
    };
    written.map_err(unreadable(path))?;
    let name = format!("{}.{kind}", sha1_smol::Sha1::from(&bytes).digest());
    write(slot, &name, &bytes).map(|()| name)
}

pub fn write(slot: &Path, name: &str, bytes: &[u8]) -> Stored {
    let path = slot.join(FOLDER).join(name);
    files::make_folder(&slot.join(FOLDER))?;
    disk::write_whole(&path, bytes, Readers::AsBefore).map_err(StoreError::io("write", &path))
}

/// The bytes of one of the slot's pictures, unless it is missing.
pub fn read(slot: &Path, name: &str) -> Option<Vec<u8>> {
    is_name(name).then(|| fs::read(slot.join(FOLDER).join(name)).ok()).flatten()
}

/// The pixels of one of the slot's pictures, unless it is missing or damaged.
pub fn pixels(slot: &Path, name: &str) -> Option<DynamicImage> {
    let (decoder, _) = is_name(name).then(|| open(&slot.join(FOLDER).join(name)).ok())??;
    DynamicImage::from_decoder(decoder).ok()
}

/// Every picture of the slot, with those that only undo or an earlier checkpoint needs.
pub fn all(slot: &Path) -> Stored<Pictures> {
    let named = |path: &Path| Some(path.file_name()?.to_str().filter(|name| is_name(name))?.to_owned());
    let paths = files::list(&slot.join(FOLDER))?;
    let pictures = paths.iter().filter_map(|path| Some((named(path)?, path)));
    pictures.map(|(name, path)| Ok((name, fs::read(path).map_err(StoreError::io("read", path))?))).collect()
}
