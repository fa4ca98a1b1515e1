//! `solve --picture`, on files as cameras and editors save them.

use std::{fs, path::Path};

use image::{DynamicImage, ImageEncoder, Rgb, RgbImage, codecs::jpeg::JpegEncoder, imageops};
use tempfile::tempdir;

use crate::{Run, run, solves};

const BOARD: &str = "8 1 3/4 0 2/7 6 5";
const TILE: u32 = 48;

/// Coloured rings, under a plain sky that is this many pixels high.
fn whole(sky: u32) -> RgbImage {
    RgbImage::from_fn(3 * TILE, 3 * TILE, |x, y| {
        let ring = |centre: f32| (x as f32 - centre).hypot(y as f32 + centre / 2.0) / 11.0;
        let rings = [0.0, 60.0, 170.0].map(|centre| (128.0 + 90.0 * ring(centre).sin()) as u8);
        Rgb(if y < sky { [120, 170, 240] } else { rings })
    })
}

fn cut(whole: &RgbImage, board: &str) -> RgbImage {
    let board: taquin::Board = board.parse().unwrap();
    RgbImage::from_fn(3 * TILE, 3 * TILE, |x, y| {
        match u32::from(board.tiles()[(y / TILE * 3 + x / TILE) as usize]).checked_sub(1) {
            Some(place) => whole[(place % 3 * TILE + x % TILE, place / 3 * TILE + y % TILE)],
            None => Rgb([20, 20, 20]),
        }
    })
}

fn solve(picture: &Path, options: &[&str]) -> Run {
    run(&[&["solve", "--picture", picture.to_str().unwrap()], options].concat())
}

fn solve_with_whole(whole: &RgbImage, scrambled: &RgbImage, options: &[&str]) -> Run {
    let folder = tempdir().unwrap();
    let [lid, picture] = ["lid.png", "puzzle.png"].map(|name| folder.path().join(name));
    whole.save(&lid).unwrap();
    scrambled.save(&picture).unwrap();
    solve(&picture, &[&["--whole", lid.to_str().unwrap()], options].concat())
}

#[test]
fn each_format_gives_the_board_whatever_the_file_is_called() {
    let folder = tempdir().unwrap();
    let scrambled = DynamicImage::from(cut(&whole(0), BOARD));
    let files = [
        ("colour.jpg", scrambled.clone()),
        ("alpha.webp", scrambled.to_rgba8().into()),
        ("deep.png", scrambled.to_rgb16().into()),
        ("grey.png", scrambled.to_luma8().into()),
    ];
    let misnamed = folder.path().join("picture.jpg");
    for (name, image) in files {
        image.save(folder.path().join(name)).unwrap();
        fs::rename(folder.path().join(name), &misnamed).unwrap();
        let answer = &solve(&misnamed, &["--json"]).json()[0];
        assert_eq!(answer["board"], BOARD, "{name}");
    }
}

#[test]
fn a_photo_is_turned_upright_as_its_exif_data_says() {
    // One big-endian entry: the orientation is 6, a quarter turn clockwise.
    const EXIF: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let folder = tempdir().unwrap();
    let path = folder.path().join("photo.jpg");
    let mut encoder = JpegEncoder::new(fs::File::create(&path).unwrap());
    encoder.set_exif_metadata(EXIF.to_vec()).unwrap();
    encoder.encode_image(&imageops::rotate270(&cut(&whole(0), BOARD))).unwrap();
    assert_eq!(solve(&path, &["--json"]).json()[0]["board"], BOARD);

    for prefix in [&b""[..], b"Exif\0\0"] {
        let mut encoder =
            image::codecs::webp::WebPEncoder::new_lossless(fs::File::create(&path).unwrap());
        encoder.set_exif_metadata([prefix, EXIF].concat()).unwrap();
        imageops::rotate270(&cut(&whole(0), BOARD)).write_with_encoder(encoder).unwrap();
        assert_eq!(solve(&path, &["--json"]).json()[0]["board"], BOARD);
    }
}

