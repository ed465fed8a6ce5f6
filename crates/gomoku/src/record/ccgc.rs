//! The records of the Chinese computer games contest:
//! `{[C5][Black][White][result][date and place][event];B(H,8);W(I,9)}`.

use octoray_grid::Message;
use octoray_grid::text::fold;

use super::draft::{Draft, Drafts};
use super::encoding::narrow;
use super::moves::MAX_MOVES;
use super::problem::{LineCounter, excerpt, quoted};
use super::{RecordError, Step, Tree, Warning, messages, sgf};
use crate::{Color, Rule, parse_moves};

/// How the contest's standard says that every file begins. It also says that the file is in GB2312.
pub(super) const SIGNATURE: &[u8] = b"{[C5]";

/// Whether `text` starts with the code of a game, or with a first move and no header.
pub(super) fn opens(text: &str) -> bool {
    let head: Vec<_> = text.chars().take(12).map(|it| narrow(it).to_ascii_uppercase()).collect();
    match head[..] {
        ['{', '[', 'C', '5' | '6', ..] | ['{', 'C', '5' | '6', ..] => true,
        ['B', '(', column, ',', ..] => column.is_ascii_alphabetic(),
        _ => false,
    }
}

pub(super) fn read(text: &str, start: usize) -> Result<Drafts, RecordError> {
    let (mut drafts, mut lines) = (Drafts::default(), LineCounter::default());
    let braces = text[start..].match_indices(['{', '｛']).map(|(at, _)| start + at);
    let mut starts = braces.filter(|&at| at > start && opens(&text[at..]));
    let mut next = Some(start);
    while let Some(from) = next {
        next = starts.next();
        match read_game(&text[from..next.unwrap_or(text.len())]) {
            Ok(game) => {
                drafts.spend(game.tree.node_count())?;
                drafts.push(game)?;
            }
            Err(cause) => drafts.leave_out(RecordError::on_line(lines.at(text, from), cause))?,
        }
    }
    Ok(drafts)
}

fn read_game(text: &str) -> Result<Draft, Message> {
    let inside = text.strip_prefix(['{', '｛']);
    let mut rest = inside.unwrap_or(text);
    let mut header = Vec::new();
    if let Some((code, after)) = rest.split_at_checked(2).filter(|_| rest.starts_with(['C', 'c'])) {
        header.push(code);
        rest = after;
    }
    while let Some(opened) = rest.trim_start_matches(is_gap).strip_prefix(['[', '［']) {
        let (field, after) = opened.split_once([']', '］']).ok_or_else(messages::ccgc_header)?;
        header.push(field.trim());
        // Some programs leave the brackets off a field, such as the result of a draw.
        let (bare, later) = after.split_at(after.find(|it: char| !it.is_alphabetic()).unwrap_or(0));
        let is_field = !bare.is_empty() && later.starts_with(['[', '［']);
        header.extend(is_field.then_some(bare));
        rest = if is_field { later } else { after };
    }
    if let Some(code) = header.first().filter(|it| !fold(it).eq_ignore_ascii_case("C5")) {
        return Err(messages::ccgc_other_game(excerpt(code)));
    }
    let mut game = Draft::default();
    // The contest is played with Renju's forbidden moves.
    game.rule = Some(Rule::Renju);
    let field = |at: usize| header.get(at).copied().unwrap_or_default().to_owned();
    let info = &mut game.info;
    (info.black, info.white, info.result) = (field(1), field(2), sgf::verdict(&field(3)));
    (info.date, info.event) = (field(4), header.get(5..).unwrap_or_default().join(" "));

    let body = fold(rest);
    let closed = body.split_once('}').map(|(moves, _)| moves);
    game.warnings.extend((inside.is_some() && closed.is_none()).then_some(Warning::Truncated));
    push_moves(&mut game, closed.unwrap_or(&body));
    Ok(game)
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || narrow(character) == ';'
}

fn push_moves(game: &mut Draft, text: &str) {
    let (mut last, mut turn) = (Tree::ROOT, Color::Black);
    let mut rest = text.trim_start_matches(is_gap);
    while !rest.is_empty() && game.tree.node_count() <= MAX_MOVES {
        let written = rest.split_inclusive([')', ']']).next().unwrap_or(rest);
        rest = rest[written.len()..].trim_start_matches(is_gap);
        let plain: String = written.to_ascii_lowercase().split_whitespace().collect();
        if plain.starts_with("mark[") {
            game.tree.notes_mut(last).remark(written);
            continue;
        }
        let point = |name| plain.strip_prefix(name)?.strip_suffix(')');
        let played = point("b(").zip(Some(Color::Black)).or(point("w(").zip(Some(Color::White)));
        let played = played.map(|(at, color)| (parse_moves(&at.replacen(',', "", 1)), color));
        let fault = match played {
            Some((_, color)) if color != turn => messages::out_of_turn(Message::from(color)),
            Some((Ok(squares), _)) if let [square] = squares[..] => {
                (last, turn) = (game.tree.push(last, Step::Move(square)), turn.opponent());
                continue;
            }
            _ => messages::not_a_point(quoted(written)),
        };
        game.push_fault(last, fault);
        return;
    }
}
