//! The formats that are only read, and the rules that records name.

use octoray_gomoku::record::{Collection, Format, Options, Record, Verdict};
use octoray_gomoku::{Color, Game, Rule, format_moves};
use octoray_grid::picture::{Picture, Stone};
use octoray_grid::{Size, Square};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{clean, load};

const PLAYOK: &str = "[Event \"?\"]\n[Site \"PlayOK\"]\n[Date \"2025.01.02\"]\n[Black \"ann\"]
[White \"bob [2]\"]\n[Result \"1-0\"]\n[GameType \"61,15\"]\n
1. c4 e5 2. f3 white 3. -- d5 4. g6 f5 1-0\n";
const CCGC: &str =
    "{[C5][甲队][乙队][先手胜][2025.01.02 某地][练习赛];B(H,8)MARK[1];W(I,9);B(J,10)}";

fn players(record: &Record) -> (&str, &str, Option<Verdict>) {
    (&record.info.black, &record.info.white, record.info.result)
}

#[test]
fn a_contest_record_may_leave_the_brackets_off_a_field() {
    let [bare, bracketed] = ["平局", "[平局]"].map(|it| clean(CCGC.replace("[先手胜]", it)));
    assert_eq!(players(&bare), ("甲队", "乙队", Some(Verdict::Draw)));
    assert_eq!(bare, bracketed);
}

#[test]
fn each_format_gives_its_moves_board_and_rule() {
    use Rule::{Freestyle, Renju, Standard};
    let ccgc = encoding_rs::GBK.encode(CCGC).0;
    for (bytes, moves, side, rule) in [
        (PLAYOK.as_bytes(), "c4e5f3d5g6f5", 15, Standard),
        (b"1. c4 e5 2. f3 black 3. d5 0-1", "c4e5f3d5", 15, Freestyle),
        (&ccgc, "h8i9j10", 15, Renju),
        (b"B(H,8);W(I,9)", "h8i9", 15, Renju),
        (b"https://www.gomocalc.com/#/h8i9j10\n", "h8i9j10", 15, Freestyle),
        (b"https://www.playok.com/p/?g=gm+c3l7f8#2", "c3l7f8", 15, Standard),
        (
            b"http://localhost/#gomoku?v=1&size=20x20&rule=renju&moves=h8t20&at=h8",
            "h8t20",
            20,
            Renju,
        ),
        (b"15\n15\n3\n7 7\n6 8\n5 9\n", "h8i9j10", 15, Freestyle),
        (b"15\n2\n1\n7 7\n", "h8", 15, Renju),
        (b"\x03\x70\x7e\x8c", "h8i9j10", 15, Renju),
        (b"\0", "", 15, Renju),
        (b"pbrain-a.exe\npbrain-b.exe\n9,9,0\n10,10,15\n11,9,31\n-1\n", "j11k10l11", 20, Freestyle),
    ] {
        let (games, warnings) = load(bytes);
        let record = &games[0];
        assert_eq!((record.game().to_string().as_str(), &warnings[..]), (moves, &[][..]));
        assert_eq!((record.size(), record.rule()), (Size::square(side), rule), "{moves}");
    }
    assert_eq!(players(&clean(ccgc)), ("甲队", "乙队", Some(Verdict::Black)));
}

#[test]
fn playoks_players_follow_the_swap() {
    assert_eq!(players(&clean(PLAYOK)), ("ann", "bob [2]", Some(Verdict::Black)));
    let swapped = PLAYOK.replace("white 3. --", "black 3.");
    assert_eq!(players(&clean(swapped)), ("bob [2]", "ann", Some(Verdict::White)));
    assert_eq!(load(PLAYOK.repeat(3)).0.len(), 3);
}

#[test]
fn moves_that_look_like_another_format_stay_moves() {
    for text in [format!("h8,i9,,,\n{}", ",,,,\n".repeat(6)), "1. h8 i9\n# black is better".into()]
    {
        assert_eq!(clean(text).game().to_string(), "h8i9");
    }
    assert_eq!(clean("\nh8i9j10k7\n").game().to_string(), "h8i9j10k7");
}

#[test]
fn gomocups_league_gives_the_rule() {
    for (league, rule) in [
        ("2,Renju", Rule::Renju),
        ("0,Standard1", Rule::Standard),
        ("1,Caro", Rule::Caro),
        ("1,Fastgame", Rule::Freestyle),
        ("2;Freestyle20_2;", Rule::Freestyle),
    ] {
        let record =
            clean(format!("Piskvorky 15x15, 11:11, 0\n8,8,0\nA.zip\nB.zip\n-1\n{league}\n"));
        assert_eq!((record.rule(), players(&record)), (rule, ("A.zip", "B.zip", None)), "{league}");
    }
    let unknown = load("Piskvorky 15x15, 11:11, 0\n8,8,0\n-1\n1,Pente").1;
    assert_eq!(unknown, ["unknown rule \"Pente\"; playing freestyle"]);
}

#[test]
fn renju_is_known_by_any_of_its_names() {
    let rule = |name| clean(format!("(;RU[{name}];B[hh])")).rule();
    let names = "Soosõrv-8,Soosyrv 8,Соосырв-8,索索夫8,Taraguchi-10,Тарагучи,山口,РЭНДЗЮ,Rendžu,렌주룰,ＲＩＦ";
    for name in names.split(',') {
        assert_eq!(rule(name), Rule::Renju, "{name}");
    }
    assert_eq!([rule("无禁手"), rule("有禁手")], [Rule::Freestyle, Rule::Renju]);
}

#[test]
fn a_record_says_whether_it_named_its_rule() {
    let names =
        |text: &str| Collection::load(text.as_bytes(), Options::default()).unwrap().names_rule(0);
    assert!(["(;RU[freestyle])", PLAYOK, CCGC].into_iter().all(names));
    assert!(
        !["h8", "(;B[hh])", "(;RU[Japanese])", "Piskvorky 15x15\n8,8\n"].into_iter().any(names)
    );
}

#[test]
fn a_diagram_is_a_position() {
    let plain = ". . . . .\n. X O . .\n. . X . .\n. . . . .\n. . . . .\n";
    let expected = clean(plain).game();
    let stones: Vec<_> =
        expected.position().stones().map(|(at, it)| format!("{it} {at}")).collect();
    assert_eq!(stones, ["Black c3", "Black b4", "White c4"]);
    assert_eq!(expected.position().to_move(), Color::White);
    for form in [
        plain.replace(' ', ""),
        plain.replace('X', "●").replace('O', "○").replace('.', "┼").replace(' ', "─"),
        plain.replace('.', "").replace(' ', ","),
        plain.replace('.', "0").replace('X', "1").replace('O', "2"),
        plain.to_lowercase().replace('.', "_").lines().map(|row| format!("| {row} |\n")).collect(),
    ] {
        assert_eq!(load(&form).0[0].game(), expected, "{form}");
    }
    assert!(load(plain.replace('O', ".")).1[0].contains("the turn is in doubt"));
    assert_eq!(clean(format!("{plain}Black to move")).game().position().to_move(), Color::Black);
}

#[test]
fn a_file_that_is_cut_or_foreign_says_so() {
    let (games, warnings) = load("Piskvorky 15x15, 0:0, 0\n8,8,0\n8,1");
    assert_eq!((games[0].game().to_string().as_str(), warnings.len()), ("h8", 1));
    assert_eq!(load("15\n15\n3\n7 7\n").1, ["3 moves are promised, but 1 follow"]);
    for (text, code) in [
        ("{[C6][a][b];B(J,10)}", "record.ccgc_other_game"),
        ("[GameType \"20\"]\n1. e4", "record.pgn_other_game"),
        ("https://www.playok.com/p/?g=gm123", "record.link_without_moves"),
    ] {
        let fault = Collection::load(text.as_bytes(), Options::default()).unwrap_err();
        assert_eq!(fault.cause().code(), code);
    }
}

/// `game`, on a board of 15x15, as each format writes it.
fn written(game: &Game) -> [(Format, Vec<u8>); 7] {
    let moves = game.moves();
    let join = |line: &dyn Fn(usize, Square) -> String| {
        moves.iter().enumerate().map(|(at, &square)| line(at, square)).collect::<String>()
    };
    let numbered = join(&|at, square| format!("{}. {square}\n", at + 1));
    let ccgc =
        join(&|at, it| format!(";{}({},{})", ["B", "W"][at % 2], it.column_name(), it.y + 1));
    let pos = moves.iter().map(|it| (15 * it.x + 14 - it.y) as u8);
    [
        (Format::Pgn, format!("[Black \"a\"]\n\n{numbered} *").into()),
        (Format::Ccgc, format!("{{[C5][a][b]{ccgc}}}").into()),
        (Format::Moves, format!("https://gomocalc.com/#/{}", format_moves(moves)).into()),
        (
            Format::Rec,
            format!("a\nb\n{}", join(&|_, it| format!("{},{},5\n", it.x, 14 - it.y))).into(),
        ),
        (
            Format::Sav,
            format!(
                "15\n15\n{}\n{}",
                moves.len(),
                join(&|_, it| format!("{} {}\n", 14 - it.y, it.x))
            )
            .into(),
        ),
        (Format::Pos, [moves.len() as u8].into_iter().chain(pos).collect()),
        (Format::Json, serde_json::json!({ "moves": moves }).to_string().into()),
    ]
}

fn games() -> impl Strategy<Value = Game> {
    prop::collection::vec((0..15_u32, 0..15_u32), 1..60).prop_map(|points| {
        let mut game = Game::new(Size::square(15), Rule::Freestyle).unwrap();
        points.into_iter().for_each(|(x, y)| _ = game.play(Square::new(x, y)));
        game
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::with_cases(100)
    })]

    #[test]
    fn every_format_holds_any_game(game in games()) {
        let options = Options::new(Some(Rule::Freestyle), Some(Size::square(15)));
        for (format, bytes) in written(&game) {
            let collection = Collection::load(&bytes, options)?;
            prop_assert_eq!((collection.format(), &collection.game(0)?.0.game()), (format, &game));
        }
    }

    #[test]
    fn a_printed_position_reads_back(game in games()) {
        let mut picture = Picture::gomoku(Size::square(15));
        for (square, color) in game.position().stones() {
            picture.stone(square, if color == Color::Black { Stone::Black } else { Stone::White });
        }
        let read = clean(picture.text()).game();
        prop_assert_eq!(read.position(), game.position());
    }
}