#[test]
fn the_whole_picture_gives_plain_moves_or_alike_tiles() {
    let plain = solve_with_whole(&whole(0), &cut(&whole(0), BOARD), &[]);
    assert!(solves(BOARD, plain.out.trim()));
    assert_eq!((&*plain.err, plain.code), ("", 0));

    let sky = whole(TILE);
    let answer = &solve_with_whole(&sky, &cut(&sky, BOARD), &["--json"]).json()[0];
    assert_eq!([&answer["board"], &answer["goal"]], ["8 1 1/4 0 1/7 6 5", "1 1 1/4 5 6/7 8 0"]);
    let typed = run(&["solve", "--repeats", "--json", "8 1 1/4 0 1/7 6 5"]);
    assert_eq!(answer["length"], typed.json()[0]["length"]);
    assert_eq!(answer["sure"], true);
}

#[test]
fn a_clear_picture_of_an_unsolvable_puzzle_is_unsolvable() {
    let result = solve_with_whole(&whole(0), &cut(&whole(0), "1 8 3/4 0 2/7 6 5"), &["--json"]);
    let answer = &result.json()[0];
    let fields = ["status", "board", "goal"].map(|field| &answer[field]);
    assert_eq!(fields, ["unsolvable", "1 8 3/4 0 2/7 6 5", "1 2 3/4 5 6/7 8 0"]);
    assert_eq!(result.code, 1);
}

#[test]
fn a_doubtful_reading_gets_no_moves_but_the_command_that_solves_it() {
    // The sky has the blank's colour.
    let mut night = whole(TILE);
    night.pixels_mut().take((3 * TILE * TILE) as usize).for_each(|pixel| *pixel = Rgb([20; 3]));
    let result = solve_with_whole(&night, &cut(&night, BOARD), &["--json", "--size", "3x3"]);
    let answer = &result.json()[0];
    assert_eq!(
        (&answer["status"], answer.get("moves"), result.code),
        (&"doubtful".into(), None, 2)
    );
    let [board, goal] = ["board", "goal"].map(|field| answer[field].as_str().unwrap());
    let command = format!("taquin solve \"{board}\" --repeats --goal \"{goal}\"\n");
    assert!(result.err.ends_with(&command), "{}", result.err);
    assert_eq!(run(&["solve", board, "--repeats", "--goal", goal]).code, 0);
}

#[test]
fn corners_turn_a_board_upright() {
    let turned = imageops::rotate270(&cut(&whole(0), BOARD));
    let corners = ["--json", "--corners", "0,144 0,0 144,0 144,144"];
    assert_eq!(solve_with_whole(&whole(0), &turned, &corners).json()[0]["board"], BOARD);
}

#[test]
fn what_is_no_puzzle_or_no_picture_is_refused() {
    let uncut = solve_with_whole(&whole(0), &whole(0), &["--size", "3x3"]);
    assert_eq!(uncut.result(), ("invalid\n", 2));
    assert!(uncut.err.contains("no cell is empty; if a cell is"), "{}", uncut.err);

    let folder = tempdir().unwrap();
    let path = folder.path().join("picture.jpg");
    whole(0).save(&path).unwrap();
    let jpeg = fs::read(&path).unwrap();
    let mut huge = jpeg.clone();
    let frame = jpeg.windows(2).position(|marker| marker == b"\xff\xc0").unwrap();
    huge[frame + 5..frame + 9].fill(0xee);
    let files = [
        (&b""[..], "not a PNG, JPEG or WebP"),
        (b"GIF89a", "not a PNG, JPEG or WebP"),
        (&jpeg[..30], "damaged"),
        (&jpeg[..jpeg.len() * 9 / 10], "its end is missing"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC photo: export it as a JPEG"),
        (&huge, "at most 64 million pixels, not 61166x61166"),
    ];
    for (bytes, cause) in files {
        fs::write(&path, bytes).unwrap();
        let refused = solve(&path, &[]);
        assert!(refused.code == 2 && refused.err.contains(cause), "{refused:?}");
    }
    assert!(solve(&path, &["--corners", "1,2,3"]).err.contains("eight numbers"));
    assert!(run(&["solve", "--whole", "p.png", "--size", "3x3"]).err.contains("--picture"));
}
