//! Each way in which a file can be wrong.

use octoray_gomoku::record::{Collection, MAX_BYTES, MAX_DEPTH, Options};

use crate::{clean, library, open};

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    let opened = Collection::read(bytes.as_ref(), Options::default()).and_then(|it| it.open(0));
    opened.unwrap_err().to_string()
}

#[test]
fn an_illegal_move_is_named_and_the_game_up_to_it_opens() {
    for (text, warning) in [
        ("(;B[hh];W[ig];B[hh];W[aa])", "move 3: h8 is already occupied"),
        ("(;B[hh];W[ig];W[aa])", "move 3: White plays out of turn"),
        ("(;B[hh];W[ig];B[az])", "move 3: B[az] is not a point of the 15x15 board"),
        ("h8 i9 z1 a1", "move 3: z1 is off the 15x15 board"),
        ("1. h8 i9\n2. h8 a1", "move 3: h8 is already occupied"),
        ("Piskvorky 15x15\n8,8\n9,7\n8,x\n1,1", "move 3: \"8,x\" on line 4 is not a point"),
        ("Piskvorky 15x15\n8,8\n9,7\n0,16", "move 3: \"0,16\" on line 4 is not a point"),
    ] {
        let (record, warnings) = open(text);
        assert_eq!(record.game().to_string(), "h8i9", "{text}");
        assert!(warnings.len() == 1 && warnings[0].starts_with(warning), "{text}: {warnings:?}");
    }
    let (record, warnings) = open("h8a1i8a2j8a3k8a4l8a5");
    assert_eq!(record.game().moves().len(), 9);
    assert!(warnings[0].starts_with("move 10: a5 cannot be played"));
}

#[test]
fn only_the_first_illegal_variations_are_named() {
    let (record, warnings) = open(format!("(;B[hh](;W[ig]){})", "(;W[hh];B[aa])".repeat(25)));
    assert_eq!(record.tree.node_count(), 3);
    assert_eq!(
        warnings[0],
        "move 2 of a variation: h8 is already occupied; the variation stops before it"
    );
    assert_eq!(warnings[10..], ["15 more variations stop before an illegal move"]);
}

#[test]
fn a_file_that_ends_early_opens_with_a_warning() {
    let cut_library = library(&[0x78, 0, 0x69, 0, 0x01]);
    let cut_between_lines = library(&[0x78, 0, 0x69, 0xc0]);
    let texts: [&[u8]; 2] = [b"(;B[hh];W[ig]", b"<games><game><move>h8 i9"];
    for bytes in texts.into_iter().chain([&cut_library[..], &cut_between_lines]) {
        let (record, warnings) = open(bytes);
        assert_eq!(record.game().to_string(), "h8i9");
        assert_eq!(warnings, ["the file ends early, so the last game may be incomplete"]);
    }
}

#[test]
fn refusals_name_the_cause_and_the_place() {
    for (bytes, message) in [
        (b"(;B[hh]\n;C[oops".as_slice(), "line 2: C[ is never closed"),
        (b"(;B[hh]\n\n; 7)", "line 3: expected an SGF property such as B[hh], not \"7)\""),
        (b"(;GM[3])", "line 1: GM[3] is not Gomoku"),
        (b"(;SZ[52])", "line 1: a 52x52 board is not supported"),
        (b"(;LB[ig:A]\n;SZ[7])", "line 2: SZ comes after points"),
        (b"(;AB[za])", "z15 is off the 15x15 board"),
        (b"\nPiskvorky 99x99, 0:0, 0", "line 2: a 99x99 board is not supported"),
        (b"h8 i9\nj10 k", "line 2: \"k\" at character 5"),
        (b"h8 i9 oops j10\nk11", "line 1: \"oops\" at character 7"),
        (b"1. h8 resigns\nk11", "line 1: \"resigns\" at character 7"),
        (b"Dear sir,\nthank you.", "not a Gomoku record"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a Gomoku record"),
        (b"<html>\n<p></html>", "line 2: bad XML"),
        (b"<html></html>", "there is no game in it"),
        (&library(&[0x78, 0, 0xf1, 0x40]), "byte 22 of the RenLib library: 0xf1 is not a point"),
    ] {
        assert!(refusal(bytes).starts_with(message), "{} for {message}", refusal(bytes));
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let past = MAX_DEPTH + 1;
    assert_eq!(refusal("(;".repeat(1_000_000)), "over the limit of 10000 nested variations");
    assert_eq!(refusal("<a>".repeat(past)), "over the limit of 10000 nested elements");
    assert_eq!(refusal(library(&vec![0; 2 * past])), "over the limit of 10000 moves in a line");
    assert_eq!(refusal(vec![0; MAX_BYTES + 1]), "over the limit of 256 MiB in a record file");
    let deep = "(;B[](;W[]".repeat(MAX_DEPTH / 2) + &")".repeat(MAX_DEPTH);
    assert_eq!(clean(deep).tree.node_count(), MAX_DEPTH + 1);
}
