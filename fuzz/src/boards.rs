//! Text, squares, and the boards of N-Queens and domination.

use octoray_domination::{Board, Graph, Plan, Rules};
use octoray_grid::text::{decode, fold, read};
use octoray_grid::{Diagram, Size, Square, format_squares, parse_squares};

pub fn text(bytes: &[u8]) {
    let Ok(text) = decode(bytes) else { return };
    assert!(!text.contains(['\r', '\0']));
    let folded = fold(&text);
    assert_eq!(fold(&folded), folded);
}

pub fn squares(bytes: &[u8]) {
    let Ok(text) = read(bytes) else { return };
    if let Ok(square) = text.parse::<Square>() {
        assert_eq!(square.to_string().parse().ok(), Some(square));
    }
    if let Ok(size) = text.parse::<Size>() {
        assert_eq!(size.to_string().parse().ok(), Some(size));
    }
    for size in [Size::square(8), Size::new(1000, 30)] {
        if let Ok(squares) = parse_squares(&text, size) {
            assert!(squares.iter().all(|&square| size.contains(square)));
            assert_eq!(parse_squares(&format_squares(&squares), size).ok(), Some(squares));
        }
    }
}

pub fn diagram(bytes: &[u8]) {
    const ALPHABET: &str = "Q.#";
    let Ok(text) = read(bytes) else { return };
    let Ok(diagram) = Diagram::parse(&text, ALPHABET) else { return };
    assert!(diagram.size().squares().all(|square| ALPHABET.contains(diagram.get(square))));
}

pub fn queens_board(bytes: &[u8]) {
    let Ok(text) = read(bytes) else { return };
    let Ok((board, _)) = octoray_queens::Board::parse(&text) else { return };
    assert!(board.queens().iter().all(|&queen| Size::square(board.side()).contains(queen)));
}

pub fn plan(bytes: &[u8]) {
    let Ok(text) = read(bytes) else { return };
    let Ok((plan, _)) = Plan::parse(&text) else { return };
    let written = plan.to_string();
    assert_eq!(Plan::parse(&written).expect("a written plan reads").0.to_string(), written);
}

/// A graph, then after a form feed a solution of it.
pub fn graph(bytes: &[u8]) {
    let Ok(text) = read(bytes) else { return };
    let (graph, solution) = text.split_once('\x0c').unwrap_or((&text, ""));
    let Ok((graph, _)) = Graph::parse(graph) else { return };
    let solved = graph.parse_solution(solution);
    let Ok(board) = Board::from_graph(graph, Rules::default()) else { return };
    for squares in [solved, board.parse_squares(solution)].into_iter().flatten() {
        assert!(squares.iter().all(|&square| board.size().contains(square)));
    }
}
