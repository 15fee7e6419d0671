//! Taking pictures into a slot, and carrying them wherever the campaign goes.

use std::fs;
use std::path::PathBuf;

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, GenericImageView, ImageEncoder, Rgb, RgbImage, RgbaImage};

use super::store::{Folder, run};
use crate::engine::audience::Audience::{self, Gm, Players};
use crate::engine::lexer::quote;
use crate::export::{Format, render};
use crate::host::{Actor, Host};
use crate::store::{checkpoints, pack, pictures};

/// Writes a red picture of 200×100 pixels, and gives its path as a word of a command.
pub fn red(folder: &Folder, name: &str) -> String {
    let path = folder.temporary.path().join(name);
    RgbImage::from_pixel(200, 100, Rgb([255, 0, 0])).save(&path).unwrap();
    quote(path.to_str().unwrap())
}

fn html(folder: &Folder, slot: &str, audience: Audience) -> String {
    let (name, campaign) = folder.saves.read(slot).unwrap();
    render("A", &folder.saves.find(&name).unwrap().1, &campaign, audience, None, Format::Html).unwrap()
}

fn file(folder: &Folder, name: &str, bytes: &[u8]) -> PathBuf {
    let path = folder.temporary.path().join(name);
    fs::write(&path, bytes).unwrap();
    path
}

fn taken(host: &Host, path: &std::path::Path) -> DynamicImage {
    pictures::pixels(host.folder(), &host.take_picture(path).unwrap()).unwrap()
}

#[test]
fn a_picture_of_each_kind_reaches_the_chronicle_only_when_it_is_shown() {
    for (name, kind) in [("hush.png", "png"), ("hush.JPG", "jpeg"), ("hush.webp", "jpeg")] {
        let folder = Folder::new();
        let mut host = folder.play("a", &format!("handout Map picture={}", red(&folder, name)));
        fs::remove_file(folder.temporary.path().join(name)).unwrap();
        let pictures =
            |audience| html(&folder, "a", audience).matches(&format!("src=\"data:image/{kind};")).count();
        assert_eq!((pictures(Players), pictures(Gm)), (0, 1));
        run(&mut host, "handout Map text=North\ndisclose Map");
        assert_eq!(pictures(Players), 2);
        assert!(!host.campaign().history().lines_from(0).any(|line| line.contains("hush")));
        run(&mut host, "handout Map picture=\"\"");
        assert_eq!(pictures(Players), 1);
    }
}

#[test]
fn a_photograph_is_turned_upright_and_loses_its_metadata() {
    let (folder, mut bytes) = (Folder::new(), Vec::new());
    // One tag, which says that the picture is to be turned a quarter clockwise, and then some words.
    let exif = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0The traitor's house";
    let mut encoder = JpegEncoder::new(&mut bytes);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    RgbImage::new(16, 8).write_with_encoder(encoder).unwrap();
    let tells = |bytes: &[u8]| String::from_utf8_lossy(bytes).contains("traitor");
    // Its name is wrong, as a downloaded picture's often is.
    let (host, path) = (folder.play("a", ""), file(&folder, "photo.png", &bytes));
    assert_eq!(taken(&host, &path).dimensions(), (8, 16));
    assert!(tells(&bytes) && !pictures::all(host.folder()).unwrap().values().any(|kept| tells(kept)));
}

#[test]
fn a_wide_picture_is_reduced_and_what_is_transparent_turns_white() {
    let folder = Folder::new();
    let path = folder.temporary.path().join("erased.png");
    RgbaImage::from_pixel(4096, 4, [9, 9, 9, 0].into()).save(&path).unwrap();
    let kept = taken(&folder.play("a", ""), &path);
    assert_eq!((kept.dimensions(), kept.get_pixel(0, 0).0), ((2048, 2), [255; 4]));
}

#[test]
fn a_file_that_cannot_be_shown_is_refused_with_the_reason() {
    let folder = Folder::new();
    let mut host = folder.play("a", "");
    red(&folder, "red.png");
    let png = fs::read(folder.temporary.path().join("red.png")).unwrap();
    let mut vast = png.clone();
    vast[16..24].copy_from_slice(&[8000_u32.to_be_bytes(); 2].concat());
    let checksum = crc32fast::hash(&vast[12..29]);
    vast[29..33].copy_from_slice(&checksum.to_be_bytes());
    let heavy = file(&folder, "heavy.png", &png);
    fs::File::options().write(true).open(&heavy).unwrap().set_len((30 << 20) + 1).unwrap();
    for (path, reason) in [
        (file(&folder, "words.png", b"No picture at all."), "not a PNG, JPEG or WebP"),
        (file(&folder, "cut.png", &png[..50]), "damaged"),
        (file(&folder, "vast.png", &vast), "8000×8000 pixels; the limit is 50 million"),
        (heavy, "limit of 30 MB"),
        (folder.temporary.path().to_owned(), "not a file"),
        (folder.temporary.path().join("gone.png"), "Cannot read"),
    ] {
        let call = host.parse("handout Map known", Gm).unwrap().unwrap().with_word("picture", path.display());
        let refusal = host.submit(Actor::Script, &call).err().unwrap();
        assert!(refusal.reason.contains(reason), "{refusal}");
    }
    assert!(host.campaign().revision() == 0 && pictures::all(host.folder()).unwrap().is_empty());
}

#[test]
fn pictures_go_along_with_every_copy_of_a_slot() {
    let (folder, other) = (Folder::new(), Folder::new());
    let mut host = folder.play("a", &format!("scene Ford picture={}\nevening open", red(&folder, "a.png")));
    let packed = pack::pack("packed", host.folder(), host.campaign()).unwrap();
    let copies = [
        folder.saves.copy("a", "b").unwrap(),
        pack::unpack(&folder.saves, &file(&folder, "pack", packed.as_bytes()), None).unwrap(),
        checkpoints::restore(&folder.saves, "a", 1).unwrap().name,
    ];
    host.move_to(&other.saves).unwrap();
    for (folder, slot) in copies.iter().map(|slot| (&folder, slot.as_str())).chain([(&other, "a")]) {
        assert!(html(folder, slot, Players).contains("data:image/png"), "{slot}");
    }
    let renamed = file(&folder, "pack", packed.replace(".png\": ", ".txt\": ").as_bytes());
    assert!(
        pack::unpack(&folder.saves, &renamed, None).unwrap_err().to_string().contains("pictures is damaged")
    );
}
